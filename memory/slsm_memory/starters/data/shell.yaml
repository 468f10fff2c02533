# The shell, files and configuration formats.

- id: starter-command-not-found
  title: Command not found
  category: shell
  severity: medium
  general: true
  pattern:
    - '(?-i:(^|: )command not found)|\bsh: (\d+: )?[^\s/]+: not found|Command ''[^'']+'' not found(, |$)'
    - '\S: \d+: [\w.+-]+: not found|Can''t exec "[\w.+-]+": No such file'
    - 'is not recognized as (an internal or external command|the name of a cmdlet)'
    - 'executable file not found in .PATH|\bspawn \S+ ENOENT|env: \S+: No such file or directory'
    - '\bmake(\[\d+\])?: [\w+-]+: (No such file or directory|Command not found)'
    - 'exit(ed)?( with)? (code|status):? 127\b'
  symptoms:
    - 'bash: jq: command not found'
    - "'npm' is not recognized as an internal or external command,"
    - 'exec: "git": executable file not found in $PATH'
    - 'Error: spawn ffmpeg ENOENT'
    - '/bin/sh: 1: rsync: not found'
    - 'make: cmake: No such file or directory'
    - 'zsh: command not found: rg'
    - './bootstrap: 12: autoreconf: not found'
  near_misses:
    - 'bash: ./deploy.sh: Permission denied'
    - 'make: config.mk: No such file or directory'
    - 'Error: Command not found: /subscribe'
  keywords: [program is not installed, not on path, shell cannot find command]
  values:
    - '(?P<program>[\w.+-]+): (?:command )?not found(?!: )|command not found: (?P<program_>[\w.+-]+)|spawn (?P<program__>[\w.+-]+) ENOENT'
    - '(?:exec:? "|make(?:\[\d+\])?: (?=\S+: No such)|Command ''|env: [''‘]?)(?P<program>[\w.+-]+)'
    - '(?P<interpreter>\benv: )'
    - 'can be installed with:\s+(?:sudo )?apt install (?P<suggested>[a-z\d][a-z\d.+-]*)'
    - 'exists in these Python versions:\s+(?P<pyenv_version>\d[\d.]+)'
    - '(?:^|: )(?:(?P<python_tool>alembic|black|celery|coverage|flake8|flask|gunicorn|hatch|isort|mkdocs|mypy|nox|pdm|pylint|ruff|twine|uv|uvicorn)|(?P<ruby_tool>cucumber|foreman|jekyll|puma|rails|rspec|rubocop|yard)): (?:(?:command )?not found|No such file)'
  root_causes:
    - It is not installed, or has another name, such as python3
    - Its directory is not on PATH; cron, sudo and services have a shorter one
  fixes:
    - step: Another of pyenv's Pythons has it, so add that one to this shell
      when: pyenv_version
      command: export PYENV_VERSION="$(pyenv version-name):<pyenv_version>"
    - step: It is in the project's virtual environment, so activate that
      when: in_venv
      command: . .venv/bin/activate
    - step: It is among the project's packages, so run it through the package manager
      when: in_node_modules
      command: npx <program>
    - step: The project lists it, so install the project's dependencies
      when: declared
      command: python3 -m pip install -r requirements.txt
    - step: It is installed, but not on the PATH. Keep this line in your shell's profile
      when: folder
      command: export PATH="<folder>:$PATH"
    - step: It is not installed, or not on the PATH. Install the package that has it
      when: package !found
      command: sudo apt install <package>
    - step: It is not installed. It is a Python package, so install it in the project's environment
      when: python_tool !package !found
      command: python3 -m pip install <python_tool>
    - step: It is not installed. It is a gem, so install it, or run it with bundle exec
      when: ruby_tool !package !found
      command: gem install <ruby_tool>
    - step: Install the package that the system suggests
      when: suggested !package !found
      command: sudo apt install <suggested>
    - step: The project's packages are not installed, and it may be one of them
      when: package_json !node_modules !package !found
      command: npm install
    - step: Check the spelling, and whether it is installed but not on the PATH
      when: '!package !found !pyenv_version'
      command: echo "$PATH"
    - step: "Or change the script's #! line to an interpreter that is installed"
      when: interpreter !found
    - step: If it is not installed, ask the system which package has it. For a project's own tool, install the project's dependencies
      when: program !package !suggested !found !python_tool !ruby_tool
      command: apt-file search bin/<program>

