- starter: command-not-found
  tools: bash
  given: script $VENV/bin/shoptool '#!/bin/sh'; python3 -m venv --without-pip $VENV
  run: shoptool

- starter: command-not-found
  tools: bash
  given: script ~/.local/bin/shoptool '#!/bin/sh'
  run: shoptool

- starter: shell-not-executable
  tools: bash
  given: put deploy.sh '#!/bin/sh'
  run: ./deploy.sh

- starter: file-permission
  tools: bash
  unprivileged: true
  given: mkdir -m 555 data
  run: touch data/out.csv
  fix:
    - Compare!
    - Write somewhere: chmod u+w data

- starter: shell-crlf
  tools: bash perl
  given: script run.sh '#!/usr/bin/env bash\r\necho hello\r'
  run: ./run.sh
  fix: [Remove the carriage]

- starter: shell-interpreter
  tools: bash perl
  given: script run.sh '#!/bin/sh\r\necho hello\r'
  run: ./run.sh
  fix: [Show, If it ends]

- starter: shell-bashism
  tools: bash dash
  given: put run.sh 'set -e; name=shop; echo ${name^^} > out'
  run: dash run.sh
  fix: [Run it with bash]
  then: test -s out

- starter: shell-syntax
  tools: bash
  given: put run.sh 'if true; then\necho hello'
  run: bash run.sh
  fix:
    - Find the place: echo fi >> run.sh

- starter: shell-argument-list
  tools: bash
  given: ulimit -Ss 1024; mkdir logs; seq -f "logs/%0200g.log" 2000 | xargs touch
  run: ls logs/*.log
  knows: {directory: logs, glob: '*.log', program: rm}
  fix: [Pass the files]
  then: test -z "$(find logs -type f)"

- starter: env-variable-missing
  tools: bash
  given: script deploy.sh '#!/bin/bash -u\necho "$REGION"'
  run: ./deploy.sh
  knows: {value: north}
  fix: [Set it where]

- starter: file-busy
  tools: cp lsof
  given: cp "$(command -v sleep)" app; ./app 60 & sleep 0.5
  run: cp /bin/sh app
  fix: [See who, Stop that]

- starter: archive-format
  tools: tar file
  given: put a.txt one; tar cf data.tar.gz a.txt; rm a.txt
  run: tar xzf data.tar.gz
  fix: [See what, If it is another]
  then: test -f a.txt

- starter: terminal-unknown
  tools: bash tput
  run: tput bold
  fix: [Name a common]

- starter: ssh-key-permissions
  tools: ssh ssh-keygen
  given: ssh-keygen -qt ed25519 -N '' -f key; chmod 644 key
  run: ssh-keygen -y -f key
  fix: [Make the file]

- starter: ssh-key-format
  tools: ssh ssh-keygen perl
  given: ssh-keygen -qt ed25519 -N '' -f key; perl -pi -e 's/\n/\r\n/' key
  run: ssh-keygen -y -f key
  fix: [If it came, See whether]

- starter: ssh-agent
  tools: ssh ssh-agent
  given: ssh-keygen -qt ed25519 -N '' -f key; clean_up() { ssh-agent -k; }
  run: ssh-add key
  fix: [Start one]
