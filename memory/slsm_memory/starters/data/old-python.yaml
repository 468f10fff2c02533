# Old Python projects on a newer Python, pip, setuptools or library.

- id: starter-python-too-new
  title: The code is too old for this Python
  category: python
  severity: medium
  several: true
  toolchain: python
  cases:
    'generator raised StopIteration|module ''re'' has no attribute ''_pattern_type''|module ''typing'' has no attribute ''_ClassVar''|name ''GenericMeta''|Generator expression must be parenthesized': {newest: '3.6'}
    'Was __classcell__ propagated|module ''time'' has no attribute ''clock''|name ''clock'' from ''time''|module ''cgi'' has no attribute ''(escape|parse_qs)|name ''(escape|parse_qsl?)'' from ''cgi''|module ''platform'' has no attribute ''(linux_distribution|dist)''|required field "(type_ignores|posonlyargs)" missing|an integer is required \(got type bytes\)': {newest: '3.7'}
    'module ''base64'' has no attribute ''(en|de)codestring''|name ''(gcd|(en|de)codestring)'' from ''(fractions|base64)''|HTMLParser'' object has no attribute ''unescape''|object has no attribute ''(isAlive|getchildren|getiterator)''|array\.array'' object has no attribute ''(to|from)string''': {newest: '3.8'}
    'required field "lineno" missing from alias|the \*loop\* parameter was removed|PY_SSIZE_T_CLEAN macro must be defined': {newest: '3.9'}
    'module ''(inspect|asyncio)'' has no attribute ''(getargspec|formatargspec|coroutine)''|name ''(getargspec|formatargspec|ArgSpec|coroutine)'' from ''(inspect|asyncio)''|global flags not at the start of the expression|invalid mode: ''rU''|code\(\) argument 13 must be str|unexpected keyword argument ''codeset''': {newest: '3.10'}
    'No module named ''[\w.]+\.six\.moves|module ''ssl'' has no attribute ''wrap_socket''|has no attribute ''(SafeConfigParser|readfp|find_module|assertEquals|assertRaisesRegexp|assertRegexpMatches|assertDictContainsSubset|assert_)''|name ''SafeConfigParser''|_evaluate\(\) missing 1 required keyword-only argument': {newest: '3.11'}
    'module ''ast'' has no attribute ''(Str|Num|Bytes|NameConstant)''|module ''pkgutil'' has no attribute ''(get|find)_loader''': {newest: '3.13'}
  symptoms:
    - "RuntimeError: __class__ not set defining 'Base' as <class 'shop.Base'>. Was __classcell__ propagated to type.__new__?"
    - "AttributeError: module 'inspect' has no attribute 'getargspec'"
    - "ImportError: cannot import name 'gcd' from 'fractions'"
    - 'TypeError: required field "lineno" missing from alias'
    - "ValueError: invalid mode: 'rU'"
    - 're.error: global flags not at the start of the expression at position 3'
    - "ModuleNotFoundError: No module named 'urllib3.packages.six.moves'"
    - 'SyntaxError: Generator expression must be parenthesized'
  near_misses:
    - "AttributeError: module 'inspect' has no attribute 'getsorce'"
  keywords: [old package breaks on a new python, removed in a newer python, broke after upgrading python]
  values:
    - '\A.*(?P<mistake>StopIteration|Generator expression)(?![\s\S]*-packages/)'
  root_causes:
    - It uses something that a newer Python has removed or changed
  fixes:
    - step: Upgrade the package in which the traceback ends, to a newer version that supports this Python
      when: culprit
      command: python3 -m pip install --upgrade <culprit>
    - step: Upgrade the package that uses it. In your own code, use the replacement that "What's New in Python" names
      when: '!culprit'

- id: starter-python-two
  title: The code was written for Python 2
  category: python
  severity: medium
  several: true
  toolchain: python
  cases:
    'Missing parentheses in call to ''(print|exec)''|No module named ''(urllib2|urlparse|ConfigParser|StringIO|cStringIO|cPickle|httplib|HTMLParser|BaseHTTPServer|SimpleHTTPServer|SocketServer|cookielib|__builtin__|xmlrpclib)''|name ''(xrange|basestring|unicode|raw_input|execfile|unichr)'' is not defined|''dict'' object has no attribute ''(iteritems|itervalues|has_key)''': {newest: '2.7'}
  symptoms:
    - "SyntaxError: Missing parentheses in call to 'print'. Did you mean print(...)?"
    - "ModuleNotFoundError: No module named 'urllib2'"
    - "NameError: name 'xrange' is not defined"
    - "AttributeError: 'dict' object has no attribute 'iteritems'"
  near_misses:
    - "NameError: name 'range_end' is not defined"
  keywords: [python 2 script on python 3, port to python 3]
  root_causes:
    - Python 3 has other syntax and names for it. No package supplies them
  fixes:
    - step: Upgrade the package to a newer version that supports Python 3, or replace it
      when: culprit
      command: python3 -m pip install --upgrade <culprit>
    - step: Port the code to Python 3; 2to3, which came with Python up to 3.12, does most of it
      when: '!culprit'

