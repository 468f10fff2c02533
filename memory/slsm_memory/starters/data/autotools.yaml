# Autoconf, Automake and the steps that come before make.

- id: starter-build-not-configured
  title: The build has not been configured
  category: build
  severity: low
  several: true
  pattern:
    - '\./configure: (No such file|not found)|no such file or directory: \./configure|No targets specified and no makefile found'
  symptoms:
    - 'bash: ./configure: No such file or directory'
    - 'make: *** No targets specified and no makefile found.  Stop.'
  near_misses:
    - 'bash: ./configure: Permission denied'
  keywords: [no configure script in git clone, no makefile found]
  values:
    - '(?P<by_make>no makefile found)'
  root_causes:
    - A clone lacks the generated configure script and Makefile that a release has, or this is another directory
  fixes:
    - step: Run the project's configure script, which writes the Makefile
      when: by_make configure
      command: ./configure
    - step: Generate the configure script with the project's autogen.sh
      when: autogen !configure !by_make
      command: ./autogen.sh
    - step: Generate the configure script with the project's autogen.sh, and run it
      when: autogen !configure by_make
      command: ./autogen.sh && ./configure
    - step: Generate the configure script with Autoconf
      when: autoconf !autogen !configure !by_make
      command: autoreconf --install
    - step: Generate the configure script with Autoconf, and run it
      when: autoconf !autogen !configure by_make
      command: autoreconf --install && ./configure
    - step: The project builds with CMake
      when: cmake !autoconf !configure
      command: cmake -S . -B build && cmake --build build
    - step: The project builds with Meson
      when: meson !cmake !autoconf !configure
      command: meson setup build && meson compile -C build
    - step: Change to the project's folder. If that has a configure.ac, run autogen.sh or generate the script with Autoconf; with a CMakeLists.txt, run cmake
      when: '!configure !autogen !autoconf !cmake !meson'
      command: autoreconf --install

- id: starter-autotools-stale
  title: The generated build files are from another Automake, or incomplete
  category: build
  severity: low
  pattern:
    - '(aclocal|automake)-1\.\d+.?(: (command )?not found| is (missing|probably too old))'
    - 'cannot find (install-sh|required auxiliary files)|required file .\S+(ltmain\.sh|compile|missing|depcomp|install-sh|config\.\w+). not found'
    - 'libtool: Version mismatch error|cannot guess build type|config\.status: error: cannot find input file|version mismatch\. +This is Automake'
  symptoms:
    - "WARNING: 'aclocal-1.15' is missing on your system."
    - 'configure: error: cannot find install-sh, install.sh, or shtool in "." "./.." "./../.."'
    - "configure.ac:12: error: required file './ltmain.sh' not found"
  near_misses:
    - './autogen.sh: 4: aclocal: not found'
  keywords: [autoreconf needed, automake version mismatch]
  root_causes:
    - Git does not keep files' times, so make wants to generate them again with the very version that made them
  fixes:
    - step: Generate them again with the automake, autoconf and libtool that are installed here, and configure again
      command: autoreconf --force --install

- id: starter-autoconf-macro
  title: An Autoconf macro is not installed
  category: build
  severity: low
  several: true
  pattern:
    - 'possibly undefined macro: \w+|macro .\w+. not found in library|Libtool library used but .LIBTOOL. is undefined'
    - 'configure: line \d+: (syntax error near unexpected token|.?(?-i:(PKG|AM|AX|AC|LT)_[A-Z_]+))'
  symptoms:
    - 'configure.ac:9: error: possibly undefined macro: AC_PROG_LIBTOOL'
    - "Makefile.am:3: error: Libtool library used but 'LIBTOOL' is undefined"
  near_misses:
    - "./deploy.sh: line 9: syntax error near unexpected token `fi'"
  keywords: [PKG_CHECK_MODULES syntax error, autoreconf undefined macro]
  values:
    - '\b(?P<macro>PKG_CHECK_MODULES|PKG_PROG_PKG_CONFIG)\b'
    - '(?:undefined macro: |macro .|line \d+: .?)(?P<macro>(?-i:[A-Z]+_[A-Z_0-9]+))'
  root_causes:
    - The package that has the macro, most often libtool, pkg-config or autoconf-archive, was missing when configure was generated
  fixes:
    - step: Install the package that has the macro
      when: package
      command: sudo apt install <package>
    - step: Install the packages that have the usual macros
      when: '!package'
      command: sudo apt install pkg-config libtool autoconf-archive gettext
    - step: Generate the configure script again
      command: autoreconf --force --install

- id: starter-configure-requirement
  title: configure misses a library or a tool
  category: build
  severity: medium
  general: true
  pattern:
    - 'configure: error: .{0,160}(not (be )?found|missing|required|(cannot|can''t|could not|couldn''t|unable to) (find|locate)|please install|no (usable|suitable|working)|\bneeds?\b)'
  symptoms:
    - 'configure: error: readline library not found'
    - 'configure: error: Please install the OpenSSL headers'
  near_misses:
    - 'configure: error: unrecognized option: --with-cart'
  keywords: [configure cannot find a library]
  values:
    - 'configure: error: (?:.*?(?P<header>[\w/+-]+\.h)\b|(?P<sentence>.*))'
    - 'checking for \w+ in -l(?P<library>[\w+-]+)\.\.\. no\nconfigure: error'
  root_causes:
    - Its development package is not installed, or is under another prefix
  fixes:
    - step: Install the development package (-dev or -devel) that has it, and configure again
      when: package
      command: sudo apt install <package>
    - step: Find the development package (-dev or -devel) of that library, and install it
      when: library !package
      command: apt-cache search --names-only <library> | grep -e -dev
    - step: Install the development package (-dev or -devel) of what it names. config.log has the test that failed
      when: '!package !library'
