# Installing Python packages: pip, venv, uv and Poetry. A missing compiler or header is in c.yaml.

- id: starter-python-module-not-found
  title: Python module not found
  category: python
  severity: medium
  general: true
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
  root_causes:
    - The package is installed for another interpreter, or the virtual environment is not active
    - The package has another name than its module, as PyYAML has for yaml
    - Your own package is not on sys.path
  fixes:
    - step: See which interpreter runs, and whether it has the package
      command: python3 -c 'import sys; print(sys.executable)'; python3 -m pip show <package>
    - step: Install it with that interpreter, after checking its name in the project's own documentation
      command: python3 -m pip install <package>
    - step: For your own code, install the project, or run it with python -m from its root
      command: python3 -m pip install -e .

- id: starter-python-removed-module
  title: A module that newer Pythons no longer ship
  category: python
  severity: medium
  several: true
  pattern:
    - 'No module named ''?(distutils|imp|pkg_resources|cgi|imghdr|asyncore|audioop|telnetlib)\b'
    - 'module ''pkgutil'' has no attribute ''ImpImporter'''
    - 'module ''collections'' has no attribute ''(Mutable|Mapping|Callable|Iterable|Sequence)'
  symptoms:
    - "ModuleNotFoundError: No module named 'distutils'"
    - "ModuleNotFoundError: No module named 'pkg_resources'"
    - "ModuleNotFoundError: No module named 'imp'"
    - "AttributeError: module 'pkgutil' has no attribute 'ImpImporter'. Did you mean: 'zipimporter'?"
    - "AttributeError: module 'collections' has no attribute 'MutableMapping'"
  near_misses:
    - "ModuleNotFoundError: No module named 'importlib_metadata'"
  keywords: [distutils removed in python 3.12, old package breaks after python upgrade, pkg_resources missing]
  root_causes:
    - An old package uses something that Python 3.10, 3.12 or 3.13 removed
    - Since Python 3.12 a new virtual environment has no setuptools
  fixes:
    - step: Find the package in the traceback's last frames, and upgrade it
      command: python3 -m pip install --upgrade <package>
    - step: For distutils or pkg_resources, install a setuptools that has them
      command: python3 -m pip install 'setuptools<81'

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
  root_causes:
    - The system's package manager owns this Python (PEP 668)
  fixes:
    - step: Install into a virtual environment
      command: python3 -m venv .venv && .venv/bin/pip install <package>
    - step: For a command-line tool, use pipx or uv tool
      command: pipx install <package>

- id: starter-pip-no-distribution
  title: pip finds no matching version
  category: python
  severity: medium
  several: true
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
  root_causes:
    - That version has no release for this Python, system or processor
    - The name is misspelt, or the package is on a private index
    - The index could not be reached; a warning above then says so
  fixes:
    - step: List the versions that this interpreter can install
      command: python3 -V; python3 -m pip index versions <package>
    - step: Check which index is used
      command: python3 -m pip config list
    - step: Loosen the pin, or use a Python that the package supports

- id: starter-pip-conflict
  title: Python requirements conflict
  category: python
  severity: medium
  several: true
  pattern:
    - 'ResolutionImpossible'
    - 'package versions have conflicting dependencies'
    - 'pip''s dependency resolver does not currently take into account'
    - 'No solution found when resolving'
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
    - step: Read which two requirements clash; for installed packages, ask pip
      command: python3 -m pip check
    - step: Upgrade the package with the older bound, or loosen your own pin

- id: starter-pip-python-version
  title: The package needs another Python version
  category: python
  severity: medium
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
  root_causes:
    - The interpreter is outside requires-python, or the one in .python-version is not installed
  fixes:
    - step: Compare the two versions
      command: python3 -V; grep -i 'python' pyproject.toml
    - step: Make an environment with a Python that fits
      command: uv venv --python <version> <directory>

- id: starter-pip-build-failed
  title: A Python package failed to build from source
  category: python
  severity: medium
  general: true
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
    - step: Read the first error in the build's output, above pip's summary
    - step: Try a version that has a wheel
      command: python3 -m pip install --only-binary <package> --upgrade <package>
    - step: Otherwise install the build tools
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
  root_causes:
    - psycopg2 and mysqlclient compile against the client library, which is not installed
  fixes:
    - step: 'For PostgreSQL, use a prebuilt driver: psycopg2-binary, or psycopg[binary] for version 3'
      command: python3 -m pip install psycopg2-binary
    - step: Or install libpq-dev for PostgreSQL, default-libmysqlclient-dev for MySQL
      command: sudo apt install build-essential python3-dev pkg-config <library>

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
  root_causes:
    - Debian and Ubuntu package venv apart from Python
  fixes:
    - step: Install it, then create the environment again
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
    - step: Lock again with the project's tool (uv, poetry or pipenv), read the diff and commit it
      command: <tool> lock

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
    - step: Upgrade the package that the traceback was importing
      command: python3 -m pip install --upgrade <package>
    - step: If it has no newer release, hold NumPy back
      command: python3 -m pip install 'numpy<2'