- id: starter-python-extension-too-old
  title: A package's C code is too old for this Python
  category: python
  severity: medium
  several: true
  toolchain: python
  pattern:
    - '\.(c|cc|cpp|h):\d+:\d+: error: .{0,160}\b(?-i:_?Py(_[A-Z]|[A-Z][a-z]+[A-Z_]|Arena))'
  cases:
    '(PyThreadState|struct _ts).{0,40} has no member named .exc_(type|value|traceback)': {newest: '3.6'}
    'incomplete (typedef|type|definition of type) .{1,8}(PyInterpreterState|_is\b)|no member named .tp_print': {newest: '3.7'}
    'no member named .(f_stacktop|use_tracing)|_PyGen_Send': {newest: '3.9'}
    'fatal error: .?(longintrepr|eval|pystrhex)\.h.?:? (No such file|file not found)|incomplete (typedef|type|definition of type) .{1,8}(PyFrameObject|_frame\b)|no member named .(exc_type|recursion_depth|frame.; did you mean .cframe)': {newest: '3.10'}
    'no member named .(ob_digit|curexc_\w+|wstr|trash_delete_nesting)|PyUnicode_(AS_UNICODE|GET_SIZE|FromUnicode)\b.{0,3}(;| was not| \[-W)': {newest: '3.11'}
    'too few arguments to function .{1,3}_PyLong_AsByteArray|_PyInterpreterState_Get\b': {newest: '3.12'}
  symptoms:
    - "psycopg/psycopgmodule.c:689:18: error: invalid use of incomplete typedef 'PyInterpreterState' {aka 'struct _is'}"
    - "src/cart.c:8421:13: error: 'PyLongObject' {aka 'struct _longobject'} has no member named 'ob_digit'"
  near_misses:
    - "cart.c:12:5: error: 'struct cart' has no member named 'total'"
  keywords: [old wheel does not build on new python, cython extension fails to compile]
  values:
    - '(?P<sign>subprocess-exited|legacy-install|building wheel|/pip-|build backend|Failed to build|setup\.py|build/temp|''\S*(?:gcc|cc|clang|g\+\+)'' failed)'
  root_causes:
    - That release has no wheel for this Python, and its source uses internals that have changed since
  fixes:
    - step: Use a newer version of the package, which has a wheel for this Python
      command: python3 -m pip install --upgrade <culprit>

- id: starter-python-build-tools-too-new
  title: The package is too old for today's pip, setuptools or Cython
  category: python
  severity: medium
  several: true
  toolchain: python
  cases:
    'use_2to3 is invalid|name ''build_py_2to3''': {hold: 'setuptools<58'}
    'name ''Feature'' from ''setuptools''': {hold: 'setuptools<46'}
    '''(extras_require|install_requires|python_requires|tests_require)'' must be a (dictionary|string)|(pkg_resources|setuptools)\S*\.InvalidVersion': {hold: 'setuptools<66'}
    'canonicalize_version\(\) got an unexpected keyword': {hold: 'setuptools<71'}
    'No module named ''setuptools\.(command\.test|extern)|name ''(packaging|convert_path)'' from ''(pkg_resources|setuptools)''|invalid command ''test''': {hold: 'setuptools<70'}
    'Invalid dash-separated (key|option)': {hold: 'setuptools<78'}
    'AttributeError: cython_sources|no attribute ''cython_sources''': {hold: 'cython<3'}
    'Please use pip<24\.1': {installer: 'pip<24.1'}
    'No module named ''pip\.(req|download)''': {installer: 'pip<10'}
    'invalid command ''bdist_wheel''': {installer: wheel}
  symptoms:
    - 'error in anyjson setup command: use_2to3 is invalid.'
    - "ImportError: cannot import name 'Feature' from 'setuptools'"
    - 'AttributeError: cython_sources'
    - "TypeError: canonicalize_version() got an unexpected keyword argument 'strip_trailing_zero'"
    - "error: invalid command 'bdist_wheel'"
    - Please use pip<24.1 if you need to use this version.
  near_misses:
    - "error: invalid command 'biuld'"
  keywords: [old setup.py fails with new setuptools, pin setuptools to build, old pyyaml does not build]
  root_causes:
    - Its setup script uses something that newer versions of the build tools have dropped
  fixes:
    - step: Install an older version of the build tool, have pip build with that, and run the command again
      when: hold
      command: python3 -m pip install <hold> wheel && export PIP_NO_BUILD_ISOLATION=0
    - step: Install the version of the tool that it needs, and run the command again
      when: installer
      command: python3 -m pip install <installer>
    - step: Or upgrade the package to a newer version
      when: culprit
      command: python3 -m pip install --upgrade <culprit>
    - step: Or bring the setup script up to date, if it is your own
      when: '!culprit'

