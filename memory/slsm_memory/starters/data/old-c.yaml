# Old C and C++ projects on a newer compiler, C library or OpenSSL.

- id: starter-c-common-symbols
  title: Old C code defines a variable in a header
  category: build
  severity: medium
  pattern:
    - '\(\.bss[^)]*\): (multiple definition of|first defined here)|multiple definition of \S+; \S+\.h:\d+: first defined here'
    - '\.h:\d+: multiple definition of'
  symptoms:
    - "/usr/bin/ld: cart.o:(.bss+0x0): multiple definition of `total'; main.o:(.bss+0x0): first defined here"
    - "/usr/bin/ld: cart.o:/srv/shop/cart.h:12: multiple definition of `total'; main.o:/srv/shop/cart.h:12: first defined here"
  near_misses:
    - "main.c:(.text+0x0): multiple definition of `main'; a.o:a.c:(.text+0x0): first defined here"
  keywords: [gcc 10 multiple definition, fno-common]
  values:
    - '(?P<mistake>in function .\w+.:\n.*multiple definition)'
  root_causes:
    - Since GCC 10 and Clang 11, such a variable is defined once in each file that includes the header
  fixes:
    - step: Compile everything again with -fcommon, as older compilers did
      when: '!cmake'
      command: export CC="${CC:-cc} -fcommon" && find . \( -name '*.o' -o -name '*.lo' \) -exec touch -t 200001010000 {} + && make CC="$CC"
    - step: Configure with -fcommon, as older compilers did, and build again
      when: cmake
      command: cmake -S . -B build -DCMAKE_C_FLAGS=-fcommon
    - step: To mend it for good, declare the variable extern in the header and define it in one .c file

- id: starter-c-new-warnings
  title: A newer compiler's warning stops the build
  category: build
  severity: medium
  several: true
  pattern:
    - '\[-Werror(=|,-W)(stringop-\w+|format-(truncation|overflow)|implicit-fallthrough|address-of-packed-member|cast-function-type|array-(parameter|bounds|compare)|vla-parameter|use-after-free|dangling-\w+|deprecated[\w-]*|misleading-indentation|class-memaccess|catch-value|restrict|sizeof-pointer-(memaccess|div)|maybe-uninitialized|nonnull-compare|int-in-bool-context|enum-int-mismatch|calloc-transposed-args|unterminated-string-initialization|expansion-to-defined|range-loop-construct|infinite-recursion|zero-length-bounds|tautological-compare|cpp)\b'
  symptoms:
    - "cart.c:31:5: error: 'strncpy' specified bound 32 equals destination size [-Werror=stringop-truncation]"
  near_misses:
    - "cart.c:31:9: error: unused variable 'total' [-Werror=unused-variable]"
  keywords: [warnings treated as errors on a new gcc, werror old project]
  values:
    - '-Werror(?:=|,-W)(?P<warning>[\w-]+)'
  root_causes:
    - The project builds with -Werror, and this compiler has warnings that its authors' did not
  fixes:
    - step: Switch the warnings off for this build, or pass -Wno-error or remove -Werror from its flags
      when: '!cmake'
      command: export CC="${CC:-cc} -w" CXX="${CXX:-c++} -w" && make CC="$CC" CXX="$CXX"
    - step: Configure with the warnings off, or with -Wno-error, and build again
      when: cmake
      command: cmake -S . -B build -DCMAKE_C_FLAGS=-w -DCMAKE_CXX_FLAGS=-w

- id: starter-c-old-dialect
  title: The code is in an older dialect of C or C++
  category: build
  severity: medium
  several: true
  cases:
    'ISO C\+\+1[7z] does not allow (dynamic exception|.register)|reference to .byte. is ambiguous|.(auto_ptr|random_shuffle|bind2nd|unary_function). (is not a member of|in namespace) .std': {cxx: gnu++14}
    '.(bool|false|true). (cannot be defined via .typedef|is a keyword with .-std=c23)|cannot use keyword .(false|true). as enumeration constant': {c: gnu17}
    'error: .{0,200}\[-W(implicit-int|implicit-function-declaration|int-conversion|incompatible-pointer-types|return-mismatch)\]': {c: gnu89}
  symptoms:
    - 'cart.h:20:30: error: ISO C++17 does not allow dynamic exception specifications'
    - "cart.h:4:13: error: 'bool' cannot be defined via 'typedef'"
    - "cart.c:9:1: error: return type defaults to 'int' [-Wimplicit-int]"
  near_misses:
    - "cart.c:9:1: warning: return type defaults to 'int' [-Wimplicit-int]"
  keywords: [gcc 14 errors in old code, c23 breaks old code, old c++ on new compiler]
  values:
    - '-W(?P<mistake>(?:implicit-function|int-conversion|incompatible-pointer))'
  root_causes:
    - Newer compilers default to a newer standard, which refuses what the old one allowed
  fixes:
    - step: Compile it as the older standard, with -std; in CMake, set CMAKE_CXX_STANDARD
      when: cxx
      command: export CXX="${CXX:-c++} -std=<cxx>" && make CXX="$CXX"
    - step: Compile it as the older standard, with -std; GCC 14 also takes -fpermissive
      when: c
      command: export CC="${CC:-cc} -std=<c>" && make CC="$CC"
    - step: Or bring the lines that are named up to the newer standard

