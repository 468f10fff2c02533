- starter: python-collections-abc
  tools: python3 pyenv uv
  given: venv jinja2==2.10 markupsafe==1.1.1; put requirements.txt 'jinja2==2.10\nmarkupsafe==1.1.1'; [ "$ODD" ] || put .python-version 3.9
  run: $VENV/bin/python -c 'import jinja2'

- starter: python-collections-abc
  tools: python3 uv
  given: venv jinja2==2.10 markupsafe==2.0.1
  run: python -c 'import jinja2'

- starter: python-removed-module
  tools: python3 pyenv
  given: newer_python; venv; put app.py 'import imp'; put .tool-versions 'python 3.9.18'
  run: python app.py

- starter: python-too-new
  tools: python3 uv
  given: venv parsimonious==0.8.1
  run: python -c 'import parsimonious'

- starter: python-too-old
  tools: python3 pyenv
  given: PYTHON=$(ls -d "$PYENV_ROOT"/versions/3.9.*/bin/python3); $PYTHON -m venv $VENV; put app.py 'import tomllib'
  run: $VENV/bin/python app.py

- starter: python-library-too-new
  tools: python3 uv
  given: venv flask==2.2.2 'werkzeug>=3'; [ ! "$ODD" ] || put requirements.txt 'flask==2.2.2\nwerkzeug==2.2.3'
  run: python -c 'import flask'

- starter: python-library-too-new
  tools: python3 uv
  given: venv 'flask>=3'; put requirements${ODD:+/base}.txt flask; put app.py 'import flask\nfrom werkzeug.urls import url_quote'
  run: python app.py

- starter: python-build-tools-too-new
  tools: python3 uv
  given: python3 -m venv $VENV; . $VENV/bin/activate; put old/pyproject.toml ''; put old/setup.py 'from setuptools.command.test import test\nfrom setuptools.extern import packaging\nfrom setuptools import setup\nsetup(name="old")'
  run: pip install ./old

- starter: python-environ
  tools: python3
  given: put .env.example API_URL=local; put app.py 'import os\nos.environ["API_URL"]'
  run: python3 app.py

- starter: node-too-new
  tools: node npm
  given: 'package ''"dependencies": {"gulp": "3.9.1"}''; npm install --no-package-lock; put gulpfile.js ''require("gulp").task("default", function () {})''; only node npm npx sh env cat'
  run: npx gulp

- starter: node-too-new
  tools: node micromamba
  given: 'package ''"devDependencies": {"mocha": "^2.1.0"}''; put $SRC/build.js ''require("fs").writeFile("out", "")'''
  run: node $SRC/build.js

- starter: node-openssl
  tools: node micromamba
  given: put build.js 'require("crypto").createHash("md4")'; if [ "$ODD" ]; then package '"engines":{"node":"16.x"}'; else put .nvmrc 16; fi
  run: node build.js

- starter: c-common-symbols
  tools: gcc make
  given: put cart.h 'int total;'; put cart.c '#include "cart.h"'; put shop.c '#include "cart.h"\nint main() { return total; }'; put Makefile "CFLAGS = ${ODD:+-g}\nshop:\x20shop.o cart.o${ODD:+\ncart.h:\x20cart.c\n\tfalse}"; touch cart.h
  run: make

- starter: c-new-warnings
  tools: gcc make
  given: put a.c '#include <stdio.h>\nint main() { char b[2]; snprintf(b, 2, "%s", "long"); return 0; }'; put Makefile "CFLAGS = -Wall -Werror ${ODD:+-O2}\na:"
  run: make

- starter: c-old-dialect
  tools: g++ make
  given: put $SRC/a.cpp 'void f() throw(int) {}\nint main() {}'; put Makefile "$SRC/a:"
  run: make

- starter: c-missing-include
  tools: g++ make
  given: put $SRC/a.cpp 'uint32_t n;\nint main() {}'; put Makefile "$SRC/a:"
  run: make

- starter: c-system-library
  tools: gcc make
  given: put a.c '#include <zlib.h>\nint main() { return !!gzopen("none", "r"); }'
  run: make a

- starter: c-header-missing
  tools: gcc make
  given: put $SRC/include/cart.h ''; put a.c '#include <cart.h>\nint main() {}'
  run: make a

- starter: build-not-configured
  tools: autoconf
  given: put configure.ac 'AC_INIT([shop], [1])\nAC_OUTPUT'; [ ! "$ODD" ] || script autogen.sh '#!/bin/sh\nautoreconf -i'
  run: ./configure

- starter: build-not-configured
  tools: autoconf make
  given: put configure.ac 'AC_INIT([shop], [1])\nAC_CONFIG_FILES([Makefile])\nAC_OUTPUT'; put Makefile.in 'all:'; [ ! "$ODD" ] || script autogen.sh '#!/bin/sh\nautoreconf -i'
  run: make

- starter: autotools-stale
  tools: automake autoconf make
  given: put configure.ac 'AC_INIT([shop], [1])\nAM_INIT_AUTOMAKE([foreign])\nAC_CONFIG_FILES([Makefile])\nAC_OUTPUT'; put Makefile.am ''; autoreconf -i; rm install-sh ${ODD:+missing}
  run: ./configure

- starter: rust-deny-warnings
  tools: cargo
  given: crate; put src/main.rs '#![deny(warnings)]\nfn unused() {}\nfn main() {}'
  run: cargo check

- starter: go-vet-too-new
  tools: go
  given: gomod 'import "fmt"\nfunc main() { n := 65; fmt.Println(string(n)) }'; put a_test.go 'package main'
  run: go test .

- starter: jvm-too-new
  tools: javac micromamba
  given: put App.java 'class App {}'; put .java-version ${ODD:+1.}8
  run: javac -source 6 -target 6 App.java
