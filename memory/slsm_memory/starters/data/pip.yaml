# Installing Python packages: pip, venv, uv and Poetry. A missing compiler or header is in c.yaml.

- id: starter-python-module-not-found
  title: Python module not found
  category: python
  severity: medium
  general: true
  several: false
  pattern:
    - 'No module named\b'
    - 'ModuleNotFoundError'
    - 'Couldn''t import Django'
  symptoms:
    - "ModuleNotFoundError: No module named 'requests'"
    - 'ImportError: No module named yaml'
    - '/usr/bin/python3: No module named pytest'
    - "E   ModuleNotFoundError: No module named 'app'"
    - "ImportError: Couldn't import Django. Are you sure it's installed and available on your PYTHONPATH environment variable?"
  near_misses:
    - "Error: Cannot find module 'express'"
    - "ImportError: cannot import name 'soft_unicode' from 'markupsafe'"
  keywords: [python package is not installed, python cannot find module, import fails after pip install, virtualenv not activated]
  values:
    - 'No module named ''?(?P<module>[\w.]*\w)'
    - 'No module named ''(?P<mistake>(?P<submodule>(?!google|azure|ruamel|mysql|paho|zope|jaraco|backports)\w+\.[\w.]+))'''
    - 'Couldn''t import (?P<module>Django)'
    - 'No module named ''(?P<namespaced>\w+\.)'
    - 'No module named ''?(?P<tool>setuptools|wheel)\b|/python[\d.]*: No module named (?P<tool_>\w+)'
  root_causes:
    - The package is not installed for this interpreter, or the virtual environment is not active
    - The import is misspelt, or the project's own code is not on sys.path
  fixes:
    - step: The project's virtual environment has it, so activate that
      when: in_venv
      command: . .venv/bin/activate
    - step: The project's virtual environment has it, but lacks the tool that you ran, so another Python's ran. Install the tool there
      when: outsider !declared
      command: python3 -m pip install <outsider> && hash -r
    - step: The project's virtual environment has it, but lacks the tool that you ran, so another Python's ran. Install the list that has the tool
      when: outsider declared
      command: python3 -m pip install -r requirements.txt && hash -r
    - step: 'Install nothing: a file of the project has nearly that name. Correct the import'
      when: typo
      command: grep -rnw --include='*.py' <module> .
    - step: 'Check the spelling before you install anything: a well-known module has nearly that name'
      when: misspelt !typo !found
      command: grep -rnw --include='*.py' <module> .
    - step: The package is there but lacks this part, which is no package of its own. Check the name, and whether this version has it; upgrade or pin to one that does
      when: submodule !local
      command: python3 -m pip show <package>
    - step: It is the project's own code. Check the name, and whether a file of the project hides a package of that name
      when: submodule local
      command: grep -rnF --include='*.py' <module> .
    - step: It is the project's own code. Put its folder on the path, or install the project with pip install -e
      when: root !submodule
      command: export PYTHONPATH="$PWD/<root>"
    - step: It is the project's own code. Put the project on the path, or install it with pip install -e
      when: local !root !submodule
      command: export PYTHONPATH="$PWD"
    - step: The project lists it, so install the project's dependencies
      when: declared !submodule !outsider
      command: python3 -m pip install -r requirements.txt
    - step: The project's dependencies are not installed, and may bring it. Install them
      when: not_set_up !found !typo !submodule !tool
      command: python3 -m pip install -r requirements.txt
    - step: Install its package with the interpreter that runs the code
      when: well_known !found !submodule
      command: python3 -m pip install <package>
    - step: If the project where this ran lists its dependencies, install those instead, which keeps its pins
      when: elsewhere !found !submodule !typo !misspelt
      command: python3 -m pip install -r requirements.txt
    - step: If it is your own or your firm's code, correct the import, PYTHONPATH or the index. If it is installed already, see whether another interpreter runs
      when: '!typo !misspelt !found !submodule !well_known'
      command: python3 -c 'import sys; print(sys.executable, sys.path)'
    - step: Only if its documentation gives this as its public name, install it. Anybody can publish under a private module's name
      when: '!typo !misspelt !found !namespaced !well_known'
      command: python3 -m pip install <package>
    - step: If it is installed already, see whether another interpreter runs, and activate the right environment
      when: well_known !found !submodule
      command: python3 -c 'import sys; print(sys.executable)'

