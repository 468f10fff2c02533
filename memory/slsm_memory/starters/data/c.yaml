# C toolchains, linkers and make, also when pip, cargo or Go call them.

- id: starter-c-compiler-missing
  title: No C compiler is installed
  category: build
  severity: medium
  pattern:
    - 'linker .(cc|link\.exe). not found|no acceptable C compiler found|No CMAKE_C(XX)?_COMPILER could be found|C compiler "\w+" not found'
    - 'command ''\S*(gcc|cc|g\+\+)'' failed: No such file|unable to execute ''\S*(gcc|cc)''|\b(gcc|g\+\+|cc): (command )?not found'
    - 'Microsoft Visual C\+\+ \S+ (or greater )?is required|invalid active developer path'
  symptoms:
    - 'error: linker `cc` not found'
    - "error: command 'gcc' failed: No such file or directory"
    - 'configure: error: no acceptable C compiler found in $PATH'
    - 'error: Microsoft Visual C++ 14.0 or greater is required.'
    - 'xcrun: error: invalid active developer path (/Library/Developer/CommandLineTools)'
  near_misses:
    - "error: command '/usr/bin/gcc' failed with exit code 1"
  keywords: [gcc is missing, install build tools, no compiler in slim image]
  root_causes:
    - The machine or image has no build tools
  fixes:
    - step: Install them; on Alpine add build-base, and on macOS run xcode-select --install
      command: sudo apt install build-essential

- id: starter-c-header-missing
  title: A C header or development package is missing
  category: build
  severity: medium
  several: true
  pattern:
    - 'fatal error: \S+\.h(pp)?: No such file|fatal error: ''\S+\.h(pp)?'' file not found|Cannot open include file'
    - 'was not found in the pkg-config search path|No package ''[^'']+'' found|Could not find directory of OpenSSL installation'
    - '\bld(\.\w+)?: (cannot find -l|library (not found for|''\S+'' not found))|The system library \S+ required by crate'
  symptoms:
    - 'fatal error: Python.h: No such file or directory'
    - "fatal error: 'openssl/ssl.h' file not found"
    - Package libffi was not found in the pkg-config search path.
    - '/usr/bin/ld: cannot find -lpq: No such file or directory'
    - Could not find directory of OpenSSL installation, and this `-sys` crate cannot proceed without this knowledge.
  near_misses:
    - 'error while loading shared libraries: libssl.so.1.1: cannot open shared object file'
  keywords: [missing header file, dev package not installed, openssl-sys build fails]
  root_causes:
    - The library's development package is not installed, or is outside the search path
  fixes:
    - step: Find the package that has the file
      command: apt-file search <file>
    - step: Install it, such as python3-dev, libssl-dev or libpq-dev
      command: sudo apt install pkg-config <package>

- id: starter-c-undefined-reference
  title: The linker cannot find a symbol
  category: build
  severity: medium
  several: true
  plain_bug: true
  pattern:
    - 'undefined reference to|Undefined symbols for architecture|unresolved external symbol|lld: error: undefined symbol'
  symptoms:
    - "main.c:(.text+0x1f): undefined reference to `sqrt'"
    - 'Undefined symbols for architecture arm64:'
    - 'error LNK2019: unresolved external symbol _main referenced in function'
  near_misses:
    - 'App.java:14: error: cannot find symbol'
  keywords: [link error, library not linked]
  root_causes:
    - A library or object file is not linked, or comes before the code that uses it
    - C++ calls a C function that is not declared extern "C"
  fixes:
    - step: Find which file defines it, and put that after your objects in the link command
      command: nm -C <library> | grep <symbol>

- id: starter-shared-library-missing
  title: A shared library is missing at run time
  category: build
  severity: medium
  several: true
  pattern:
    - 'cannot open shared object file|error (while )?loading shared librar|Library not loaded:'
  symptoms:
    - './app: error while loading shared libraries: libssl.so.1.1: cannot open shared object file: No such file or directory'
    - 'ImportError: libGL.so.1: cannot open shared object file: No such file or directory'
    - 'dyld[412]: Library not loaded: /opt/homebrew/opt/icu4c/lib/libicui18n.73.dylib'
  near_misses:
    - '/usr/bin/ld: cannot find -lssl'
  keywords: [so file not found, libgl missing in docker]
  root_causes:
    - The library is not installed, has another version, or is outside the loader's path
  fixes:
    - step: List what is missing
      command: ldd <program> | grep 'not found'
    - step: Install its package, or rebuild against the version that is here

- id: starter-glibc-version
  title: The program needs a newer glibc
  category: build
  severity: medium
  pattern:
    - '(GLIBC|GLIBCXX|CXXABI)_[\d.]+'' not found'
  symptoms:
    - "./app: /lib/x86_64-linux-gnu/libc.so.6: version `GLIBC_2.34' not found (required by ./app)"
    - "ImportError: /lib/libstdc++.so.6: version `GLIBCXX_3.4.30' not found"
  near_misses:
    - 'libc.so.6: cannot open shared object file'
  keywords: [binary built on newer linux, glibc too old]
  root_causes:
    - It was built on a newer system than the one that runs it
  fixes:
    - step: See which version is here
      command: ldd --version
    - step: Build on the oldest system that must run it, or use a newer image; do not replace the system's glibc

- id: starter-make-separator
  title: A Makefile recipe lacks its tab
  category: build
  severity: low
  pattern:
    - '\*\*\* missing separator'
  symptoms:
    - 'Makefile:4: *** missing separator.  Stop.'
  near_misses:
    - "make: *** No rule to make target 'build'.  Stop."
  keywords: [makefile spaces instead of tabs]
  root_causes:
    - The recipe line starts with spaces
  fixes:
    - step: Show the whitespace, where a tab is ^I, and put a tab there
      command: cat -nT Makefile

- id: starter-make-no-rule
  title: make has no such target
  category: build
  severity: low
  several: true
  plain_bug: true
  pattern:
    - 'No rule to make target|No targets specified and no makefile found'
  symptoms:
    - "make: *** No rule to make target 'build'.  Stop."
    - 'make: *** No targets specified and no makefile found.  Stop.'
  near_misses:
    - 'make: *** [Makefile:12: build] Error 1'
  keywords: [make target not found, no makefile here]
  root_causes:
    - This is another directory, configure or cmake has not run, or a source file was moved
  fixes:
    - step: Check that the Makefile is here and has the target
      command: grep -n '<target>' Makefile
