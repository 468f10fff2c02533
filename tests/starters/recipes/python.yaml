- starter: python-module-not-found
  tools: python3 uv
  given: venv; put app.py 'import yaml'
  run: python app.py

- starter: python-module-not-found
  tools: uv
  given: pyproject; uv lock; put app.py 'import dotenv'
  run: uv run app.py
  fix: [Install its package]

- starter: python-module-not-found
  tools: python3 uv
  given: venv; put requirements.txt six; put app.py 'import six'
  run: $VENV/bin/python app.py
  fix: [The project lists it]

- starter: python-module-not-found
  tools: python3
  given: put $SRC/shop/__init__.py ''; put tools/report.py 'import shop'
  run: python3 tools/report.py
  fix: [It is the project's own]

- starter: python-module-not-found
  tools: python3
  asked: true
  given: put billing.py ''; put app.py 'import biling'
  run: python3 app.py
  fix:
    - Install nothing!: put app.py 'import billing'

- starter: python-module-not-found
  tools: python3 uv
  given: (VENV=~/other; venv pytest); ln -s ~/other/bin/pytest ~/../bin; venv six; put test_a.py 'import six\ndef test():\n  pass'; [ ! "$ODD" ] || put requirements-dev.txt pytest
  run: pytest

- starter: python-removed-module
  tools: python3
  given: venv; put app.py 'import pkg_resources'
  run: python app.py
  fix: [Install a setuptools]

- starter: pip-missing
  tools: python3
  given: python3 -m venv --without-pip .venv
  run: .venv/bin/python -m pip list
  fix: [Install pip]

- starter: python-command
  tools: python3
  given: put app.py pass; only python3 cat
  run: python app.py
  fix: [Run python3]

- starter: python-venv-broken
  tools: python3 uv
  given: (mkdir ~/old; cd ~/old; venv chardet); mv ~/old/$VENV .; put requirements.txt chardet
  run: $VENV/bin/chardetect --version
  fix: [Set it aside]

- starter: pip-externally-managed
  tools: /usr/bin/pip
  given: unset PIP_REQUIRE_VIRTUALENV; PATH=/usr/bin:/bin
  run: pip install --dry-run six
  fix: [Make a virtual]

- starter: pip-no-distribution
  tools: python3
  given: venv; put requirements.txt six==99
  run: python -m pip install -r requirements.txt
  fix:
    - List
    - If there are none
    - An old version: put requirements.txt six

- starter: pip-conflict
  tools: uv
  given: venv; put requirements.txt 'python-dateutil==2.9.0\nsix==1.4.1'
  run: uv pip install -r requirements.txt
  fix:
    - Loosen: put requirements.txt 'python-dateutil==2.9.0\nsix'
    - If they

- starter: pip-no-project
  tools: python3
  given: venv; put api/requirements.txt ''
  run: python -m pip install -r requirements.txt
  fix:
    - Find: cd api

- starter: pip-hash-mismatch
  tools: python3
  given: venv; put requirements.txt "six==1.16.0 --hash=sha256:$(printf %064d 0)"
  run: python -m pip install -r requirements.txt
  fix:
    - Download!
    - If it still: put requirements.txt six==1.16.0\ --hash=sha256:8abb2f1d86890a2dfb989f9a77cfcfd3e47c2a354b01111771326f8aa26e0254

- starter: python-package-layout
  tools: uv
  given: pyproject "[build-system]\nrequires = ['setuptools']\nbuild-backend = 'setuptools.build_meta'"; put app/__init__.py ''; put data/__init__.py ''
  run: uv build --wheel
  fix:
    - In pyproject: printf '[tool.setuptools.packages.find]\ninclude = ["app"]\n' >> pyproject.toml

- starter: python-lock-stale
  tools: uv
  given: pyproject; uv lock; pyproject "dependencies = ['six']"
  run: uv sync --locked
  fix: [Lock again]

- starter: python-lock-stale
  tools: poetry
  given: export POETRY_KEYRING_ENABLED=false; pyproject; poetry lock; pyproject "dependencies = ['six']"
  run: poetry install --no-root
  fix: [Lock again]

- starter: uv-no-environment
  tools: uv
  run: uv pip install six
  fix: [Create one]

- starter: pytest-fixture
  tools: pytest uv
  given: "venv pytest; put test_a.py 'def test_a(mocker): pass'"
  run: python -m pytest -q
  fix: [Install the plugin]

- starter: pytest-plugin
  tools: pytest uv
  given: "venv pytest; put test_a.py 'async def test_a(): pass'"
  run: python -m pytest -q
  fix: [Install the plugin, Mark the tests]

- starter: pytest-import-mismatch
  tools: pytest
  given: "put a/test_api.py 'def test_a(): pass'; put b/test_api.py 'def test_b(): pass'"
  run: pytest -q
  fix: [Import tests]

- starter: django-settings
  tools: python3 uv
  given: venv django; django-admin startproject shop .; put report.py 'from django.conf import settings; settings.DEBUG'
  run: python report.py
  fix: [Name the settings]

- starter: sql-table-missing
  tools: python3 uv
  given: venv django; django-admin startproject shop .
  asked: true
  run: python manage.py clearsessions
  fix: [See whether, Run the pending]

- starter: alembic-revision
  tools: python3 uv
  given: 'venv alembic; alembic init db; perl -pi -e ''s,driver://.*,sqlite:///shop.db,'' alembic.ini; for id in a b; do put db/versions/$id.py "revision = ''$id''\ndown_revision = None\ndef upgrade(): pass"; done'
  asked: true
  run: alembic upgrade head
  fix: [Compare, For two heads, Apply]

- starter: python-app-not-found
  tools: python3 uv
  given: venv flask; put shop.py 'from flask import Flask\napp = Flask(__name__)'
  run: flask routes

- starter: ruff-format
  tools: ruff
  given: put app.py 'x=1'
  run: ruff format --check
  fix: [Format]

- starter: ruff-config
  tools: ruff
  given: put app.py 'x = 1'; put ruff.toml 'lint.select = ["XYZ"]'
  run: ruff check
  fix:
    - Compare
    - Use that version: put ruff.toml 'lint.select = ["F"]'

- starter: python-circular-import
  tools: python3
  given: put calendar.py 'import calendar\ncalendar.isleap(2024)'; put app.py 'import calendar'
  run: python3 app.py
  fix:
    - See whether one: mv calendar.py leap.py

- starter: python-relative-import
  tools: python3
  given: put $SRC/shop/db.py ''; put $SRC/shop/main.py 'from . import db; open("done", "w")'
  run: python3 $SRC/shop/main.py
  fix: [Run it as a module]
  then: test -f done

- starter: python-encoding
  tools: python3
  given: put menu.txt café; put app.py 'open("menu.txt").read()'; export LC_ALL=C PYTHONCOERCECLOCALE=0 PYTHONUTF8=0
  run: python3 app.py
  fix: [Make UTF-8]

- starter: python-time-zone
  tools: python3
  given: venv; export PYTHONTZPATH=; put app.py 'import zoneinfo; zoneinfo.ZoneInfo("Europe/Paris")'
  run: python app.py
  fix: [For Python]

- starter: python-indentation
  tools: python3
  given: put app.py 'if True:\n        x = 1\n\ty = 2'
  run: python3 app.py
  fix:
    - Show: put app.py 'if True:\n    x = 1\n    y = 2'

- starter: python-event-loop
  tools: python3
  given: 'put app.py ''import asyncio\nasync def main(): asyncio.run(asyncio.sleep(0))\nasyncio.run(main())'''
  run: python3 app.py
  fix:
    - In async code: perl -pi -e 's/asyncio.run\((asyncio.sleep.0.)\)/await $1/' app.py

- starter: too-many-open-files
  tools: python3
  given: ulimit -Sn 64; put app.py 'files = [open("app.py") for _ in range(200)]'
  run: python3 app.py
  fix: [Raise]

- starter: locale-missing
  tools: python3
  given: export LC_ALL=xx_XX.UTF-8; put app.py 'import locale; locale.setlocale(locale.LC_ALL, "")'
  run: python3 app.py
  fix: [Use one]

- starter: python-pickle
  tools: python3
  given: |
    put app.py 'import multiprocessing\ndef main():\n  def work(n): pass\n  multiprocessing.Pool(1).map(work, [1])\nif __name__ == "__main__":\n  main()'
  run: python3 app.py
  fix:
    - Pass top-level: perl -0pi -e 's/(def main.*\n)  (def work.*\n)/$2$1/' app.py

- starter: python-collections-abc
  tools: python3
  given: put app.py 'from collections import Mapping'
  run: python3 app.py
  fix:
    - In your own: put app.py 'from collections.abc import Mapping'

- starter: sqlite-other-thread
  tools: python3
  given: put app.py 'import sqlite3, concurrent.futures as f\ndb = sqlite3.connect("a.db")\nf.ThreadPoolExecutor().submit(lambda:db.execute("SELECT 1")).result()'
  run: python3 app.py
  fix:
    - Open a: perl -pi -e 's/:db/:sqlite3.connect("a.db")/' app.py

- starter: sqlalchemy-plain-sql
  tools: python3 uv
  given: venv sqlalchemy; put app.py 'import sqlalchemy as sa\nsa.create_engine("sqlite://").connect().execute("SELECT 1")'
  run: python app.py
  fix:
    - Wrap: perl -pi -e 's/"SELECT 1"/sa.text($&)/' app.py

- starter: sqlalchemy-postgres-scheme
  tools: python3 uv
  given: venv sqlalchemy; put app.py 'import sqlalchemy as sa\nsa.make_url("postgres:///shop").get_dialect()'
  run: python app.py
  fix:
    - Start the URL: perl -pi -e 's/postgres/postgresql/' app.py