- id: starter-python-removed-module
  title: A module that newer Pythons no longer ship
  category: python
  severity: medium
  several: true
  toolchain: python
  pattern:
    - 'No module named ''?pkg_resources\b'
  cases:
    'No module named ''?(distutils|imp|asyncore|asynchat|smtpd)\b|module ''pkgutil'' has no attribute ''ImpImporter''': {newest: '3.11'}
    'No module named ''?(cgi|cgitb|imghdr|sndhdr|audioop|aifc|telnetlib|nntplib|pipes|crypt|uu|xdrlib|lib2to3)\b': {newest: '3.12'}
  symptoms:
    - "ModuleNotFoundError: No module named 'distutils'"
    - "ModuleNotFoundError: No module named 'pkg_resources'"
    - "ModuleNotFoundError: No module named 'imp'"
    - "AttributeError: module 'pkgutil' has no attribute 'ImpImporter'. Did you mean: 'zipimporter'?"
  near_misses:
    - "ModuleNotFoundError: No module named 'importlib_metadata'"
  keywords: [distutils removed in python 3.12, old package breaks after python upgrade, pkg_resources missing]
  values:
    - 'No module named ''?(?P<setuptools>distutils|pkg_resources)(?!\.msvc)'
    - 'No module named ''?(?P<imp>imp)\b'
  root_causes:
    - An old package uses something that Python 3.12 or 3.13 removed
    - Since Python 3.12 a new virtual environment has no setuptools
  fixes:
    - step: Install a setuptools that still has it
      when: setuptools !building
      command: python3 -m pip install 'setuptools<81'
    - step: Let the build use a setuptools that still has it
      when: setuptools building
      command: python3 -m pip install 'setuptools<81' wheel && export PIP_NO_BUILD_ISOLATION=0
    - step: Upgrade the package that imports it, which is too old for this Python
      when: culprit
      command: python3 -m pip install --upgrade <culprit>
    - step: 'In your own code, use importlib: imp was removed in Python 3.12'
      when: imp
    - step: In your own code, use the replacement that the module's page in the Python manual names
      when: '!imp !setuptools !culprit'

- id: starter-pip-externally-managed
  title: pip refuses to change the system Python
  category: python
  severity: low
  pattern:
    - 'externally.managed.environment'
    - '(environment|interpreter at \S+) is externally managed'
  symptoms:
    - 'error: externally-managed-environment'
    - × This environment is externally managed
    - 'error: The interpreter at /usr is externally managed, and indicates the following:'
  near_misses:
    - 'ERROR: Could not find an activated virtualenv (required).'
  keywords: [pip install blocked by system python, pep 668, break system packages]
  values:
    - '^\$ .*pip3? install (?:--?(?:no-[\w-]+|user|upgrade|U|q) )*(?P<package>[a-z][\w.=\[\]-]*)(?: |$)'
  root_causes:
    - The system's package manager owns this Python (PEP 668)
  fixes:
    - step: Activate the project's virtual environment; then install again, with plain pip
      when: venv
      command: . .venv/bin/activate
    - step: Make a virtual environment and activate it; then install again, with plain pip
      when: '!venv'
      command: python3 -m venv .venv && . .venv/bin/activate
    - step: For a command-line tool, use pipx or uv tool
      when: package
      command: pipx install <package>

