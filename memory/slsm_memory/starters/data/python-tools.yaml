# pytest, Django, Flask, SQLAlchemy, Alembic and Pydantic.

- id: starter-pytest-fixture
  title: pytest fixture not found
  category: python
  severity: low
  several: true
  pattern:
    - 'fixture ''[^'']+'' not found'
  symptoms:
    - E       fixture 'mocker' not found
    - fixture 'db_session' not found
  near_misses:
    - "CommandError: No fixture named 'users' found."
  keywords: [pytest cannot find fixture, conftest is not loaded]
  values:
    - 'fixture ''(?P<mistake>(?P<pytest_feature>\w+))'' not found'
  root_causes:
    - Its plugin is not installed, as pytest-mock for mocker
    - Its conftest.py is not in or above the test's directory
  fixes:
    - step: The project lists the plugin that provides it, so install the project's dependencies
      when: declared
      command: python3 -m pip install -r requirements.txt
    - step: Install the plugin that provides it
      when: package !declared
      command: python3 -m pip install <package>
    - step: List the fixtures that the tests can see
      when: '!package'
      command: python3 -m pytest --fixtures -q
    - step: Correct the name, move the fixture to a conftest.py higher up, or install its plugin
      when: '!package'

- id: starter-pytest-plugin
  title: A pytest plugin is missing
  category: python
  severity: low
  several: true
  pattern:
    - '(pytest|py\.test|__main__\.py): error: unrecognized arguments'
    - 'async def functions are not natively supported'
    - 'Unknown pytest\.mark\.|Unknown config option: asyncio_mode'
  symptoms:
    - 'pytest: error: unrecognized arguments: --cov=app --cov-report=xml'
    - 'Failed: async def functions are not natively supported.'
    - 'PytestUnknownMarkWarning: Unknown pytest.mark.asyncio - is this a typo?'
  near_misses:
    - 'manage.py: error: unrecognized arguments: --fast'
  keywords: [pytest does not know --cov, async tests are skipped, pytest-asyncio missing]
  values:
    - 'unrecognized arguments: --?(?P<pytest_feature>[a-z]+(?:-db)?)|(?:pytest\.mark\.|config option: )(?P<pytest_feature_>\w+)'
    - '(?P<coroutine>(?P<pytest_feature>async) def functions)'
  root_causes:
    - 'The plugin is not in this environment: pytest-cov for --cov, pytest-xdist for -n, pytest-asyncio for async tests'
    - An async test is not marked, or a mark of your own is not registered
  fixes:
    - step: The project lists the plugin, so install the project's dependencies
      when: declared
      command: python3 -m pip install -r requirements.txt
    - step: Install the plugin
      when: package !declared
      command: python3 -m pip install <package>
    - step: List the installed plugins, and install the one that is missing
      when: '!package'
      command: python3 -m pip list | grep -i pytest
    - step: Mark the tests with pytest.mark.asyncio, or run them all that way; asyncio_mode = "auto" in pytest's configuration makes it last
      when: coroutine
      command: export PYTEST_ADDOPTS=--asyncio-mode=auto

- id: starter-pytest-import-mismatch
  title: Two test files have one module name
  category: python
  severity: low
  pattern:
    - 'import file mismatch|ImportPathMismatchError'
    - 'use a unique basename for your test file'
  symptoms:
    - "import file mismatch: imported module 'test_api' has this __file__ attribute:"
    - "_pytest.pathlib.ImportPathMismatchError: ('conftest', '/app/tests/conftest.py', PosixPath('/src/tests/conftest.py'))"
  near_misses:
    - ImportError while importing test module '/app/tests/test_api.py'.
  keywords: [pytest duplicate test file names, pytest stale pycache]
  root_causes:
    - Two directories without __init__.py hold test files of one name
    - __pycache__ was written under another path, as in a container
  fixes:
    - step: Import tests by path, and keep the option in addopts; or add __init__.py to each test directory
      command: export PYTEST_ADDOPTS=--import-mode=importlib

