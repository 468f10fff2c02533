# C toolchains, linkers and make, also when pip, cargo or Go call them.

- id: starter-c-compiler-missing
  title: No C compiler is installed
  category: build
  severity: medium
  pattern:
    - 'linker .(cc|link\.exe). not found|no acceptable C compiler found|No CMAKE_C(XX)?_COMPILER could be found|C compiler "\w+" not found'
    - 'command ''\S*(gcc|cc|g\+\+)'' failed: No such file|unable to execute ''\S*(gcc|cc)''|\b(gcc|g\+\+|cc): (command )?not found'
    - 'Microsoft Visual C\+\+ \S+ (or greater )?is required|invalid active developer path'
    - 'linker `[^`]+` not found|could not exec the linker `'
  symptoms:
    - 'error: linker `cc` not found'
    - "error: command 'gcc' failed: No such file or directory"
    - 'configure: error: no acceptable C compiler found in $PATH'
    - 'error: Microsoft Visual C++ 14.0 or greater is required.'
    - 'xcrun: error: invalid active developer path (/Library/Developer/CommandLineTools)'
  near_misses:
    - "error: command '/usr/bin/gcc' failed with exit code 1"
  keywords: [gcc is missing, install build tools, no compiler in slim image]
  values:
    - 'linker `(?P<program>[\w+.-]+)` not found'
    - '(?P<mac>invalid active developer path)|(?P<windows>Microsoft Visual|link\.exe)'
  root_causes:
    - The machine or image has no build tools
  fixes:
    - step: Install the linker
      when: package
      command: sudo apt install <package>
    - step: Install the compiler and linker, which are build-essential on Debian and build-base on Alpine
      when: '!package !mac !windows'
      command: sudo apt install build-essential
    - step: Install Apple's command line tools
      when: mac
      command: xcode-select --install
    - step: Install Visual Studio's Build Tools, with the C++ workload
      when: windows

- id: starter-c-header-missing
  title: A C header or development package is missing
  category: build
  severity: medium
  pattern:
    - 'fatal error: (\S+\.h(pp|h|xx)?|\w+/\S+): No such file|fatal error: ''\S+\.h(pp)?'' file not found|Cannot open include file'
    - 'was not found in the pkg-config search path|No package ''[^'']+'' found|Package ''[^'']+''(, required by ''[^'']+'',)? not found|Package requirements \(.{1,200}\) were not met|Could not find directory of OpenSSL installation'
    - '\bld(\.\w+)?: (cannot find -l|library (not found for|''\S+'' not found))|lld: error: unable to find library -l|The system library \S+ required by crate'
    - 'ERROR: (Dependency|C\S* (shared or static )?library|C\S* header) ["''][^"'']+["''] not found|Unable to find libclang|Can''t find the ''\S+\.h'
  symptoms:
    - 'fatal error: Python.h: No such file or directory'
    - "fatal error: 'openssl/ssl.h' file not found"
    - Package libffi was not found in the pkg-config search path.
    - '/usr/bin/ld: cannot find -lpq: No such file or directory'
    - 'rust-lld: error: unable to find library -lpq'
    - Could not find directory of OpenSSL installation, and this `-sys` crate cannot proceed without this knowledge.
    - 'meson.build:12:0: ERROR: Dependency "glib-2.0" not found, tried pkgconfig'
  near_misses:
    - 'error while loading shared libraries: libssl.so.1.1: cannot open shared object file'
  keywords: [missing header file, dev package not installed, openssl-sys build fails]
  values:
    - 'fatal error: ''?(?P<header>[\w./+-]+\.h(?:pp|h|xx)?|\w+/[\w./+-]+)|(?:find the|header) ''(?P<header_>\S+\.h)'
    - '(?:cannot find -l|find library -l|library not found for -l|library ''|No package ''|Package ''?|system library `|Dependency "|Package requirements \()(?P<library>[\w.+-]+)(?=['':`")]|$| was not| [<>=])'
    - '(?:directory of|Unable to find) (?P<library>OpenSSL|libclang)'
    - '\| *# *include (?P<mistake>")'
  root_causes:
    - The library's development package is not installed, or is outside the search path
  fixes:
    - step: The project has this header itself. Add its folder to the compiler's path with -I
      when: root
      command: export CPATH="$PWD/<root>"
    - step: The project has this header itself. Add its folder to the compiler's path with -I
      when: local !root
      command: export CPATH="$PWD"
    - step: Install the development package (-dev or -devel) that has it
      when: package !local
      command: sudo apt install <package>
    - step: A submodule of the project is empty, so fetch it
      when: empty_submodule !local
      command: git submodule update --init --recursive
    - step: If the header is the project's own, add its folder with -I. Otherwise find the development package (-dev) that has it, and install that
      when: header !package !local
      command: apt-file search /<header>
    - step: If the library is the project's own, add its folder with -L. Otherwise find its development package (-dev), and install that
      when: '!package !header library'
      command: apt-cache search --names-only <library> | grep -e -dev
    - step: Install the development package (-dev or -devel) of the library that is named
      when: '!package !header !library'