- id: starter-pip-no-distribution
  title: pip finds no matching version
  category: python
  severity: medium
  several: true
  toolchain: python
  pattern:
    - 'No matching distribution found for'
    - 'Could not find a version that satisfies the requirement'
    - 'was not found in the package registry'
    - 'Could not find a matching version of package|Unable to find installation candidates for'
    - 'is not a supported wheel on this platform|doesn''t have a source distribution or wheel for the current platform'
  symptoms:
    - 'ERROR: No matching distribution found for torch==1.13.1'
    - 'ERROR: Could not find a version that satisfies the requirement tensorflow (from versions: none)'
    - Because acme-utils was not found in the package registry and you require acme-utils, we can conclude that your requirements are unsatisfiable.
    - Unable to find installation candidates for torch (2.1.0)
    - 'ERROR: lxml-5.2.1-cp311-cp311-win_amd64.whl is not a supported wheel on this platform.'
  near_misses:
    - npm ERR! notarget No matching version found for react@99.0.0.
  keywords: [pip cannot find package version, no wheel for my python version, package not on pypi]
  values:
    - '(?:distribution found for|satisfies the requirement|Because) (?P<package>[a-z][\w.-]*)'
    - '(?P<unreachable>Retrying \(Retry|Could not fetch URL)'
    - '(?P<phantom>pkg.resources==0\.0\.0)'
  root_causes:
    - That version has no release for this Python, system or processor
    - The name is misspelt, or the package is on a private index
    - The index could not be reached; a warning above then says so
  fixes:
    - step: Take that line out of the requirements. Old Debian and Ubuntu made pip freeze print it by mistake
      when: phantom
    - step: The index could not be reached, so the package may well exist. Read the reason in the warnings, and check the index-url, proxy and CA certificate
      when: unreachable
      command: python3 -m pip config list
    - step: List the versions that this interpreter can install
      when: '!unreachable'
      command: python3 -V; python3 -m pip index versions <package>
    - step: If there are none, check the name and which index is used
      when: '!unreachable'
      command: python3 -m pip config list
    - step: An old version often has wheels only for an older Python. Use one that it supports, or loosen the pin to a newer version
      when: '!unreachable'

- id: starter-pip-conflict
  title: Python requirements conflict
  category: python
  severity: medium
  pattern:
    - 'ResolutionImpossible'
    - 'package versions have conflicting dependencies'
    - 'pip''s dependency resolver does not currently take into account'
    - 'No solution found when resolving (\w+ )?dependencies'
    - '(So, because|depends on|requires) .{1,200}version solving failed|SolverProblemError'
    - '\brequires \S+, but you have \S+ \S+ which is incompatible'
  symptoms:
    - 'ERROR: ResolutionImpossible: for help visit https://pip.pypa.io/en/latest/topics/dependency-resolution/'
    - 'ERROR: Cannot install -r requirements.txt (line 3) and urllib3==2.2.1 because these package versions have conflicting dependencies.'
    - botocore 1.29.0 requires urllib3<1.27,>=1.25.4, but you have urllib3 2.2.1 which is incompatible.
    - '× No solution found when resolving dependencies:'
    - So, because shop depends on both httpx (^0.27) and respx (0.19.0), version solving failed.
  near_misses:
    - npm ERR! ERESOLVE unable to resolve dependency tree
  keywords: [pip dependency conflict, poetry cannot resolve versions, uv requirements unsatisfiable]
  root_causes:
    - Two requirements need versions of one package that do not overlap
  fixes:
    - step: Read which two requirements clash, under "The conflict is caused by" or after "Because"
    - step: Loosen your own pin, or upgrade the package with the older bound
    - step: If they are installed already, list what clashes
      command: python3 -m pip check

- id: starter-pip-python-version
  title: The package needs another Python version
  category: python
  severity: medium
  toolchain: python
  pattern:
    - 'requires a different Python'
    - 'Python version \S+ is not supported by the project|Current Python version \S+ is not allowed by the project'
    - 'incompatible with the project''s Python requirement'
    - 'No interpreter found for Python|pyenv: version \S+ is not installed'
  symptoms:
    - "ERROR: Package 'shop' requires a different Python: 3.8.10 not in '>=3.11'"
    - The currently activated Python version 3.9.6 is not supported by the project (^3.11).
    - 'error: No interpreter found for Python >=3.13 in managed installations or search path'
    - "pyenv: version `3.12.1' is not installed (set by /srv/app/.python-version)"
  near_misses:
    - 'error shop@1.0.0: The engine "node" is incompatible with this module.'
  keywords: [wrong python version, python is too old for the project, requires-python not met]
  values:
    - 'pyenv: version `(?P<pyenv>[\d.]+)'''
    - '(?:not in ''|project \(|requirement: `|found for Python )(?P<wanted>[<>=!^~\d][<>=!^~\d.,* ]*)'
  root_causes:
    - The interpreter is outside requires-python, or the one in .python-version is not installed
  fixes:
    - step: Install that version
      when: pyenv
      command: pyenv install <pyenv>
    - step: See which version runs, and use a Python within the range that is named
      when: '!pyenv'
      command: python3 -V

