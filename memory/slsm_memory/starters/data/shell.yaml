# The shell, files and configuration formats.

- id: starter-command-not-found
  title: Command not found
  category: shell
  severity: medium
  general: true
  pattern:
    - 'command not found|\bsh: (\d+: )?\S+: not found|Command ''[^'']+'' not found'
    - 'is not recognized as (an internal or external command|the name of a cmdlet)'
    - 'executable file not found in .PATH|\bspawn \S+ ENOENT|env: \S+: No such file or directory'
    - 'exit(ed)?( with)? (code|status):? 127\b'
  symptoms:
    - 'bash: jq: command not found'
    - 'zsh: command not found: python'
    - '/bin/sh: 1: vite: not found'
    - "'npm' is not recognized as an internal or external command,"
    - 'exec: "git": executable file not found in $PATH'
    - 'Error: spawn ffmpeg ENOENT'
    - "/usr/bin/env: 'python': No such file or directory"
  near_misses:
    - 'bash: ./deploy.sh: Permission denied'
  keywords: [program is not installed, not on path, shell cannot find command]
  root_causes:
    - It is not installed, or has another name, such as python3
    - Its directory is not on PATH; cron, sudo and services have a shorter one
  fixes:
    - step: See whether the shell can find it
      command: command -v <name>; echo "$PATH"
    - step: For a project's own tool, install the dependencies and use npx or the virtual environment

- id: starter-shell-not-executable
  title: The script is not executable
  category: shell
  severity: low
  pattern:
    - '\b(ba|z|da)?sh: (line \d+: |\d+: )?\.{1,2}/\S+: Permission denied|zsh: permission denied: \.'
    - '(^|\s)\./(gradlew|mvnw|\S+\.sh): Permission denied|exit(ed)?( with)? (code|status):? 126\b'
  symptoms:
    - 'bash: ./deploy.sh: Permission denied'
    - '/bin/sh: 1: ./gradlew: Permission denied'
    - 'zsh: permission denied: ./run.sh'
  near_misses:
    - 'bash: /etc/hosts: Permission denied'
  keywords: [cannot run script, missing execute bit, chmod script]
  root_causes:
    - The execute bit is not set or not committed, or the file system is mounted noexec
  fixes:
    - step: Look at its mode
      command: ls -l <file>
    - step: Set the bit, and commit the change
      command: chmod +x <file>

- id: starter-file-permission
  title: No permission for a file
  category: shell
  severity: medium
  general: true
  pattern:
    - '\[Errno 13\] Permission denied|EACCES: permission denied|Permission denied \(os error 13\)|java\.nio\.file\.AccessDeniedException'
    - '(cannot (create|open|touch|remove|access|stat)|\b(open|mkdir) /|sh: /).{1,200}: Permission denied'
  symptoms:
    - "PermissionError: [Errno 13] Permission denied: '/var/log/app.log'"
    - "Error: EACCES: permission denied, open '/app/data/cache.json'"
    - "mkdir: cannot create directory '/data': Permission denied"
    - 'open /etc/app/config.yaml: permission denied'
  near_misses:
    - 'git@github.com: Permission denied (publickey).'
  keywords: [cannot write file, file owned by root, volume permission denied]
  root_causes:
    - The file or a directory above it belongs to another user, often root after sudo or a container run
  fixes:
    - step: Compare who you are with the owner of each part of the path
      command: id; namei -l <path>
    - step: Write somewhere that the user owns, or change the owner of that one path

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
  symptoms:
    - 'bash: ./run.sh: /bin/bash^M: bad interpreter: No such file or directory'
    - './run.sh: line 2: $''\r'': command not found'
    - '/usr/bin/env: ''bash\r'': No such file or directory'
  near_misses:
    - 'bash: ./run.sh: /usr/bin/python: bad interpreter: No such file or directory'
  keywords: [crlf in shell script, carriage return breaks script]
  root_causes:
    - An editor or git's autocrlf wrote CRLF
  fixes:
    - step: Confirm it
      command: file <script>
    - step: Convert it, and add "*.sh text eol=lf" to .gitattributes
      command: dos2unix <script>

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
  root_causes:
    - A quote, block or here-document is not closed, or a special character is not quoted
  fixes:
    - step: Find the place without running the script
      command: shellcheck <script>

- id: starter-shell-argument-list
  title: Argument list too long
  category: shell
  severity: low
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
      command: find <directory> -name '<glob>' -exec <command> {} +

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
  title: The text is not JSON
  category: data
  severity: medium
  several: true
  plain_bug: true
  pattern:
    - 'JSONDecodeError|Expecting value: line \d+ column|JsonParseException|JSON\.parse: unexpected'
    - 'is not valid JSON|in JSON at position|Unexpected end of JSON input|looking for beginning of (value|object key)'
  symptoms:
    - 'json.decoder.JSONDecodeError: Expecting value: line 1 column 1 (char 0)'
    - 'SyntaxError: Unexpected token ''<'', "<!DOCTYPE "... is not valid JSON'
    - 'SyntaxError: Unexpected end of JSON input'
    - invalid character '<' looking for beginning of value
  near_misses:
    - 'TypeError: Object of type datetime is not JSON serializable'
  keywords: [json parse error, api returned html instead of json, empty response body]
  root_causes:
    - At the first character, the body is empty or is an HTML error page
    - Further in, there is a trailing comma, a comment or a cut-off end
  fixes:
    - step: For a response, look at the status and the raw body
      command: curl -si <url> | head -20
    - step: For a file, find the place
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
  symptoms:
    - 'error: Environment variable not found: DATABASE_URL.'
    - WARN[0000] The "DB_PASSWORD" variable is not set. Defaulting to a blank string.
    - './deploy.sh: line 8: REGION: unbound variable'
  near_misses:
    - "NameError: name 'region' is not defined"
  keywords: [env var missing, dotenv file not loaded]
  root_causes:
    - It is not exported, or the .env file is missing or not loaded by this process
  fixes:
    - step: Check it without printing its value
      command: printenv <NAME> >/dev/null && echo set || echo unset
    - step: 'Set it where the process starts: .env, the unit, the Compose file or CI'