- id: starter-django-settings
  title: Django is used before it is set up
  category: python
  severity: medium
  pattern:
    - 'but settings are not configured|must either define the environment variable DJANGO_SETTINGS_MODULE'
    - 'AppRegistryNotReady|Apps aren''t loaded yet'
  symptoms:
    - 'django.core.exceptions.ImproperlyConfigured: Requested setting INSTALLED_APPS, but settings are not configured.'
    - "django.core.exceptions.AppRegistryNotReady: Apps aren't loaded yet."
  near_misses:
    - 'django.core.exceptions.ImproperlyConfigured: The SECRET_KEY setting must not be empty.'
  keywords: [django settings module not set, import django models in a script]
  root_causes:
    - A script or test imports models without DJANGO_SETTINGS_MODULE, or before django.setup()
  fixes:
    - step: Name the settings module
      command: export DJANGO_SETTINGS_MODULE=<settings_module>
    - step: In a script, call django.setup() before importing models; under pytest, use pytest-django

- id: starter-django-migration-conflict
  title: Django migrations conflict
  category: python
  severity: medium
  pattern:
    - 'Conflicting migrations detected|multiple leaf nodes in the migration graph'
    - 'InconsistentMigrationHistory|is applied before its dependency'
    - 'dependencies reference nonexistent parent node'
  symptoms:
    - 'CommandError: Conflicting migrations detected; multiple leaf nodes in the migration graph: (0007_a, 0007_b in shop).'
    - "django.db.migrations.exceptions.InconsistentMigrationHistory: Migration admin.0001_initial is applied before its dependency users.0001_initial on database 'default'."
    - "NodeNotFoundError: Migration shop.0005_price dependencies reference nonexistent parent node ('shop', '0004_sku')"
  near_misses:
    - No migrations to apply.
  keywords: [django migrations clash after merge, django migration history is inconsistent]
  root_causes:
    - Two branches each added a migration, or an applied one was renamed or removed
  fixes:
    - step: Compare the files with what is applied
      command: python3 manage.py showmigrations --plan
    - step: For two leaf nodes, add a merge migration; a missing one must be restored from git
      command: python3 manage.py makemigrations --merge --noinput

- id: starter-template-not-found
  title: Django or Jinja template not found
  category: python
  severity: low
  several: true
  plain_bug: true
  pattern:
    - 'TemplateDoesNotExist|TemplateNotFound\b'
  symptoms:
    - 'django.template.exceptions.TemplateDoesNotExist: shop/index.html'
    - 'jinja2.exceptions.TemplateNotFound: index.html'
  near_misses:
    - "jinja2.exceptions.UndefinedError: 'user' is undefined"
  keywords: [flask cannot find template, django template missing]
  values:
    - '(?:TemplateDoesNotExist|TemplateNotFound): (?:\S*/)?(?P<file>\S+)'
  root_causes:
    - The file is outside the template directories, or its app is not in INSTALLED_APPS
    - The templates were left out of the package or image
  fixes:
    - step: Find the file, and compare its path below templates/ with the name in the error
      command: find . -path '*templates/*' -name <file>

- id: starter-django-reverse
  title: No route has that name or arguments
  category: python
  severity: low
  several: true
  plain_bug: true
  pattern:
    - 'NoReverseMatch|Reverse for ''[^'']*'' .{0,120}not found'
    - 'Could not build url for endpoint'
  symptoms:
    - "django.urls.exceptions.NoReverseMatch: Reverse for 'detail' with arguments '('',)' not found. 1 pattern(s) tried"
    - "werkzeug.routing.exceptions.BuildError: Could not build url for endpoint 'login'. Did you mean 'auth.login' instead?"
  near_misses:
    - 'Not Found: /favicon.ico'
  keywords: [django url reverse fails, flask url_for fails]
  root_causes:
    - The name lacks its namespace or blueprint, or an argument is empty
  fixes:
    - step: Compare the name and arguments with urls.py, or with the output of flask routes