- id: starter-pip-build-failed
  title: A Python package failed to build from source
  category: python
  severity: medium
  general: true
  toolchain: python
  pattern:
    - 'Failed building wheel for|Could not build wheels for|Failed to build installable wheels'
    - 'subprocess-exited-with-error|metadata-generation-failed|legacy-install-failure'
    - '(Getting requirements to build wheel|setup\.py egg_info) did not run successfully'
    - 'The build backend returned an error|not supporting PEP 517 builds'
  symptoms:
    - 'ERROR: Failed building wheel for lxml'
    - 'ERROR: Could not build wheels for numpy, which is required to install pyproject.toml-based projects'
    - 'error: subprocess-exited-with-error'
    - 'error: metadata-generation-failed'
    - × Getting requirements to build wheel did not run successfully.
  near_misses:
    - "Building wheel for lxml (pyproject.toml): finished with status 'done'"
  keywords: [pip install fails to compile, cannot build wheel, pip builds from source]
  root_causes:
    - The pinned version has no wheel for this Python, and building needs a compiler and headers
  fixes:
    - step: Read the first error in the build's output, above pip's summary. An old release often builds only on an older Python
    - step: Try a newer version, which has a wheel for this Python
      command: 'python3 -m pip install --upgrade <culprit>'
    - step: If the error is of a missing compiler or header, install the build tools
      command: sudo apt install build-essential python3-dev pkg-config

- id: starter-pip-database-driver
  title: A database driver needs its client library
  category: python
  severity: medium
  several: true
  pattern:
    - 'pg_config executable not found'
    - '(mysql|mariadb)_config:? not found|Can not find valid pkg-config name'
    - 'no pq wrapper available'
  symptoms:
    - 'Error: pg_config executable not found.'
    - 'OSError: mysql_config not found'
    - 'Exception: Can not find valid pkg-config name.'
    - 'ImportError: no pq wrapper available.'
  near_misses:
    - "ModuleNotFoundError: No module named 'psycopg2'"
  keywords: [psycopg2 will not install, mysqlclient build fails, libpq is missing]
  values:
    - '(?P<mysql>mysql|mariadb|valid pkg-config name)'
    - '(?P<psycopg3>no pq wrapper)'
  root_causes:
    - psycopg2 and mysqlclient compile against the client library, which is not installed
  fixes:
    - step: Install PostgreSQL's client library, which is libpq-dev on Debian
      when: '!mysql !psycopg3'
      command: sudo apt install build-essential python3-dev libpq-dev
    - step: Or require the prebuilt driver, psycopg2-binary, in place of psycopg2
      when: '!mysql !psycopg3'
      command: python3 -m pip install psycopg2-binary
    - step: Install the driver with its own client library
      when: psycopg3
      command: python3 -m pip install 'psycopg[binary]'
    - step: Install the client library
      when: mysql
      command: sudo apt install build-essential python3-dev pkg-config default-libmysqlclient-dev