- id: starter-c-undefined-reference
  title: The linker cannot find a symbol
  category: build
  severity: medium
  general: true
  plain_bug: true
  pattern:
    - 'undefined reference to|Undefined symbols for architecture|unresolved external symbol|lld: error: undefined symbol'
  symptoms:
    - "main.c:(.text+0x1f): undefined reference to `cart_total'"
    - 'Undefined symbols for architecture arm64:'
    - 'error LNK2019: unresolved external symbol _main referenced in function'
  near_misses:
    - 'App.java:14: error: cannot find symbol'
  keywords: [link error, library not linked]
  values:
    - 'reference to .(?P<symbol>[\w:]+)'
  root_causes:
    - A library or object file is not linked, or comes before the code that uses it
    - C++ calls a C function that is not declared extern "C"
  fixes:
    - step: Find the file that defines it, and put that object or library after its users in the link command
      command: grep -rlw <symbol> .

- id: starter-c-math-library
  title: The math library is not linked
  category: build
  severity: low
  pattern:
    - 'undefined reference to .(a?(sin|cos|tan)h?|atan2|sqrt|cbrt|hypot|pow|exp(2|m1)?|log(2|10|1p)?|floor|ceil|trunc|l{0,2}(round|rint)|fmod|fmin|fmax|remainder|erfc?|[lt]gamma)[fl]?'''
  symptoms:
    - "main.c:(.text+0x1f): undefined reference to `sqrt'"
  near_misses:
    - "main.c:(.text+0x1f): undefined reference to `log_order'"
  keywords: [math.h function does not link]
  root_causes:
    - The functions of math.h are in libm, which a C compiler links only when asked
  fixes:
    - step: 'Link the math library: put -lm after your sources in the link command'

- id: starter-cpp-standard-library
  title: The C++ standard library is not linked
  category: build
  severity: low
  pattern:
    - 'undefined reference to .(std::(cout|cerr|cin|ios_base|ostream|basic_|allocator|__cxx11::basic_|__throw_)|__gxx_personality|__cxa_|operator (new|delete))'
  symptoms:
    - "main.cpp:(.text+0xc): undefined reference to `std::cout'"
    - "main.cpp:(.text+0x2a): undefined reference to `operator new(unsigned long)'"
  near_misses:
    - "main.cpp:(.text+0xc): undefined reference to `total(std::__cxx11::basic_string<char>)'"
  keywords: [c++ linked with gcc]
  root_causes:
    - gcc, cc and clang compile C++, but do not link its library
  fixes:
    - step: Link with g++ or clang++, or put -lstdc++ after your sources