- id: starter-flask-context
  title: Flask code runs outside its context
  category: python
  severity: low
  in_code: true
  pattern:
    - 'Working outside of (application|request) context'
  symptoms:
    - 'RuntimeError: Working outside of application context.'
    - 'RuntimeError: Working outside of request context.'
  near_misses:
    - "AppRegistryNotReady: Apps aren't loaded yet."
  keywords: [flask app context missing, flask request used in a thread]
  root_causes:
    - current_app, db or request is used at import time, in a script or in a thread
  fixes:
    - step: Wrap the code in "with app.app_context()", and pass request values to threads as arguments

- id: starter-alembic-revision
  title: Alembic revisions do not line up
  category: python
  severity: medium
  several: true
  pattern:
    - 'Can''t locate revision identified by'
    - 'Multiple head revisions are present'
    - 'Target database is not up to date'
  symptoms:
    - "alembic.util.exc.CommandError: Can't locate revision identified by '3f2a9c1b7d10'"
    - "FAILED: Multiple head revisions are present for given argument 'head'"
    - 'ERROR [flask_migrate] Error: Target database is not up to date.'
  near_misses:
    - INFO  [alembic.runtime.migration] Running upgrade 1a2b -> 3c4d, add price
  keywords: [alembic multiple heads, alembic revision missing]
  values:
    - '(?P<heads>Multiple head)|identified by ''(?P<revision>\w+)''|(?P<behind>not up to date)'
  root_causes:
    - The database was migrated on another branch, or two branches each added a revision
  fixes:
    - step: Compare the database with the files; alembic upgrade head applies what is pending
      command: alembic heads; alembic current
    - step: For two heads, merge them
      when: '!revision !behind'
      command: alembic merge heads -m 'Merge heads'
    - step: Find the branch that has the revision, and restore its file or downgrade from there
      when: revision
      command: git log --all --oneline -S <revision>
    - step: Apply what is pending, after reading it
      when: '!revision'
      command: alembic upgrade head

- id: starter-sqlalchemy-lazy-load
  title: SQLAlchemy cannot load an attribute lazily
  category: python
  severity: medium
  in_code: true
  pattern:
    - 'DetachedInstanceError|is not bound to a Session'
    - 'MissingGreenlet|greenlet_spawn has not been called'
  symptoms:
    - "sqlalchemy.orm.exc.DetachedInstanceError: Parent instance <User at 0x7f3a> is not bound to a Session; lazy load operation of attribute 'orders' cannot proceed"
    - "sqlalchemy.exc.MissingGreenlet: greenlet_spawn has not been called; can't call await_only() here."
  near_misses:
    - 'sqlalchemy.exc.NoResultFound: No row was found when one was required'
  keywords: [sqlalchemy object used after session closed, async sqlalchemy lazy loading]
  root_causes:
    - An unloaded or expired attribute is read after the session closed, or in async code
  fixes:
    - step: Load the relationship in the query with selectinload()
    - step: If the object is used after a commit, create the session with expire_on_commit=False

- id: starter-pydantic-validation
  title: Pydantic rejected the data
  category: python
  severity: medium
  several: true
  plain_bug: true
  pattern:
    - '\b\d+ validation errors? for \w'
    - 'pydantic[\w.]*\.ValidationError'
    - 'Field required \[type=missing'
  symptoms:
    - 'pydantic_core._pydantic_core.ValidationError: 2 validation errors for Settings'
    - 'pydantic.error_wrappers.ValidationError: 1 validation error for User'
    - Field required [type=missing, input_value={}, input_type=dict]
  near_misses:
    - "django.core.exceptions.ValidationError: ['Enter a valid email address.']"
  keywords: [pydantic field required, pydantic settings missing variable]
  root_causes:
    - A field is missing or has another type; for a settings class, a variable is not set
    - In Pydantic 2 an Optional field without a default is required
  fixes:
    - step: Supply each field that is listed, from the environment for a settings class, or give it a default