- id: starter-python-venv-missing
  title: Python cannot create a virtual environment
  category: python
  severity: low
  pattern:
    - 'ensurepip is not available'
    - 'install the python3[\d.]*-venv package'
    - '''ensurepip'', .{0,60}returned non-zero exit status'
  symptoms:
    - The virtual environment was not created successfully because ensurepip is not available.
    - On Debian/Ubuntu systems, you need to install the python3-venv package using the following command.
    - "Error: Command '['/srv/.venv/bin/python3', '-m', 'ensurepip', '--upgrade', '--default-pip']' returned non-zero exit status 1."
  near_misses:
    - 'error: externally-managed-environment'
  keywords: [python -m venv fails, cannot create virtualenv on ubuntu, ensurepip missing]
  values:
    - 'apt(?:-get)? install python(?P<version>3\.\d+)-venv'
  root_causes:
    - Debian and Ubuntu package venv apart from Python
  fixes:
    - step: Install it, then create the environment again
      when: version
      command: sudo apt install python<version>-venv
    - step: Install it, then create the environment again
      when: '!version'
      command: sudo apt install python3-venv

- id: starter-python-lock-stale
  title: The Python lock file is out of date
  category: python
  severity: low
  pattern:
    - 'pyproject\.toml changed significantly since poetry\.lock|poetry\.lock is not (consistent|up to date) with'
    - 'lockfile at .uv\.lock. needs to be updated'
    - 'Pipfile\.lock \S+ (is )?out of date'
  symptoms:
    - pyproject.toml changed significantly since poetry.lock was last generated. Run `poetry lock` to fix the lock file.
    - 'error: The lockfile at `uv.lock` needs to be updated, but `--locked` was provided. To update the lockfile, run `uv lock`.'
    - 'Your Pipfile.lock (3c1f2a) is out of date. Expected: (9be0d4).'
  near_misses:
    - error Your lockfile needs to be updated, but yarn was run with `--frozen-lockfile`.
  keywords: [poetry lock out of sync, uv lock is stale, lock file does not match pyproject]
  root_causes:
    - The dependencies were edited or merged without locking again
  fixes:
    - step: Lock again, read the diff and commit it
      when: uv
      command: uv lock
    - step: Lock again, read the diff and commit it; before Poetry 2, add --no-update
      when: poetry
      command: poetry lock
    - step: Lock again, read the diff and commit it
      when: pipenv
      command: pipenv lock
    - step: Lock again with uv lock, poetry lock or pipenv lock, read the diff and commit it
      when: '!uv !poetry !pipenv'

- id: starter-pip-hash-mismatch
  title: A Python package does not match its hash
  category: python
  severity: medium
  pattern:
    - 'DO NOT MATCH THE HASHES'
    - 'Hashes are required in --require-hashes mode|In --require-hashes mode, all requirements must'
    - 'Hash mismatch for `'
  symptoms:
    - 'ERROR: THESE PACKAGES DO NOT MATCH THE HASHES FROM THE REQUIREMENTS FILE.'
    - 'ERROR: In --require-hashes mode, all requirements must have their versions pinned with ==.'
    - Hash mismatch for `requests==2.32.3`
  near_misses:
    - 'E: Failed to fetch http://deb.debian.org/debian/dists/stable/main/Packages.xz  Hash Sum mismatch'
  keywords: [pip hash check fails, requirements hashes do not match]
  root_causes:
    - The download was cut short, or the file lacks the hash of this platform's wheel
    - The index serves another file than the one that was locked
  fixes:
    - step: Download again without the cache
      command: python3 -m pip install --no-cache-dir -r requirements.txt
    - step: If it still differs, compare the hash with the publisher's before you regenerate the file

- id: starter-python-numpy-abi
  title: A package was built for another NumPy
  category: python
  severity: medium
  toolchain: python
  pattern:
    - 'numpy\.\w+ size changed, may indicate binary incompatibility'
    - 'compiled using NumPy 1\.x cannot be run in'
    - 'numpy\._?core\.multiarray failed to import|_ARRAY_API not found'
  symptoms:
    - 'ValueError: numpy.dtype size changed, may indicate binary incompatibility. Expected 96 from C header, got 88 from PyObject'
    - A module that was compiled using NumPy 1.x cannot be run in NumPy 2.0.1 as it may crash.
    - 'ImportError: numpy.core.multiarray failed to import'
  near_misses:
    - "ModuleNotFoundError: No module named 'numpy'"
  keywords: [numpy 2 breaks pandas, numpy binary incompatibility]
  root_causes:
    - NumPy was upgraded, and a compiled package such as pandas or OpenCV was not
  fixes:
    - step: The environment has drifted from the project's pins, so install those again
      when: drifted
      command: python3 -m pip install -r requirements.txt
    - step: Hold NumPy back
      command: python3 -m pip install 'numpy<2'
    - step: Or upgrade the package that the traceback was importing
      command: python3 -m pip install --upgrade <culprit>

- id: starter-pip-missing
  title: This Python has no pip
  category: python
  severity: low
  pattern:
    - 'No module named ''?pip\b|\bpip3?: (command )?not found|command not found: pip3?\b|/bin/pip3?: No such file'
  symptoms:
    - '/srv/app/.venv/bin/python: No module named pip'
    - 'bash: pip: command not found'
  near_misses:
    - "ModuleNotFoundError: No module named 'pipx'"
  keywords: [pip is not installed, virtual environment without pip]
  values:
    - '(?P<system>^/usr/bin/python[\d.]*: No module)'
  root_causes:
    - The environment was made by uv or with --without-pip, or the system packages pip separately
  fixes:
    - step: uv made this environment, so put uv before your pip commands
      when: uv_pip
      command: uv pip list
    - step: This is a uv project, so use uv add, or put uv before your pip commands
      when: uv
      command: uv pip list
    - step: Install pip from Python's own copy, and run it as python -m pip
      when: '!system'
      command: python3 -m ensurepip --upgrade
    - step: Debian and Ubuntu switch ensurepip off for the system's Python, so install their package
      when: system
      command: sudo apt install python3-pip

- id: starter-python-command
  title: There is python3, but no python
  category: python
  severity: low
  pattern:
    - '\bpython: (command )?not found|command not found: python$|env: .?python.?: No such file|Command ''python'' not found'
  symptoms:
    - 'bash: python: command not found'
    - "/usr/bin/env: 'python': No such file or directory"
  near_misses:
    - 'bash: python3.13: command not found'
  keywords: [python command not found]
  root_causes:
    - Many systems have only python3 on the PATH; a virtual environment has both names
  fixes:
    - step: Activate the project's environment, or run python3 instead
      when: venv
      command: . .venv/bin/activate
    - step: Run python3 instead, or make an environment, which has both names
      when: '!venv'
      command: python3 -m venv .venv && . .venv/bin/activate

- id: starter-python-venv-broken
  title: The virtual environment was moved, or its Python is gone
  category: python
  severity: low
  pattern:
    - 'venv/bin/\S+: (\S+: )?(bad interpreter|cannot execute: required file not found)|venv/bin/python[\d.]*: bad interpreter'
  symptoms:
    - 'bash: .venv/bin/pip: cannot execute: required file not found'
    - 'bash: /srv/app/.venv/bin/pytest: /old/app/.venv/bin/python3: bad interpreter: No such file or directory'
  near_misses:
    - '/srv/app/.venv/bin/python: No module named pip'
  keywords: [virtualenv broken after moving the project]
  values:
    - '(?:^|sh: (?:line \d+: )?)(?P<path>[^:\n]*?venv)/bin/'
  root_causes:
    - Its scripts hold the full path of the place where it was made
  fixes:
    - step: Set it aside, make a new one and install the dependencies again
      when: manifest
      command: mv <path> <path>.old && python3 -m venv <path> && . <path>/bin/activate && python3 -m pip install -r requirements.txt
    - step: Set it aside and make a new one; then install its packages again
      when: '!manifest'
      command: mv <path> <path>.old && python3 -m venv <path>

- id: starter-python-built-without
  title: Python lacks one of its optional parts
  category: python
  severity: medium
  several: true
  pattern:
    - 'No module named ''_?(tkinter|_ssl|_sqlite3|_bz2|_lzma|_ctypes|_curses)''|ssl module (in Python )?is not available'
  symptoms:
    - "ModuleNotFoundError: No module named '_sqlite3'"
    - "ModuleNotFoundError: No module named 'tkinter'"
  near_misses:
    - "ModuleNotFoundError: No module named 'sqlite_utils'"
  keywords: [python built without ssl, tkinter missing]
  values:
    - '(?P<tk>tkinter)'
  root_causes:
    - It was compiled without that library's headers, or the system packages the part separately. pip cannot supply it
  fixes:
    - step: For the system's Python, install Tk
      when: tk
      command: sudo apt install python3-tk
    - step: For a Python from pyenv or from source, install the headers, and build it again
      command: sudo apt install libssl-dev libsqlite3-dev libbz2-dev liblzma-dev libffi-dev libncurses-dev tk-dev

- id: starter-pip-no-project
  title: There is no Python project or requirements file here
  category: python
  severity: low
  several: true
  pattern:
    - '[Nn]either ''setup\.py'' nor ''pyproject\.toml'' found|Could not open requirements file|No .pyproject\.toml. found in current directory|could not find a pyproject\.toml file|does not appear to be a Python project'
  symptoms:
    - "ERROR: Could not open requirements file: [Errno 2] No such file or directory: 'requirements.txt'"
    - 'error: No `pyproject.toml` found in current directory or any parent directory'
    - Poetry could not find a pyproject.toml file in /srv or its parents
  near_misses:
    - 'ERROR: No matching distribution found for requirements'
  keywords: [pyproject.toml not found, requirements.txt not found]
  root_causes:
    - The command ran in the wrong directory, or the project lists its dependencies in the other kind of file
  fixes:
    - step: Find the project's files, and run the command in their folder
      command: find . -maxdepth 3 \( -name pyproject.toml -o -name 'requirements*.txt' -o -name setup.py \) -not -path '*venv/*'

- id: starter-python-package-layout
  title: The build cannot tell which folders are the package
  category: python
  severity: low
  several: true
  pattern:
    - 'Multiple top-level (packages|modules) discovered|Unable to determine which files to ship|No file/folder found for package|Expected a Python module at'
  symptoms:
    - "error: Multiple top-level packages discovered in a flat-layout: ['app', 'data']."
    - 'ValueError: Unable to determine which files to ship inside the wheel using the following heuristics'
    - 'Error: The current project could not be installed: No file/folder found for package shop'
  near_misses:
    - 'ERROR: No matching distribution found for shop'
  keywords: [setuptools package discovery fails, hatch cannot find package]
  values:
    - '(?P<hatch>which files to ship)|(?P<by_poetry>No file/folder found)|(?P<by_uv>Expected a Python module)'
  root_causes:
    - No folder has the project's name, or several folders look like packages
  fixes:
    - step: In pyproject.toml, name the package with include under [tool.setuptools.packages.find], list py-modules, or move to a src layout
      when: '!hatch !by_poetry !by_uv'
    - step: In pyproject.toml, set packages = ["your_package"] under [tool.hatch.build.targets.wheel]
      when: hatch
    - step: In pyproject.toml, list packages under [tool.poetry], or set package-mode = false there for an application
      when: by_poetry
    - step: In pyproject.toml, set module-name and module-root under [tool.uv.build-backend]
      when: by_uv

- id: starter-uv-no-environment
  title: uv has no virtual environment to install into
  category: python
  severity: low
  pattern:
    - 'No virtual environment found|Could not find an activated virtualenv'
  symptoms:
    - 'error: No virtual environment found; run `uv venv` to create an environment, or pass `--system` to install into a non-virtual environment'
  near_misses:
    - 'error: externally-managed-environment'
  keywords: [uv pip needs a virtual environment]
  values:
    - '(?P<by_pip>activated virtualenv)'
  root_causes:
    - The tool does not install into the system's Python unless it is told to
  fixes:
    - step: Create one here; in a container, pass --system instead
      when: '!by_pip'
      command: uv venv
    - step: Create one and activate it
      when: by_pip
      command: python3 -m venv .venv && . .venv/bin/activate

- id: starter-poetry-plugin
  title: Poetry 2 no longer has that command
  category: python
  severity: low
  several: true
  pattern:
    - 'The (requested )?command "?(shell|export)"? does not exist|the shell command is not installed by default'
  symptoms:
    - The requested command export does not exist.
    - Since Poetry (2.0.0), the shell command is not installed by default.
  near_misses:
    - 'bash: poetry: command not found'
  keywords: [poetry shell missing, poetry export missing]
  values:
    - 'command "?(?P<export>export)'
  root_causes:
    - shell and export have moved to plugins
  fixes:
    - step: In place of poetry shell, activate the environment
      when: '!export'
      command: eval "$(poetry env activate)"
    - step: Add the plugin
      when: export
      command: poetry self add poetry-plugin-export