- id: starter-shell-not-executable
  title: The script is not executable
  category: shell
  severity: low
  pattern:
    - '\b(ba|z|da)?sh: (line \d+: |\d+: )?\.{1,2}/\S+: Permission denied|zsh: permission denied: \.'
    - '(^|\s)\./(gradlew|mvnw|\S+\.sh): Permission denied|exit(ed)?( with)? (code|status):? 126\b'
    - 'fish: Unknown command\. .\.{1,2}/.{1,200} exists but is not an executable file'
  symptoms:
    - 'bash: ./deploy.sh: Permission denied'
    - '/bin/sh: 1: ./gradlew: Permission denied'
    - 'zsh: permission denied: ./run.sh'
    - "fish: Unknown command. './run.sh' exists but is not an executable file."
  near_misses:
    - 'bash: /etc/hosts: Permission denied'
  keywords: [cannot run script, missing execute bit, chmod script]
  values:
    - '(?P<file>\.{1,2}/[^:\n]+): Permission denied|permission denied: (?P<file_>\.\S+)|''(?P<file__>\.{1,2}/[^''\n]+)'' exists but'
  root_causes:
    - The execute bit is not set or not committed, or the file system is mounted noexec
  fixes:
    - step: Set the execute bit, and commit the change
      command: chmod +x <file>

- id: starter-file-permission
  title: No permission for a file
  category: shell
  severity: medium
  general: true
  pattern:
    - '\[Errno 13\] Permission denied|EACCES: permission denied|Permission denied \(os error 13\)|java\.nio\.file\.AccessDeniedException'
    - '(cannot (create|open|touch|remove|access|stat)|\b(open|mkdir) /|sh: /).{1,200}: Permission denied'
    - '\b(open|openat|opendir|stat|mkdir)\(\) ".{1,200}" failed \(13: Permission denied\)'
  symptoms:
    - "PermissionError: [Errno 13] Permission denied: '/var/log/app.log'"
    - "Error: EACCES: permission denied, open '/app/data/cache.json'"
    - "mkdir: cannot create directory '/data': Permission denied"
    - 'open /etc/app/config.yaml: permission denied'
    - 'open() "/var/www/html/index.html" failed (13: Permission denied)'
  near_misses:
    - 'bind() to 0.0.0.0:80 failed (13: Permission denied)'
    - 'git@github.com: Permission denied (publickey).'
  keywords: [cannot write file, file owned by root, volume permission denied]
  root_causes:
    - The file or a directory above it belongs to another user, often root after sudo or a container run
  fixes:
    - step: Compare who you are with the owner of each part of the path
      command: id; namei -l <path>
    - step: Write somewhere that the user owns, or change the owner or mode of that one path

- id: starter-file-not-found
  title: No such file or directory
  category: shell
  severity: medium
  general: true
  plain_bug: true
  pattern:
    - 'FileNotFound(Error|Exception)|NoSuchFileException|ENOENT: no such file|\[Errno 2\] No such file'
    - '(cannot (stat|access|open)|\bopen|\bcd:|\bcat:) \S+ No such file or directory|No such file or directory \(os error 2\)'
  symptoms:
    - "FileNotFoundError: [Errno 2] No such file or directory: 'config.yaml'"
    - "Error: ENOENT: no such file or directory, open '/app/.env'"
    - 'open config.yaml: no such file or directory'
    - "cp: cannot stat 'dist/app.js': No such file or directory"
  near_misses:
    - 'fatal error: Python.h: No such file or directory'
  keywords: [file is missing, wrong working directory, relative path not found]
  root_causes:
    - A relative path starts from another directory, or the file was not built, committed or copied
  fixes:
    - step: See where you are, and which part of the path is missing
      command: pwd; namei -l <path>

