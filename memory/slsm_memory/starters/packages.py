"""The well-known packages of each language, by the name that code imports. Only these are installed unasked."""

from functools import cache

_PYTHON = """
    yaml=pyyaml cv2=opencv-python PIL=pillow sklearn=scikit-learn skimage=scikit-image bs4=beautifulsoup4 jwt=pyjwt
    dateutil=python-dateutil dotenv=python-dotenv jose=python-jose magic=python-magic multipart=python-multipart
    docx=python-docx pptx=python-pptx slugify=python-slugify decouple=python-decouple ldap=python-ldap
    telegram=python-telegram-bot socketio=python-socketio gitlab=python-gitlab kafka=kafka-python git=gitpython
    github=pygithub Crypto=pycryptodome Cryptodome=pycryptodomex OpenSSL=pyopenssl nacl=pynacl serial=pyserial
    usb=pyusb zmq=pyzmq fitz=pymupdf attr=attrs dns=dnspython socks=pysocks wx=wxpython gi=pygobject cairo=pycairo
    MySQLdb=mysqlclient mysql=mysql-connector-python psycopg2=psycopg2-binary psycopg=psycopg[binary] bson=pymongo
    google.protobuf=protobuf grpc=grpcio grpc_tools=grpcio-tools googleapiclient=google-api-python-client
    google.auth=google-auth google.cloud.storage=google-cloud-storage google.cloud.bigquery=google-cloud-bigquery
    azure.identity=azure-identity azure.storage=azure-storage-blob rest_framework=djangorestframework
    corsheaders=django-cors-headers environ=django-environ django_filters=django-filter flask_cors=flask-cors
    flask_sqlalchemy=flask-sqlalchemy flask_login=flask-login flask_migrate=flask-migrate websocket=websocket-client
    pydantic_settings=pydantic-settings email_validator=email-validator typing_extensions=typing-extensions
    win32api,win32com=pywin32 mpl_toolkits=matplotlib faiss=faiss-cpu ruamel=ruamel.yaml markdown_it=markdown-it-py
    sentence_transformers=sentence-transformers huggingface_hub=huggingface-hub discord=discord.py Bio=biopython
    osgeo=gdal OpenGL=pyopengl paho=paho-mqtt xdist=pytest-xdist pytest_asyncio=pytest-asyncio IPython=ipython
    aiohttp alembic anthropic asyncpg bcrypt black boto3 botocore build celery click coverage cryptography django
    docker faker fastapi flake8 flask freezegun gunicorn httpx hypothesis jinja2 jsonschema loguru lxml markdown
    matplotlib mypy networkx nltk numpy openai openpyxl packaging pandas paramiko playwright plotly polars psutil
    pyarrow pydantic pygame pymongo pymysql pytest pytz redis requests rich ruff scipy seaborn selenium setuptools six
    sqlalchemy starlette streamlit structlog sympy tabulate tensorflow toml tomli torch tox tqdm transformers typer
    urllib3 uvicorn websockets werkzeug wheel
    flask_wtf=flask-wtf flask_mail=flask-mail flask_restful=flask-restful flask_script=flask-script
    flask_bcrypt=flask-bcrypt flask_caching=flask-caching flask_admin=flask-admin flask_socketio=flask-socketio
    flask_jwt_extended=flask-jwt-extended flask_bootstrap=flask-bootstrap allauth=django-allauth
    django_extensions=django-extensions debug_toolbar=django-debug-toolbar crispy_forms=django-crispy-forms
    dj_database_url=dj-database-url storages=django-storages rest_framework_simplejwt=djangorestframework-simplejwt
    factory=factory-boy pytest_cov=pytest-cov pytest_mock=pytest-mock pytest_django=pytest-django
    requests_mock=requests-mock requests_oauthlib=requests-oauthlib importlib_metadata=importlib-metadata
    setuptools_scm=setuptools-scm setuptools_rust=setuptools-rust sphinx_rtd_theme=sphinx-rtd-theme past=future
    prometheus_client=prometheus-client sentry_sdk=sentry-sdk prompt_toolkit=prompt-toolkit Levenshtein=levenshtein
    charset_normalizer=charset-normalizer confluent_kafka=confluent-kafka slack_sdk=slack-sdk vcr=vcrpy
    pdfminer=pdfminer.six speech_recognition=speechrecognition Xlib=python-xlib snappy=python-snappy
    aiofiles aiosqlite appdirs arrow astroid babel bleach blinker bokeh bottle cachetools certifi cffi chardet
    cloudpickle colorama cython dask decorator defusedxml dill docopt docutils duckdb elasticsearch eventlet feedparser
    filelock future gensim geopandas gevent greenlet h5py html5lib humanize idna imageio isort itsdangerous joblib keras
    lightgbm mako markupsafe marshmallow mistune mock moto msgpack nose nox numba orjson parameterized passlib peewee
    pendulum pexpect pika platformdirs pluggy pyaudio pycurl pygments pylint pyodbc pyparsing pypdf pyperclip pyqt5
    pyqt6 pyside6 qrcode regex reportlab responses scrapy sh shapely simplejson spacy sphinx sqlparse statsmodels stripe
    tenacity termcolor tiktoken tomlkit torchvision tornado trio twine twisted tzdata tzlocal ujson unidecode uvloop
    virtualenv watchdog webtest whitenoise wrapt wtforms xgboost xlrd xlsxwriter xmltodict
"""
_NODE = """
    axios bcrypt body-parser chalk commander cors dayjs dotenv eslint express fastify glob jest jsonwebtoken lodash
    mocha moment mongodb mongoose ms mysql2 next node-fetch pg prettier react react-dom redis rxjs semver sharp
    typescript uuid vite vitest vue webpack ws yaml yargs zod
    @babel/core @babel/preset-env @prisma/client @testing-library/react ajv async autoprefixer babel-loader bcryptjs
    better-sqlite3 bluebird canvas chai cheerio chokidar classnames compression cookie-parser core-js css-loader d3
    date-fns debug ejs esbuild express-session fs-extra graphql grunt gulp handlebars helmet inquirer ioredis joi jquery
    js-yaml jsdom knex koa minimist mkdirp morgan multer mysql nan nanoid node-gyp node-sass nodemailer openai passport
    pino playwright postcss prop-types pug puppeteer react-redux react-router-dom react-scripts redux request rimraf
    rollup sass sequelize should sinon socket.io sqlite3 supertest tailwindcss tape ts-node tslib underscore
    webpack-cli winston
"""
_PYTEST = """
    mocker=pytest-mock cov=pytest-cov n,numprocesses,dist=pytest-xdist asyncio,asyncio_mode,async=pytest-asyncio
    timeout=pytest-timeout benchmark=pytest-benchmark httpx_mock=pytest-httpx requests_mock=requests-mock
    django_db,reuse-db,ds=pytest-django reruns=pytest-rerunfailures html=pytest-html freezer=pytest-freezer
    aiohttp_client=pytest-aiohttp httpserver=pytest-httpserver qtbot=pytest-qt
"""
_GEMS = """
    active_support=activesupport active_record=activerecord net/smtp=net-smtp net/ftp=net-ftp net/imap=net-imap
    net/pop=net-pop net/ssh=net-ssh test/unit=test-unit rack/test=rack-test concurrent=concurrent-ruby
    rest_client=rest-client abbrev addressable base64 bcrypt benchmark bigdecimal byebug capybara coveralls csv cucumber
    dotenv drb factory_bot faker faraday ffi fiddle haml httparty i18n jekyll json jwt kramdown liquid logger mail
    matrix minitest mocha mutex_m mysql2 nkf nokogiri observer ostruct pg prime pry pstore puma racc rack rails rake
    rdoc redis rexml rspec rss rubocop sass sequel sidekiq simplecov sinatra sqlite3 syslog thor tilt timecop vcr
    webmock webrick yard
"""
_CRATES = """
    async_trait=async-trait tracing_subscriber=tracing-subscriber anyhow axum base64 bitflags bytes chrono clap
    env_logger futures hex hyper itertools lazy_static libc log once_cell rand rayon regex reqwest serde serde_json sha2
    tempfile thiserror time tokio toml tracing url uuid walkdir
"""
# Programs that import a project's code, and so work only from within its environment.
_RUNNERS = """
    py.test=pytest nosetests=nose django-admin=django sphinx-build=sphinx pytest flask gunicorn uvicorn celery alembic
    coverage ipython streamlit scrapy pylint
"""
# By the name of the group in a starter's `values`: the table, and what separates a package from its parts.
KINDS = {
    "module": (_PYTHON, "."),
    "node_module": (_NODE, "/"),
    "pytest_feature": (_PYTEST, "/"),
    "gem": (_GEMS, "/"),
    "crate": (_CRATES, ":"),
    "runner": (_RUNNERS, "/"),
}


@cache
def packages(kind: str) -> dict[str, str]:
    """In a table, each word is `name=package`, or one name for both. Several names are joined by commas."""
    pairs = (word.partition("=") for word in KINDS[kind][0].split())
    return {name.lower(): package or name for names, _, package in pairs for name in names.split(",")}