- id: starter-python-library-too-new
  title: A library is newer than the code that uses it
  category: python
  severity: medium
  several: true
  toolchain: python
  cases:
    'name ''soft_unicode'' from ''markupsafe''': {hold: 'markupsafe<2.1'}
    'name ''(escape|Markup|contextfilter|contextfunction|environmentfilter|evalcontextfilter)'' from ''jinja2|module ''jinja2\S*'' has no attribute ''(contextfunction|contextfilter|Markup|autoescape|with_)''': {hold: 'jinja2<3.1'}
    'name ''(json|TimedJSONWebSignatureSerializer|JSONWebSignatureSerializer)'' from ''itsdangerous''': {hold: 'itsdangerous<2.1'}
    'name ''(secure_filename|FileStorage|cached_property|url_encode|ImmutableDict|import_string)'' from ''werkzeug''|No module named ''werkzeug\.contrib': {hold: 'werkzeug<1'}
    'name ''(safe_str_cmp|BaseResponse|BaseRequest|parse_rule|pbkdf2_hex)'' from ''werkzeug\.|unexpected keyword argument ''as_tuple''': {hold: 'werkzeug<2.1'}
    'name ''url_(quote|decode|encode|parse|unquote)\w*'' from ''werkzeug\.urls''|module ''werkzeug'' has no attribute ''__version__''': {hold: 'werkzeug<3'}
    'No module named ''flask\.ext\b': {hold: 'flask<1'}
    'No module named ''flask\._compat''': {hold: 'flask<2'}
    'name ''(Markup|escape|JSONEncoder|_app_ctx_stack|_request_ctx_stack)'' from ''flask[.'']|object has no attribute ''before_(app_)?first_request''': {hold: 'flask<2.3'}
    'name ''MigrateCommand'' from ''flask_migrate''': {hold: 'flask-migrate<3'}
    'No module named ''django\.core\.urlresolvers''': {hold: 'django<2'}
    'name ''(six|python_2_unicode_compatible|render_to_response|FieldDoesNotExist)'' from ''django\.|No module named ''django\.utils\.six''': {hold: 'django<3'}
    'name ''(url|ugettext\w*|ungettext\w*|force_text|smart_text|is_safe_url|urlquote)'' from ''django\.|unexpected keyword argument ''providing_args''': {hold: 'django<4'}
    'name ''(utc|baseconv)'' from ''django\.utils': {hold: 'django<5'}
    'module ''numpy'' has no attribute ''(float|int|bool|object|str|complex|typeDict|asscalar)''': {hold: 'numpy<1.24'}
    'was removed in the NumPy 2\.0 release|name ''(NaN|Inf)'' from ''numpy''': {hold: 'numpy<2'}
    '''(DataFrame|Series)'' object has no attribute ''(append|iteritems)''': {hold: 'pandas<2'}
    'name ''triu'' from ''scipy\.linalg''': {hold: 'scipy<1.13'}
    'module ''PIL\.Image'' has no attribute ''ANTIALIAS''|''(FreeTypeFont|ImageDraw)'' object has no attribute ''(getsize|textsize)''': {hold: 'pillow<10'}
    'load\(\) missing 1 required positional argument: ''Loader''': {hold: 'pyyaml<6'}
    'Descriptors can ?not be created directly': {hold: 'protobuf<3.21'}
    'name ''(DEFAULT_CIPHERS|appengine)'' from ''urllib3|unexpected keyword argument ''method_whitelist''|urllib3 v2\S* only supports OpenSSL': {hold: 'urllib3<2'}
    'Client\.__init__\(\) got an unexpected keyword argument ''(proxies|app)''': {hold: 'httpx<0.28'}
    '''EntryPoints'' object has no attribute ''get''': {hold: 'importlib-metadata<5'}
    'name ''_unicodefun'' from ''click''|name ''get_(os_args|terminal_size)'' from ''click': {hold: 'click<8.1'}
    '''Engine'' object has no attribute ''(execute|table_names)''|module ''sqlalchemy'' has no attribute ''__all__''': {hold: 'sqlalchemy<2'}
    'module ''bcrypt'' has no attribute ''__about__''': {hold: 'bcrypt<4.1'}
    'module ''mistune'' has no attribute ''(Renderer|BlockGrammar)''': {hold: 'mistune<2'}
    'attrib\(\) got an unexpected keyword argument ''convert''': {hold: 'attrs<19.2'}
  symptoms:
    - "ImportError: cannot import name 'url_quote' from 'werkzeug.urls' (/srv/.venv/lib/python3.12/site-packages/werkzeug/urls.py)"
    - "AttributeError: module 'numpy' has no attribute 'float'."
    - "TypeError: load() missing 1 required positional argument: 'Loader'"
    - "ModuleNotFoundError: No module named 'flask._compat'"
  near_misses:
    - "AttributeError: module 'numpy' has no attribute 'flaot'"
  keywords: [unpinned dependency released a breaking version, downgrade a python library]
  root_causes:
    - A newer version of the library removed it, and nothing held that library back
  fixes:
    - step: The environment has drifted from the project's pins, so install those again
      when: drifted
      command: python3 -m pip install -r requirements.txt
    - step: Install an older version that has it, with whatever goes with that, and pin it in the project's requirements
      when: pip_list !against_pin
      command: python3 -m pip install -r requirements.txt <hold>
    - step: Install the last version that has it, and pin that in the project's requirements
      when: '!pip_list'
      command: python3 -m pip install <hold>
    - step: Install the last version that has it, and pin that in the project's requirements
      when: pip_list against_pin
      command: python3 -m pip install <hold>
    - step: Or upgrade the package that uses it
      when: culprit
      command: python3 -m pip install --upgrade <culprit>
    - step: Or change your code to what the newer version offers
      when: '!culprit'