- id: starter-shell-crlf
  title: The script has Windows line ends
  category: shell
  severity: low
  pattern:
    - '\^M: bad interpreter|\$''[^'']*\\r''|env: \S{1,30}\\r\S?: No such file'
    - 'set: pipefail\s*: invalid option name'
  symptoms:
    - 'bash: ./run.sh: /bin/bash^M: bad interpreter: No such file or directory'
    - './run.sh: line 2: $''\r'': command not found'
    - '/usr/bin/env: ''bash\r'': No such file or directory'
  near_misses:
    - 'bash: ./run.sh: /usr/bin/python: bad interpreter: No such file or directory'
  keywords: [crlf in shell script, carriage return breaks script]
  values:
    - '(?P<script>[^\s:]+): (?:line \d+: (?:\$''|set:)|\S+: bad interpreter)'
    - '^\$ (?:(?:ba)?sh )?(?P<script>[\w.-]*/[\w./-]+|[\w.-]+\.sh)'
  root_causes:
    - An editor or git's autocrlf wrote CRLF
  fixes:
    - step: Remove the carriage returns, and add "*.sh text eol=lf" to .gitattributes
      command: perl -pi.bak -e 's/\r$//' <script>

- id: starter-shell-bashism
  title: A bash script is run by sh
  category: shell
  severity: low
  pattern:
    - '\d+: Bad substitution|Syntax error: ("\(" unexpected|redirection unexpected)|Illegal option -o pipefail|: (\[\[|source): not found'
  symptoms:
    - './run.sh: 4: Bad substitution'
    - './run.sh: 2: set: Illegal option -o pipefail'
    - '/bin/sh: 1: source: not found'
    - './run.sh: 7: Syntax error: "(" unexpected'
  near_misses:
    - './run.sh: line 9: syntax error: unexpected end of file'
  keywords: [script works in bash but not sh, dash versus bash]
  values:
    - '^(?!/bin/sh|sh:)(?P<script>[^\s:]+): \d+:'
  root_causes:
    - sh is dash or BusyBox here, which lack bash's syntax
  fixes:
    - step: 'Run it with bash, and start it with #!/usr/bin/env bash'
      command: bash <script>

- id: starter-shell-syntax
  title: Shell syntax error
  category: shell
  severity: low
  several: true
  plain_bug: true
  pattern:
    - 'syntax error near unexpected token|syntax error: unexpected end of file|unexpected EOF while looking for matching|Unterminated quoted string'
  symptoms:
    - "bash: syntax error near unexpected token `('"
    - './run.sh: line 31: syntax error: unexpected end of file'
    - 'bash: -c: line 1: unexpected EOF while looking for matching `"'''
  near_misses:
    - "SyntaxError: Unexpected token '<'"
  keywords: [unbalanced quote in bash, missing fi or done]
  values:
    - '^(?!(?:/bin/)?bash:)(?P<script>[^\s:]+): (?:line )?\d+:'
  root_causes:
    - A quote, block or here-document is not closed, or a special character is not quoted
  fixes:
    - step: Find the place without running the script
      command: bash -n <script>

- id: starter-shell-argument-list
  title: Argument list too long
  category: shell
  severity: low
  in_code: true
  pattern:
    - 'Argument list too long|\bE2BIG\b'
  symptoms:
    - 'bash: /usr/bin/grep: Argument list too long'
    - 'Error: spawn E2BIG'
  near_misses:
    - 'OSError: [Errno 36] File name too long'
  keywords: [too many files for a glob, command line too long]
  root_causes:
    - A glob or one large argument exceeds the kernel's limit
  fixes:
    - step: Pass the files in batches, or the data on standard input
      command: find <directory> -name '<glob>' -exec <program> {} +