- id: starter-python-app-not-found
  title: The server cannot find the application
  category: python
  severity: low
  in_code: true
  pattern:
    - 'Error loading ASGI app|Could not locate (a )?Flask application|Failed to find (attribute ''\w+''|Flask application or factory) in'
  symptoms:
    - 'ERROR:    Error loading ASGI app. Could not import module "main".'
    - "Error: Could not locate a Flask application. Use the 'flask --app' option, 'FLASK_APP' environment variable, or a 'wsgi.py' or 'app.py' file in the current directory."
  near_misses:
    - "ModuleNotFoundError: No module named 'main'"
  keywords: [uvicorn cannot import app, flask app not found]
  values:
    - '(?P<flask>(?P<sign>Flask) application)'
  root_causes:
    - The server wants module:variable, with the module's dotted path from the current directory
  fixes:
    - step: Name its module in FLASK_APP, or pass --app
      when: flask app_module
      command: export FLASK_APP=<app_module>
    - step: Find where the application is made
      when: '!app_module'
      command: grep -rnE --include='*.py' --exclude-dir='*venv' '= *(FastAPI|Flask|Starlette)\(|def create_app' .
    - step: Name it as package.module:variable, from the directory above the package
      when: '!flask'
    - step: Name its module in FLASK_APP, or pass --app
      when: flask !app_module
      command: export FLASK_APP=<app_module>

- id: starter-pydantic-settings
  title: BaseSettings has left Pydantic
  category: python
  severity: low
  pattern:
    - 'BaseSettings. has been moved to the .pydantic-settings'
  symptoms:
    - 'pydantic.errors.PydanticImportError: `BaseSettings` has been moved to the `pydantic-settings` package.'
  near_misses:
    - 'pydantic_core._pydantic_core.ValidationError: 2 validation errors for Settings'
  keywords: [pydantic 2 basesettings moved]
  root_causes:
    - The code was written for Pydantic 1
  fixes:
    - step: Import it from pydantic_settings, and install that
      command: python3 -m pip install pydantic-settings

- id: starter-python-optional-dependency
  title: A library needs an optional package
  category: python
  severity: low
  several: true
  pattern:
    - 'Missing optional dependency ''|Form data requires "python-multipart"|email-validator is not installed|.Import \w+. failed\. +Use pip or conda'
  symptoms:
    - "ImportError: Missing optional dependency 'openpyxl'.  Use pip or conda to install openpyxl."
    - 'RuntimeError: Form data requires "python-multipart" to be installed.'
  near_misses:
    - "ModuleNotFoundError: No module named 'openpyxl'"
  keywords: [pandas missing optional dependency]
  values:
    - 'optional dependency ''(?P<module>\w+)''|requires "(?P<package>python-multipart)"|(?P<package_>email-validator)|.Import (?P<module_>\w+). failed'
  root_causes:
    - The library installs it only as an extra
  fixes:
    - step: The project lists it, so install the project's dependencies
      when: declared
      command: python3 -m pip install -r requirements.txt
    - step: Install it, and add it to the project's dependencies
      when: '!declared'
      command: python3 -m pip install <package>

- id: starter-mypy-stubs
  title: mypy has no types for a library
  category: python
  severity: low
  several: true
  pattern:
    - 'Library stubs not installed for|missing library stubs or py\.typed marker'
  symptoms:
    - 'app.py:1: error: Library stubs not installed for "yaml"  [import-untyped]'
  near_misses:
    - "error TS7016: Could not find a declaration file for module 'lodash'."
  keywords: [mypy missing library stubs]
  values:
    - 'pip install (?P<package>types-[\w.-]+|[\w.-]+-stubs)'
  root_causes:
    - The library ships no types; they are in a separate package, or nowhere
  fixes:
    - step: Install its stubs
      when: package
      command: python3 -m pip install <package>
    - step: Or have mypy install all the stubs that it missed
      when: package
      command: python3 -m mypy --install-types
    - step: Install its types- package, or set ignore_missing_imports for that module in mypy's configuration
      when: '!package'

