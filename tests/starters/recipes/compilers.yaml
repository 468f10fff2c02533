- starter: cpp-standard-library
  tools: gcc g++ make
  given: put a.cpp '#include <iostream>\nint main() { std::cout << 1; }'; export CXX=gcc
  run: make a
  fix:
    - Link with: CXX=g++

- starter: c-math-library
  tools: gcc make
  given: put a.c '#include <math.h>\nint main(int n, char **v) { return sqrt(n); }'
  run: make a
  fix:
    - Link the math: export LDLIBS=-lm

- starter: shared-library-missing
  tools: gcc
  given: put lib/cart.c 'int total() { return 0; }'; put a.c 'int total(); int main() { return total(); }'; gcc -shared -fPIC lib/cart.c -o lib/libcart.so; gcc a.c -Llib -lcart -o app
  run: ./app

- starter: make-separator
  tools: make
  given: put Makefile "all:\n    true${ODD:+\n  true\nLIST = a \\\\\n  b\nmore:\n    true}"
  run: make
  fix: [Give]

- starter: c-language-standard
  tools: g++ make
  asked: true
  given: export CXXFLAGS=-std=c++14; put a.cpp '#include <optional>\nstd::optional<int> n; int main() {}'
  run: make a
  fix: [Ask for]

- starter: c-pic
  tools: gcc make
  given: 'export CFLAGS=-fno-pic; put a.c ''int n; int *get() { return &n; }''; put Makefile ''a.so: a.o\n\t$(CC) -shared a.o -o a.so'''
  run: make -B
  fix: [Set the flag]

- starter: cmake-no-project
  tools: cmake make
  given: put CMakeLists.txt 'cmake_minimum_required(VERSION 3.10)\nproject(shop NONE)'; mkdir build
  run: cmake --build build
  fix: [From the project's root]

- starter: cmake-stale-cache
  tools: cmake make
  given: put ~/old/CMakeLists.txt 'cmake_minimum_required(VERSION 3.10)\nproject(shop NONE)'; cmake -S ~/old -B ~/old/build; mv ~/old/* .
  run: cmake -S . -B build
  fix: [Configure afresh]

- starter: cmake-package
  tools: cmake make
  given: put CMakeLists.txt 'cmake_minimum_required(VERSION 3.10)\nproject(shop NONE)\nfind_package(Cart REQUIRED)'; put ~/cart/CartConfig.cmake ''
  run: cmake -S . -B build
  knows: {prefix: ~/cart}
  fix: [If it is installed]

- starter: go-no-module
  tools: go
  given: gomod; rm go.mod
  run: go build .
  knows: {module_path: shop}
  fix: [Look for, If the project]

- starter: go-module-missing
  tools: go
  given: gomod 'import _ "example.com/lib"\nfunc main() {}'; put lib/lib.go 'package lib'; go mod edit -replace example.com/lib=./lib -require example.com/lib@v0.0.0; put lib/go.mod 'module example.com/lib\nrequire example.com/base v1.0.0'; put base/go.mod 'module example.com/base'; go mod edit -replace example.com/base=./base -require example.com/base@v0.1.0
  run: go build .
  fix: [Bring go.mod]

- starter: go-vendor
  tools: go
  given: gomod 'import _ "example.com/lib"\nfunc main() {}'; put lib/go.mod 'module example.com/lib'; put lib/lib.go 'package lib'; go mod edit -replace example.com/lib=./lib -require example.com/lib@v0.0.0; put vendor/modules.txt ''
  run: go build .
  fix: [Bring the vendor]

- starter: go-no-files
  tools: go
  given: gomod; mkdir -p cmd/shop; mv main.go cmd/shop
  run: go build .
  fix:
    - List: cd cmd/shop

- starter: cargo-no-project
  tools: cargo
  given: crate '' api
  run: cargo check
  fix:
    - Find: cd api

- starter: cargo-locked
  tools: cargo
  given: crate; cargo generate-lockfile; crate '' lib; touch lib/src/lib.rs; crate "[dependencies]\nlib = { path = 'lib' }"
  run: cargo check --locked
  fix: [Update only]

- starter: cargo-workspace
  tools: cargo
  given: put Cargo.toml "[workspace]\nmembers = []"; crate '' tool; cd tool
  run: cargo check
  fix: [Add it]

- starter: cargo-which-binary
  tools: cargo
  given: crate; put src/bin/seed.rs 'fn main() { std::fs::write("seeded", "").unwrap() }'
  run: cargo run
  knows: {binary: seed}
  fix: [Name one]
  then: test -f seeded

- starter: jvm-java-home
  tools: mvn javac
  given: export JAVA_HOME=$HOME/removed
  run: mvn --version
  fix: [Point JAVA_HOME]

- starter: jvm-class-missing
  tools: java javac
  given: put App.java 'class App { public static void main(String[] a) {} }'; javac -d out App.java
  run: java App
  fix:
    - Find the class: export CLASSPATH=out

- starter: jvm-no-main
  tools: java javac jar
  given: put App.java 'class App { public static void main(String[] a) {} }'; javac App.java; jar cf app.jar App.class
  run: java -jar app.jar
  knows: {class: App}
  fix: [Set mainClass]

- starter: jvm-heap
  tools: java javac
  given: put App.java 'class App { public static void main(String[] a) { byte[] b = new byte[64 << 20]; } }'; javac App.java; export JAVA_TOOL_OPTIONS=-XX:MaxRAM=64m
  run: java App
  fix: [Raise]

- starter: jvm-module-closed
  tools: java javac
  given: put App.java 'class App { public static void main(String[] a) throws Exception { String.class.getDeclaredField("value").setAccessible(true); } }'; javac App.java
  run: java App
  fix: [Upgrade]

- starter: ruby-load
  tools: ruby
  given: put lib/cart.rb ''; put app.rb 'require "cart"'
  run: ruby app.rb

- starter: perl-module
  tools: perl
  given: put lib/Cart.pm '1;'; put app.pl 'use Cart;'
  run: perl app.pl
  fix: [For your own]

- starter: php-memory
  tools: php
  given: put app.php '<?php $rows = str_repeat("x", 40 << 20); touch("done");'; put php.ini memory_limit=16M; export PHPRC=$PWD
  run: php app.php
  fix: [Work in, Or raise]
  then: test -f done

- starter: terraform-init
  tools: terraform
  given: put main.tf 'module "net" { source = "./net" }'; put net/main.tf ''
  run: terraform plan
  fix: [Initialise]

- starter: terraform-variable
  tools: terraform
  given: put main.tf 'variable "region" {}'
  run: terraform plan -input=false
  knows: {value: north}
  fix: [Pass]