- id: starter-sudo-password
  title: sudo cannot ask for a password
  category: shell
  severity: low
  pattern:
    - 'sudo: (a terminal is required|a password is required|no tty present)'
  symptoms:
    - 'sudo: a terminal is required to read the password; either use the -S option to read from standard input or configure an askpass helper'
    - 'sudo: no tty present and no askpass program specified'
  near_misses:
    - the input device is not a TTY
  keywords: [sudo fails in script or ci, sudo without terminal]
  root_causes:
    - sudo runs in CI, cron, ssh or an agent's shell, where nobody can type
  fixes:
    - step: See what is allowed without a password
      command: sudo -n -l
    - step: Run the command yourself in a terminal, or do the step in a way that needs no root

- id: starter-json-invalid
  title: The JSON does not parse
  category: data
  severity: medium
  general: true
  plain_bug: true
  pattern:
    - 'JSONDecodeError|Expecting value: line \d+ column|JsonParseException|JSON\.parse: unexpected'
    - 'is not valid JSON|in JSON at position|looking for beginning of (value|object key)|parse error: .{1,80} at line \d+, column \d+'
  symptoms:
    - "json.decoder.JSONDecodeError: Expecting ',' delimiter: line 4 column 3 (char 41)"
    - 'SyntaxError: Expected double-quoted property name in JSON at position 27'
  near_misses:
    - 'TypeError: Object of type datetime is not JSON serializable'
  keywords: [json parse error, invalid json file]
  root_causes:
    - It has a trailing comma, a comment, single quotes or a cut-off end
  fixes:
    - step: Find the place, and correct it
      command: python3 -m json.tool <file>

- id: starter-yaml-invalid
  title: The YAML does not parse
  category: data
  severity: low
  general: true
  plain_bug: true
  pattern:
    - 'mapping values are not allowed|did not find expected (key|''-'' indicator)|could not find expected '':'''
    - 'found character .{0,10}that cannot start any token|bad indentation of a|yaml\.(scanner|parser)\.\w+Error|YAMLException'
  symptoms:
    - 'yaml.scanner.ScannerError: mapping values are not allowed here'
    - 'error converting YAML to JSON: yaml: line 12: did not find expected key'
    - 'YAMLException: bad indentation of a mapping entry (7:3)'
  near_misses:
    - 'IndentationError: unexpected indent'
  keywords: [yaml syntax error, yaml indentation]
  values:
    - 'in "(?P<file>[^"<]+)", line'
  root_causes:
    - 'A line is at the wrong depth or has a tab, or a value with ": " is not quoted'
  fixes:
    - step: Check the named line and the one above it
      command: yamllint <file>

- id: starter-env-variable-missing
  title: An environment variable is not set
  category: shell
  severity: medium
  general: true
  pattern:
    - 'Environment variable not found|Missing required environment variable|environment variable \S+ (is )?(not set|required|missing)'
    - 'variable is not set\. Defaulting to a blank string|required variable \S+ is missing a value|: unbound variable'
    - 'Set the \w+ environment variable|\w+ not found\. Declare it as envvar|KeyError.{0,3}key not found: "(?-i:[A-Z]+_[A-Z_]+)"|key not found: "(?-i:[A-Z]+_[A-Z_]+)" \(KeyError'
  symptoms:
    - 'error: Environment variable not found: DATABASE_URL.'
    - WARN[0000] The "DB_PASSWORD" variable is not set. Defaulting to a blank string.
    - './deploy.sh: line 8: REGION: unbound variable'
  near_misses:
    - "NameError: name 'region' is not defined"
  keywords: [env var missing, dotenv file not loaded]
  values:
    - '(?P<name>\w+): (?:unbound variable|parameter not set)|"(?P<name_>\w+)" variable is not set|variable(?: not found)?:? ["''`]?(?P<name__>(?-i:[A-Z][A-Z0-9_]+))'
    - 'Set the (?P<name>\w+) environment|(?P<name_>\w+) not found\. Declare|key not found: "(?P<name__>\w+)"'
  root_causes:
    - It is not exported, or the .env file is missing or not loaded by this process
  fixes:
    - step: If the project has no .env file yet, start from its example
      when: env_example
      command: cp -n .env.example .env
    - step: 'Set it where the process starts: this shell, .env, the unit, the Compose file or CI'
      command: export <name>=<value>