- id: starter-ruff-format
  title: Files are not formatted
  category: python
  severity: low
  plain_bug: true
  pattern:
    - 'Would reformat:? \S|\d+ files? would be reformatted'
    - 'unformatted: File would be reformatted'
  symptoms:
    - 'Would reformat: app.py'
    - 1 file would be reformatted, 3 files already formatted
  near_misses:
    - 3 files already formatted
  keywords: [ruff format check fails, black check fails]
  values:
    - '(?P<black>\bblack\b|Oh no!|would be left unchanged)'
  root_causes:
    - The formatter was not run, or CI has another version of it
  fixes:
    - step: Format them, and commit the result
      when: '!black'
      command: ruff format
    - step: Format them, and commit the result
      when: black
      command: black .

- id: starter-ruff-config
  title: Ruff does not accept its configuration or command
  category: python
  severity: low
  several: true
  pattern:
    - 'Unknown rule selector|.ruff <path>. has been removed|Failed to parse \S*ruff\.toml|Required version .{1,30} does not match the running version'
  symptoms:
    - 'Unknown rule selector: `XYZ`'
    - 'error: `ruff <path>` has been removed. Use `ruff check <path>` instead.'
  near_misses:
    - 'app.py:1:8: F401 [*] `os` imported but unused'
  keywords: [ruff config error after upgrade]
  root_causes:
    - The project was set up for another version of Ruff, which has renamed options and rules
  fixes:
    - step: Compare this version with the one that the project pins
      command: ruff --version
    - step: Use that version, or correct the setting that is named; lint settings now go under [tool.ruff.lint], and the command is ruff check

- id: starter-django-static-root
  title: Django has nowhere to collect static files
  category: python
  severity: low
  pattern:
    - 'without having set the STATIC_ROOT setting|Missing staticfiles manifest entry'
  symptoms:
    - "ValueError: Missing staticfiles manifest entry for 'css/site.css'"
  near_misses:
    - 'django.template.exceptions.TemplateDoesNotExist: shop/index.html'
  keywords: [collectstatic fails, staticfiles manifest entry missing]
  root_causes:
    - STATIC_ROOT is not set, or collectstatic has not run since the file was added
  fixes:
    - step: Set STATIC_ROOT in the settings, and collect the files
      command: python3 manage.py collectstatic --noinput

- id: starter-sqlalchemy-postgres-scheme
  title: SQLAlchemy does not take postgres:// URLs
  category: python
  severity: medium
  pattern:
    - 'load plugin: sqlalchemy\.dialects:postgres\b'
  symptoms:
    - "sqlalchemy.exc.NoSuchModuleError: Can't load plugin: sqlalchemy.dialects:postgres"
  near_misses:
    - "sqlalchemy.exc.NoSuchModuleError: Can't load plugin: sqlalchemy.dialects:snowflake"
  keywords: [sqlalchemy database url scheme]
  root_causes:
    - Hosting services hand out URLs with postgres://, a name that SQLAlchemy 1.4 dropped
  fixes:
    - step: Start the URL with postgresql://

- id: starter-sqlalchemy-plain-sql
  title: SQLAlchemy 2 does not run a plain string
  category: python
  severity: low
  in_code: true
  pattern:
    - 'Not an executable object: [''"]|Textual SQL expression .{1,200} should be explicitly declared as text'
  symptoms:
    - "sqlalchemy.exc.ObjectNotExecutableError: Not an executable object: 'SELECT 1'"
    - "sqlalchemy.exc.ArgumentError: Textual SQL expression 'SELECT 1' should be explicitly declared as text('SELECT 1')"
  near_misses:
    - 'sqlalchemy.exc.ResourceClosedError: This result object is closed.'
  keywords: [sqlalchemy 2 raw sql]
  root_causes:
    - The code was written for SQLAlchemy 1
  fixes:
    - step: Wrap the SQL in sqlalchemy.text(), and name its parameters as in :id