- id: starter-shared-library-missing
  title: A shared library is missing at run time
  category: build
  severity: medium
  pattern:
    - 'cannot open shared object file|error (while )?loading shared librar|Library not loaded: .?([/@]|\S+\.dylib)'
  symptoms:
    - './app: error while loading shared libraries: libssl.so.1.1: cannot open shared object file: No such file or directory'
    - 'ImportError: libGL.so.1: cannot open shared object file: No such file or directory'
    - 'dyld[412]: Library not loaded: /opt/homebrew/opt/icu4c/lib/libicui18n.73.dylib'
  near_misses:
    - '/usr/bin/ld: cannot find -lssl'
  keywords: [so file not found, libgl missing in docker]
  values:
    - '(?P<shared_object>lib[\w.+-]+\.so[\d.]*): cannot open'
    - '^(?P<executable>\S+): error while loading'
  root_causes:
    - The library is not installed, has another version, or is outside the loader's path
  fixes:
    - step: The project has it. Put its folder on the loader's path, or link with -rpath
      when: root
      command: export LD_LIBRARY_PATH="$PWD/<root>"
    - step: The project has it. Put its folder on the loader's path, or link with -rpath
      when: local !root
      command: export LD_LIBRARY_PATH="$PWD"
    - step: Install the package that has it
      when: package !local
      command: sudo apt install <package>
    - step: See whether the library is on this machine
      when: '!package !local'
      command: find . /usr/lib /usr/local/lib /opt -name <shared_object>
    - step: If it is, put its folder on the loader's path, or link with -rpath; under /usr/local, run ldconfig
      when: '!package !local'
      command: export LD_LIBRARY_PATH=<folder>
    - step: If not, find its package, or rebuild against the version that is here
      when: '!package !local'
      command: apt-file search /<shared_object>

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
  values:
    - '^(?P<file>[^\s:]+):\d+: \*\*\*'
  root_causes:
    - The recipe line starts with spaces
  fixes:
    - step: Give each recipe line that starts with spaces a tab in their place. This keeps a .bak copy
      command: perl -pi.bak -e '$rule = /^[^#=]+:(?!=)/ if /^[^\s#]/ && !/^(if|else|endif)/; s/^ +(?=\S)/\t/ if $rule' <file>

- id: starter-make-no-rule
  title: make has no such target
  category: build
  severity: low
  several: true
  plain_bug: true
  pattern:
    - 'No rule to make target'
  symptoms:
    - "make: *** No rule to make target 'build'.  Stop."
    - "make[1]: *** No rule to make target 'cart.o', needed by 'shop'.  Stop."
  near_misses:
    - 'make: *** [Makefile:12: build] Error 1'
  keywords: [make target not found, no makefile here]
  values:
    - 'make target [`''](?P<target>[^'']+)'''
  root_causes:
    - This is another directory, configure or cmake has not run, or a source file was moved
  fixes:
    - step: Check that the Makefile is here and has the target
      command: grep -n <target> Makefile

- id: starter-c-language-standard
  title: The code needs a newer C or C++ standard
  category: build
  severity: low
  pattern:
    - 'only available (from C\+\+\d+ onwards|with .-std=)|requires compiler and library support for the ISO C\+\+|only allowed in C99|C\+\+ versions less than C\+\+\d+ are not supported'
  symptoms:
    - "note: 'std::optional' is only available from C++17 onwards"
    - "error: 'concept' only available with '-std=c++20' or '-fconcepts'"
  near_misses:
    - "error: 'foo' was not declared in this scope"
  keywords: [compiler standard too old, std flag missing]
  values:
    - '(?:from C\+\+|-std=c\+\+|less than C\+\+)(?P<standard>\d\d)'
  root_causes:
    - The compiler's default, or the build's -std option, is older than the code
  fixes:
    - step: Ask for that standard; in CMake, set CMAKE_CXX_STANDARD
      command: export CXXFLAGS="$CXXFLAGS -std=c++<standard>"

- id: starter-c-pic
  title: A shared library is linked from code that is not position-independent
  category: build
  severity: low
  pattern:
    - 'recompile with -fPI[CE]'
    - 'ld: failed to set dynamic section sizes: bad value'
  symptoms:
    - "/usr/bin/ld: a.o: relocation R_X86_64_PC32 against symbol `n' can not be used when making a shared object; recompile with -fPIC"
  near_misses:
    - "main.c:(.text+0x1f): undefined reference to `sqrt'"
  keywords: [recompile with fpic]
  root_causes:
    - An object or a static library was compiled without -fPIC
  fixes:
    - step: Set the flag, and compile that object again; in CMake, set CMAKE_POSITION_INDEPENDENT_CODE
      command: export CFLAGS="$CFLAGS -fPIC" CXXFLAGS="$CXXFLAGS -fPIC"