- id: starter-python-renamed-package
  title: The package is published under another name
  category: python
  severity: low
  pattern:
    - 'The ''sklearn'' PyPI package is deprecated'
  symptoms:
    - The 'sklearn' PyPI package is deprecated, use 'scikit-learn'
  near_misses:
    - "ModuleNotFoundError: No module named 'sklearn'"
  keywords: [pip install sklearn fails]
  root_causes:
    - The project asks for sklearn, which now refuses to install
  fixes:
    - step: Let it install this once. Then require scikit-learn in its place
      command: export SKLEARN_ALLOW_DEPRECATED_SKLEARN_PACKAGE_INSTALL=True

- id: starter-python-environ
  title: Python needs an environment variable that is not set
  category: python
  severity: medium
  several: true
  pattern:
    - 'KeyError: ''(?-i:[A-Z][A-Z0-9]*(_[A-Z0-9]+)+|PORT|HOST|HOME|USER|TOKEN|SECRET|PASSWORD|DEBUG|ENV|ENVIRONMENT|DISPLAY)'''
    - 'The SECRET_KEY setting must not be empty'
  symptoms:
    - "KeyError: 'DATABASE_URL'"
    - 'django.core.exceptions.ImproperlyConfigured: The SECRET_KEY setting must not be empty.'
  near_misses:
    - "KeyError: 'user_id'"
  keywords: [os.environ raises KeyError]
  values:
    - 'KeyError: ''(?P<name>\w+)''|The (?P<sign>(?P<name_>SECRET_KEY)) setting'
    - '(?P<sign>\benviron\b|\bos(?:\.py|>)["'':])'
  root_causes:
    - The code reads it from os.environ, and it is not exported or the .env file is not loaded
  fixes:
    - step: If the project has no .env file yet, start from its example, and load it
      when: env_example
      command: cp -n .env.example .env; set -a; . ./.env; set +a
    - step: Export the environment variable where the process starts
      command: export <name>=<value>