- id: starter-json-absent
  title: The text is not JSON at all
  category: data
  severity: medium
  in_code: true
  several: true
  pattern:
    - 'Expecting value: line 1 column 1 |Unexpected token ''?<''?,? (.{0,40}is not valid JSON|in JSON at position 0)|Unexpected end of JSON input|invalid character ''<'' looking for beginning|Unexpected character \(''<'''
  symptoms:
    - 'json.decoder.JSONDecodeError: Expecting value: line 1 column 1 (char 0)'
    - 'SyntaxError: Unexpected token ''<'', "<!DOCTYPE "... is not valid JSON'
    - 'SyntaxError: Unexpected end of JSON input'
    - invalid character '<' looking for beginning of value
  near_misses:
    - 'json.decoder.JSONDecodeError: Expecting value: line 3 column 9 (char 20)'
  keywords: [api returned html instead of json, empty response body]
  root_causes:
    - The body or file is empty, or is an HTML error page or login page
  fixes:
    - step: For a response, look at the status and the raw body
      command: curl -si <url> | head -20
    - step: Correct the address or the login, and check the status before parsing

- id: starter-shell-interpreter
  title: The script's interpreter is missing
  category: shell
  severity: low
  general: true
  pattern:
    - ': bad interpreter: No such file|cannot execute: required file not found'
  symptoms:
    - 'bash: ./run.sh: /usr/bin/python: bad interpreter: No such file or directory'
    - 'bash: ./run.sh: cannot execute: required file not found'
  near_misses:
    - 'bash: ./run.sh: No such file or directory'
  keywords: [bad interpreter, script exists but is not found]
  values:
    - '(?P<script>[^\s:]+): (?:\S+: bad interpreter|cannot execute)'
  root_causes:
    - 'The #! line names a program that is not there, or ends in a carriage return (CRLF)'
    - A compiled program wants another loader, as one for glibc does on Alpine
  fixes:
    - step: Show the first line, where a carriage return is ^M
      command: head -1 <script> | cut -c1-80 | cat -v
    - step: If it ends in ^M, remove the Windows line ends
      command: perl -pi.bak -e 's/\r$//' <script>
    - step: 'Otherwise install that interpreter, or name one that is here, as in #!/usr/bin/env python3'

- id: starter-shell-no-match
  title: zsh found no file for a pattern
  category: shell
  severity: low
  pattern:
    - 'zsh:(\d+:)? no matches found'
  symptoms:
    - 'zsh: no matches found: uvicorn[standard]'
  near_misses:
    - 'grep: no matches'
  keywords: [zsh no matches found, square brackets in zsh]
  root_causes:
    - zsh takes brackets, ? and * for a file pattern, and stops if no file fits
  fixes:
    - step: Put the argument in single quotes, or let such words through as bash does
      command: setopt no_nomatch

- id: starter-file-busy
  title: The program's file is in use
  category: shell
  severity: low
  pattern:
    - 'Text file busy|\bETXTBSY\b'
  symptoms:
    - "cp: cannot create regular file 'bin/app': Text file busy"
  near_misses:
    - 'umount: /mnt: target is busy.'
  keywords: [text file busy, cannot overwrite running binary]
  root_causes:
    - A running program cannot be written to, and one that is still open for writing cannot be run
  fixes:
    - step: See who has it
      command: lsof <path>
    - step: Stop that, or move the old file aside, which a running program does not mind
      command: mv -n <path> <path>.old

- id: starter-file-cross-device
  title: A rename cannot cross file systems
  category: shell
  severity: low
  pattern:
    - 'Invalid cross-device link|\bEXDEV\b'
  symptoms:
    - "OSError: [Errno 18] Invalid cross-device link: '/tmp/a' -> '/data/a'"
  near_misses:
    - 'OSError: [Errno 30] Read-only file system'
  keywords: [invalid cross-device link]
  root_causes:
    - The two paths are on different mounts, such as /tmp and a volume
  fixes:
    - step: Make the temporary file beside its target, or copy and then remove it, as shutil.move and mv do

