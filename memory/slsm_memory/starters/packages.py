"""The package that provides a missing module, header, library or program, by the name of its group in `values`."""


def _table(text: str) -> dict[str, str]:
    """Each word is `name=package`, or one name for both. Several names are joined by commas."""
    pairs = (word.partition("=") for word in text.split())
    return {name.lower(): package or name for names, _, package in pairs for name in names.split(",")}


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
"""
_NODE = """
    axios bcrypt body-parser chalk commander cors dayjs dotenv eslint express fastify glob jest jsonwebtoken lodash
    mocha moment mongodb mongoose ms mysql2 next node-fetch pg prettier react react-dom redis rxjs semver sharp
    typescript uuid vite vitest vue webpack ws yaml yargs zod
"""
_PYTEST = """
    mocker=pytest-mock cov=pytest-cov n,numprocesses,dist=pytest-xdist asyncio,asyncio_mode,async=pytest-asyncio
    timeout=pytest-timeout benchmark=pytest-benchmark httpx_mock=pytest-httpx requests_mock=requests-mock
    django_db,reuse-db,ds=pytest-django reruns=pytest-rerunfailures html=pytest-html freezer=pytest-freezer
    aiohttp_client=pytest-aiohttp httpserver=pytest-httpserver qtbot=pytest-qt
"""
# The rest are Debian's and Ubuntu's packages. Here a name is a header, its folder, or a library without `lib`.
_DEVELOPMENT = """
    Python.h,python3=python3-dev openssl,ssl,crypto,openssl-sys=libssl-dev zlib.h,z,zlib=zlib1g-dev ffi.h,ffi=libffi-dev
    libpq-fe.h,pg_config.h,pq,postgresql=libpq-dev mysql.h,mysql,mysqlclient=default-libmysqlclient-dev
    sqlite3.h,sqlite3=libsqlite3-dev curl=libcurl4-openssl-dev libxml,xml2,xml-2.0=libxml2-dev libxslt,xslt=libxslt1-dev
    yaml.h,yaml,yaml-0.1=libyaml-dev bzlib.h,bz2=libbz2-dev lzma.h,lzma=liblzma-dev zstd.h,zstd=libzstd-dev
    lz4.h,lz4=liblz4-dev readline=libreadline-dev curses.h,ncurses.h,ncurses,ncursesw,tinfo=libncurses-dev
    png.h,png=libpng-dev jpeglib.h,jpeg=libjpeg-dev tiff.h,tiffio.h,tiff=libtiff-dev gmp.h,gmp=libgmp-dev
    ft2build.h,freetype,freetype2=libfreetype-dev fontconfig=libfontconfig-dev cairo.h,cairo=libcairo2-dev
    glib.h,glib-2.0,gobject-2.0=libglib2.0-dev gtk,gtk+-3.0=libgtk-3-dev X11,x11=libx11-dev GL,gl=libgl-dev
    GLFW,glfw,glfw3=libglfw3-dev SDL2,SDL.h,sdl2=libsdl2-dev alsa,asound=libasound2-dev portaudio.h=portaudio19-dev
    sndfile.h,sndfile=libsndfile1-dev boost=libboost-dev Eigen,eigen3=libeigen3-dev gtest=libgtest-dev fmt=libfmt-dev
    uuid=uuid-dev pcap.h,pcap=libpcap-dev pcre.h,pcre=libpcre3-dev pcre2.h,pcre2-8=libpcre2-dev
    event2,event=libevent-dev uv.h,uv=libuv1-dev udev,libudev.h=libudev-dev dbus,dbus-1=libdbus-1-dev
    systemd=libsystemd-dev krb5.h,gssapi=libkrb5-dev usb-1.0,libusb-1.0,libusb.h=libusb-1.0-0-dev sasl=libsasl2-dev
    ldap.h,lber.h,ldap=libldap2-dev sql.h,odbc=unixodbc-dev sodium.h,sodium=libsodium-dev zmq.h,zmq=libzmq3-dev
    hdf5.h,hdf5=libhdf5-dev fftw3.h,fftw3=libfftw3-dev gsl=libgsl-dev blas,cblas.h,openblas=libopenblas-dev
    lapack=liblapack-dev mpi.h=libopenmpi-dev jansson.h,jansson=libjansson-dev json-c=libjson-c-dev
    expat.h,expat=libexpat1-dev archive.h,archive=libarchive-dev magic.h,magic=libmagic-dev graphviz=libgraphviz-dev
    gdal.h,gdal=libgdal-dev libavcodec,avcodec=libavcodec-dev librdkafka,rdkafka=librdkafka-dev hiredis=libhiredis-dev
    elf,libelf.h,gelf.h=libelf-dev ruby.h=ruby-dev stdio.h,stdlib.h=libc6-dev
"""
_SHARED = """
    libGL.so.1=libgl1 libEGL.so.1=libegl1 libglib-2.0.so.0,libgthread-2.0.so.0=libglib2.0-0 libgomp.so.1=libgomp1
    libpq.so.5=libpq5 libSM.so.6=libsm6 libXext.so.6=libxext6 libXrender.so.1=libxrender1 libX11.so.6=libx11-6
    libnss3.so=libnss3 libgbm.so.1=libgbm1 libsndfile.so,libsndfile.so.1=libsndfile1 libmagic.so.1=libmagic1
    libstdc++.so.6=libstdc++6 libatomic.so.1=libatomic1 libz.so.1=zlib1g libxkbcommon.so.0=libxkbcommon0
    libodbc.so.2=unixodbc libmariadb.so.3=libmariadb3 libfontconfig.so.1=libfontconfig1 libxcb.so.1=libxcb1
"""
_PROGRAMS = """
    rg=ripgrep psql,pg_dump,pg_isready=postgresql-client mysql=default-mysql-client redis-cli=redis-tools
    dig,nslookup=dnsutils ping=iputils-ping ip,ss=iproute2 ifconfig,netstat=net-tools ps,pgrep,free=procps
    nc=netcat-openbsd ssh,scp,ssh-keygen=openssh-client gpg=gnupg convert=imagemagick dot=graphviz xz=xz-utils
    protoc=protobuf-compiler envsubst=gettext-base java,javac=default-jdk mvn=maven ninja=ninja-build node=nodejs
    pdftotext=poppler-utils tesseract=tesseract-ocr lsb_release=lsb-release musl-gcc=musl-tools ffprobe=ffmpeg
    aarch64-linux-gnu-gcc=gcc-aarch64-linux-gnu x86_64-w64-mingw32-gcc=gcc-mingw-w64 autoreconf=autoconf
    cc,gcc,g++,c++=build-essential pip,pip3=python3-pip go=golang-go bundle=ruby-bundler
    automake bash bc bison bzip2 clang cmake curl ffmpeg file fish flex gawk gdb gfortran git git-lfs jq less lld lsof
    make mold npm openssl pandoc patch perl php pipx pkg-config python3 rsync ruby shellcheck sqlite3 strace sudo tmux
    tree unzip vim wget zip zsh zstd
"""

_DEVELOPMENT_PACKAGES = _table(_DEVELOPMENT)
PACKAGES = {
    "module": _table(_PYTHON),
    "node_module": _table(_NODE),
    "pytest_feature": _table(_PYTEST),
    "header": _DEVELOPMENT_PACKAGES,
    "library": _DEVELOPMENT_PACKAGES,
    "shared_object": _table(_SHARED),
    "program": _table(_PROGRAMS),
}