- id: starter-c-missing-include
  title: The code relies on a header that is no longer included for it
  category: build
  severity: medium
  several: true
  cases:
    'error: .(std::)?u?int(8|16|32|64|ptr)_t. (does not name a type|was not declared|has not been declared|in namespace .std|is not a member)': {include: cstdint}
    'error: .numeric_limits. is not a member of .std': {include: limits}
    'undefined reference to .(major|minor|makedev)''': {c_include: sys/sysmacros.h}
  symptoms:
    - "cart.h:14:5: error: 'uint32_t' does not name a type"
    - "cart.cpp:8:17: error: 'numeric_limits' is not a member of 'std'"
    - "disk.c:(.text+0x2f): undefined reference to `makedev'"
  near_misses:
    - "cart.h:14:5: error: 'Price' does not name a type"
  keywords: [gcc 13 cstdint, gcc 11 limits header]
  root_causes:
    - Newer standard libraries include fewer headers from within their own
  fixes:
    - step: Have the compiler include the header
      when: include
      command: export CXX="${CXX:-c++} -include <include>" && make CXX="$CXX"
    - step: Have the compiler include the header
      when: c_include
      command: export CC="${CC:-cc} -include <c_include>" && find . \( -name '*.o' -o -name '*.lo' \) -exec touch -t 200001010000 {} + && make CC="$CC"
    - step: To mend it for good, include the header in the file that is named

- id: starter-c-library-too-new
  title: The code is too old for this OpenSSL or C library
  category: build
  severity: medium
  several: true
  cases:
    'incomplete type(def)? .(const )?(EVP_\w+|HMAC_CTX|RSA|DSA|DH|BIO|X509\w*|SSL\w*)\b|aggregate .(EVP_\w+|HMAC_CTX) \w+. has incomplete|undefined reference to .(SSLv[23]\w*_method|SSL_library_init|SSLeay\w*|EVP_MD_CTX_(init|cleanup)|HMAC_CTX_(init|cleanup)|FIPS_mode\w*)''': {openssl: 'true'}
    'fatal error: .?(sys/sysctl|xlocale|stropts|sys/ustat|libio|termio)\.h.?:? (No such file|file not found)|error: .(sys_errlist|sys_nerr|sys_siglist|_IO_IN_BACKUP). undeclared|undefined reference to .(sys_errlist|sys_nerr|sys_siglist|stime|pthread_yield)''|Please port gnulib \w+\.c|missing binary operator.{0,200}SIGSTKSZ|size of array .altStackMem': {libc: 'true'}
  symptoms:
    - "sign.c:41:12: error: invalid use of incomplete typedef 'RSA' {aka 'struct rsa_st'}"
    - "log.c:(.text+0x5e): undefined reference to `sys_errlist'"
    - "catch.hpp:10877:45: error: size of array 'altStackMem' is not an integral constant-expression"
  near_misses:
    - "cart.c:41:12: error: invalid use of incomplete typedef 'Cart'"
  keywords: [openssl 1.1 opaque structs, removed from glibc]
  root_causes:
    - A newer version of the library has hidden or removed what the code uses
  fixes:
    - step: Use a newer version of the project, or of the library that it bundles. Its issues often have the patch
    - step: Or build it against OpenSSL 1.0, in a container of an older system
      when: openssl
    - step: Or build it against an older glibc, in a container of an older system
      when: libc

- id: starter-c-system-library
  title: A library of the system is not linked
  category: build
  severity: low
  several: true
  cases:
    'undefined reference to (symbol )?.(pthread_(create|join|mutex|cond|key|once)\w*|sem_(init|wait|post))[''@]': {flag: pthread}
    'undefined reference to (symbol )?.(dlopen|dlsym|dlclose)[''@]': {flag: dl}
    'undefined reference to (symbol )?.(crypt|crypt_r)[''@]': {flag: crypt}
    'undefined reference to (symbol )?.(initscr|endwin|stdscr|tgetent|tputs)[''@]': {flag: ncurses}
    'undefined reference to (symbol )?.(deflate|inflate|gzopen)(Init\w*|End)?[''@]': {flag: z}
  symptoms:
    - "main.c:(.text+0x3a): undefined reference to `pthread_create'"
  near_misses:
    - "main.c:(.text+0x3a): undefined reference to `thread_pool_create'"
  keywords: [link with lpthread, library order on the link line]
  root_causes:
    - The link command lacks the library, or names it before the code that uses it
  fixes:
    - step: Link the library after your sources
      command: export LDLIBS=-l<flag> LIBS=-l<flag>

- id: starter-c-link-failed
  title: The linker failed
  category: build
  severity: medium
  general: true
  in_code: true
  pattern:
    - 'collect2: error: ld returned|linker command failed with exit code'
  symptoms:
    - 'collect2: error: ld returned 1 exit status'
  near_misses:
    - 'error: linker `cc` not found'
  keywords: [ld returned 1 exit status]
  values:
    - '(?P<sign>(?:\(\.bss[^)]*\)|\.h:\d+): multiple definition of)'
  root_causes:
    - The linker's own lines, just above, say why
  fixes:
    - step: Old C code defines a variable in a header. Compile everything again with -fcommon, as compilers did before GCC 10
      when: sign !cmake
      command: export CC="${CC:-cc} -fcommon" && find . \( -name '*.o' -o -name '*.lo' \) -exec touch -t 200001010000 {} + && make CC="$CC"
    - step: Old C code defines a variable in a header. Configure with -fcommon, as compilers did before GCC 10, and build again
      when: sign cmake
      command: cmake -S . -B build -DCMAKE_C_FLAGS=-fcommon
    - step: Look up the first of the linker's lines
      when: '!sign'