- id: starter-archive-format
  title: The file is not the archive that its name says
  category: shell
  severity: low
  several: true
  pattern:
    - 'not in gzip format|does not look like a tar archive|End-of-central-directory signature not found|BadZipFile|Not a gzipped file|gzip: \S+ unexpected end of file|Unexpected EOF in archive|Compressed file ended before|zip END header not found'
  symptoms:
    - 'gzip: stdin: not in gzip format'
    - 'tar: Unexpected EOF in archive'
    - 'zipfile.BadZipFile: File is not a zip file'
  near_misses:
    - 'tar: app.tgz: Cannot open: No such file or directory'
  keywords: [not in gzip format, downloaded archive is broken]
  values:
    - '^\$ .*?(?P<file>[\w./-]+\.(?:tar\.\w+|tgz|zip|gz|tar))\b'
  root_causes:
    - The download saved an HTML error page or a redirect, or was cut short
    - It is compressed in another way, or not at all
  fixes:
    - step: See what it really is
      command: file <file>
    - step: If it is another kind of tar archive, let tar find out which
      command: tar -xf <file>
    - step: If it is text or too short, download it again, with curl -fL to follow redirects and fail on errors

- id: starter-locale-missing
  title: The locale is not installed
  category: shell
  severity: low
  pattern:
    - 'unsupported locale setting|Setting locale failed|cannot change locale|locale::facet::_S_create_c_locale'
  symptoms:
    - 'locale.Error: unsupported locale setting'
    - 'perl: warning: Setting locale failed.'
  near_misses:
    - "UnicodeDecodeError: 'ascii' codec can't decode byte 0xc3"
  keywords: [cannot set locale, unsupported locale setting]
  root_causes:
    - LANG or LC_ALL names a locale that this machine lacks; ssh passes them on from yours
  fixes:
    - step: Use one that is always there, or generate yours with locale-gen
      command: export LC_ALL=C.UTF-8

- id: starter-display-missing
  title: There is no display
  category: shell
  severity: low
  pattern:
    - 'cannot open display|no display name and no .DISPLAY|could not connect to display|Missing X server or .DISPLAY|couldn''t connect to display|No X11 DISPLAY variable'
  symptoms:
    - '_tkinter.TclError: no display name and no $DISPLAY environment variable'
    - 'qt.qpa.xcb: could not connect to display'
  near_misses:
    - 'Error: Could not find Chrome'
  keywords: [gui program without a screen, headless x server]
  root_causes:
    - A graphical program runs over ssh, in a container or in CI
  fixes:
    - step: Use its headless mode; for Matplotlib and Qt, that is
      command: export MPLBACKEND=Agg QT_QPA_PLATFORM=offscreen
    - step: Or give it a virtual screen
      command: xvfb-run -a <program_and_arguments>

- id: starter-terminal-unknown
  title: The terminal's type is unset or unknown
  category: shell
  severity: low
  pattern:
    - 'TERM environment variable not set|No value for .TERM|Error opening terminal|unknown terminal( type|:? ["'']?(xterm|screen|tmux|alacritty|unknown))|missing or unsuitable terminal'
  symptoms:
    - 'tput: No value for $TERM and no -T specified'
    - 'Error opening terminal: xterm-kitty.'
  near_misses:
    - the input device is not a TTY
  keywords: [term variable not set, unknown terminal]
  root_causes:
    - CI and cron set no TERM, and a server may not know a newer terminal
  fixes:
    - step: Name a common one
      command: export TERM=xterm-256color

- id: starter-conda-activate
  title: conda is not set up in this shell
  category: shell
  severity: low
  pattern:
    - 'Run ''conda init'' before ''conda activate''|not been properly configured to use ''conda activate'''
  symptoms:
    - "CondaError: Run 'conda init' before 'conda activate'"
  near_misses:
    - 'EnvironmentNameNotFound: Could not find conda environment: shop'
  keywords: [conda activate fails in script]
  root_causes:
    - conda activate is a shell function, which scripts and CI do not load
  fixes:
    - step: Load it, or use conda run -n in place of activating
      command: eval "$(conda shell.bash hook)"