- id: starter-cmake-no-project
  title: CMake was given a folder without CMakeLists.txt
  category: build
  severity: low
  several: true
  pattern:
    - 'does not appear to contain CMakeLists\.txt|does not contain a CMakeLists\.txt file|Error: could not load cache'
  symptoms:
    - 'CMake Error: The source directory "/srv/app/build" does not appear to contain CMakeLists.txt.'
  near_misses:
    - 'CMake Error: The current CMakeCache.txt directory /a is different than the directory /b where CMakeCache.txt was created.'
  keywords: [cmake source directory wrong]
  root_causes:
    - The command ran in the wrong directory, the build was never configured, or a submodule is empty
  fixes:
    - step: A submodule of the project is empty, so fetch it
      when: empty_submodule
      command: git submodule update --init --recursive
    - step: From the project's root, name the source and the build folder
      command: cmake -S . -B build
    - step: If the folder is a submodule, fetch it
      when: '!empty_submodule'
      command: git submodule update --init --recursive

- id: starter-cmake-stale-cache
  title: CMake's cache is from another folder or generator
  category: build
  severity: low
  pattern:
    - 'CMakeCache\.txt directory .{1,300} is different|does not match the source\s+"[^"]+" used to generate cache|Does not match the generator used previously'
  symptoms:
    - 'CMake Error: The current CMakeCache.txt directory /new/build/CMakeCache.txt is different than the directory /old/build where CMakeCache.txt was created.'
  near_misses:
    - 'CMake Error: The source directory "/srv" does not appear to contain CMakeLists.txt.'
  keywords: [cmakecache.txt directory is different]
  values:
    - 'CMakeCache\.txt directory (?P<folder>/.*?)/CMakeCache\.txt'
  root_causes:
    - The project was moved or copied with its build folder
  fixes:
    - step: Configure afresh, and give your -D options again; this needs CMake 3.24
      command: cmake --fresh -S . -B <folder>

- id: starter-cmake-package
  title: CMake cannot find a package
  category: build
  severity: medium
  several: true
  pattern:
    - 'Could NOT find \w+ ?(\(missing|, try to set|: Found unsuitable)|A required package was not found|The following required packages were not found|Could not find a package configuration file provided by'
  symptoms:
    - 'Could NOT find OpenSSL (missing: OPENSSL_CRYPTO_LIBRARY OPENSSL_INCLUDE_DIR)'
  near_misses:
    - 'fatal error: openssl/ssl.h: No such file or directory'
  keywords: [cmake find_package fails]
  values:
    - '(?:Could NOT find |provided by\s+"|No package ''|Package '')(?!a package)(?P<library>[\w.+-]+)'
  root_causes:
    - Its development package is not installed, or is under another prefix
  fixes:
    - step: Install the development package (-dev or -devel) that has it
      when: package
      command: sudo apt install <package>
    - step: Find its -dev package, and install it
      when: '!package'
      command: apt-cache search --names-only <library> | grep -e -dev
    - step: If it is installed elsewhere, name that prefix
      command: export CMAKE_PREFIX_PATH=<prefix>

- id: starter-cmake-version
  title: The project needs another version of CMake
  category: build
  severity: medium
  several: true
  pattern:
    - 'CMake [\d.]+ or higher is required|Compatibility with CMake < [\d.]+ has been removed'
  symptoms:
    - CMake 3.28 or higher is required.  You are running version 3.22.1
    - Compatibility with CMake < 3.5 has been removed from CMake.
  near_misses:
    - Compatibility with CMake < 3.10 will be removed from a future version of CMake.
  keywords: [cmake too old, cmake minimum required]
  values:
    - '(?P<too_new>has been removed)'
  root_causes:
    - cmake_minimum_required is above this CMake, or below what CMake 4 still takes
  fixes:
    - step: Install a newer CMake than the system's
      when: '!too_new'
      command: pipx install cmake
    - step: Raise cmake_minimum_required, or configure the old project as it is
      when: too_new
      command: export CMAKE_POLICY_VERSION_MINIMUM=3.5
