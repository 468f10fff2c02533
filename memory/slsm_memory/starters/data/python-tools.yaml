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
  root_causes:
    - Its plugin is not installed, as pytest-mock for mocker
    - Its conftest.py is not in or above the test's directory
  fixes:
    - step: List the fixtures that the test can see
      command: python3 -m pytest --fixtures <test file>
    - step: Install the plugin, or move the fixture to a conftest.py higher up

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
  root_causes:
    - 'The plugin is not in this environment: pytest-cov for --cov, pytest-xdist for -n, pytest-asyncio for async tests'
    - An async test is not marked, or a mark of your own is not registered
  fixes:
    - step: List the installed plugins, and install the one that is missing
      command: python3 -m pip list | grep -i pytest
    - step: For async tests, set asyncio_mode = "auto" in pytest's configuration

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
    - step: Import tests by path, or add __init__.py to each test directory
      command: python3 -m pytest --import-mode=importlib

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
      command: export DJANGO_SETTINGS_MODULE=<project>.settings
    - step: In a script, call django.setup() before importing models; under pytest, use pytest-django

- id: starter-django-migration-conflict
  title: Django migrations conflict
  category: python
  severity: medium
  several: true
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
    - step: For two leaf nodes, add a merge migration; for a missing one, restore it from git
      command: python3 manage.py makemigrations --merge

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
  root_causes:
    - The file is outside the template directories, or its app is not in INSTALLED_APPS
    - The templates were left out of the package or image
  fixes:
    - step: Find the file, and compare its path below templates/ with the name in the error
      command: find . -path '*templates/*' -name '<file>'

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
  root_causes:
    - The database was migrated on another branch, or two branches each added a revision
  fixes:
    - step: Compare the database with the files
      command: alembic heads; alembic current
    - step: For two heads, merge them; for an unknown revision, restore its file from git
      command: alembic merge heads
    - step: Apply what is pending, after reading it
      command: alembic upgrade head

- id: starter-sqlalchemy-lazy-load
  title: SQLAlchemy cannot load an attribute lazily
  category: python
  severity: medium
  several: true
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
    - step: Read the field names under the first line, and supply each or give it a default
