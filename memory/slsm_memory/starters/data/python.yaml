# Python at run time. Installing is in pip.yaml; pytest and frameworks are in python-tools.yaml.

- id: starter-python-circular-import
  title: Circular import in Python
  category: python
  severity: medium
  in_code: true
  pattern:
    - 'partially initialized module'
    - 'most likely due to a circular import'
    - 'consider renaming ''[^'']+'' (since|if) it has the same name as'
  symptoms:
    - "ImportError: cannot import name 'db' from partially initialized module 'app' (most likely due to a circular import)"
    - "AttributeError: partially initialized module 'random' has no attribute 'randint' (most likely due to a circular import)"
  near_misses:
    - "ImportError: cannot import name 'url_quote' from 'werkzeug.urls'"
  keywords: [python modules import each other, python import cycle, my file shadows a library]
  values:
    - 'module ''(?P<name>\w+)'''
  root_causes:
    - Two modules import each other at the top level
    - One of your files has the same name as a library that is imported, and shadows it
  fixes:
    - step: See whether one of your files shadows a library of that name, and rename it if so
      command: find . -maxdepth 2 -name <name>.py
    - step: 'Otherwise follow the traceback: the file that appears twice closes the cycle'
    - step: Move the shared name to a third module, or import it inside the function that uses it

- id: starter-python-import-name
  title: Python cannot import a name from a module
  category: python
  severity: medium
  general: true
  several: true
  in_code: true
  toolchain: python
  pattern:
    - 'cannot import name\b'
  symptoms:
    - "ImportError: cannot import name 'Cart' from 'shopkit.models' (/srv/.venv/lib/python3.12/site-packages/shopkit/models.py)"
    - 'ImportError: cannot import name render_page'
  near_misses:
    - "ModuleNotFoundError: No module named 'werkzeug'"
  keywords: [import broke after upgrading a python package, name was removed from library]
  values:
    - 'from ''(?P<module>[\w.]+)'''
    - '-packages/\S+(?:", line |:)\d+[^\n]*\n(?:(?! *File |\S+\.py:)[^\n]*\n){0,3}[^\n]*(?P<sign>cannot import name)'
  root_causes:
    - The installed version has moved or removed the name, or does not have it yet
  fixes:
    - step: The environment has drifted from the project's pins, so install those again
      when: drifted
      command: python3 -m pip install -r requirements.txt
    - step: Check the version and the path that is loaded
      command: python3 -m pip show <package>
    - step: Upgrade the package that does the import, or pin the one that dropped the name to an older version
      when: culprit
      command: python3 -m pip install --upgrade <culprit>
    - step: Import the name from where this version has it, or pin the package that dropped it
      when: '!culprit'

- id: starter-python-relative-import
  title: Relative import outside a package
  category: python
  severity: low
  in_code: true
  pattern:
    - 'attempted relative import (with no known parent|beyond top-level|in non-package)'
  symptoms:
    - 'ImportError: attempted relative import with no known parent package'
    - 'ValueError: attempted relative import beyond top-level package'
  near_misses:
    - 'SyntaxError: Cannot use import statement outside a module'
  keywords: [python relative import fails, running a file inside a package]
  values:
    - 'File "(?P<entry>[^"<]+\.py)"'
  root_causes:
    - The file was run by its path, so Python does not know its package
  fixes:
    - step: Run it as a module, with the directory above the package on the path
      when: root
      command: export PYTHONPATH="$PWD/<root>" && python3 -m <dotted>
    - step: Run it as a module, from the directory above the package
      when: '!root'
      command: python3 -m <dotted>

- id: starter-python-none
  title: A Python value is None
  category: python
  severity: medium
  general: true
  plain_bug: true
  pattern:
    - '''NoneType'' object (has no attribute|is not (subscriptable|iterable|callable))'
    - 'cannot unpack non-iterable NoneType'
  symptoms:
    - "AttributeError: 'NoneType' object has no attribute 'group'"
    - "TypeError: 'NoneType' object is not subscriptable"
    - 'TypeError: cannot unpack non-iterable NoneType object'
  near_misses:
    - "AttributeError: 'str' object has no attribute 'decode'"
  keywords: [python variable is unexpectedly none, function returned none]
  root_causes:
    - A look-up such as get(), first() or re.match() found nothing
    - A function lacks a return on one path, or changes its object in place as sort() does
  fixes:
    - step: Find where the value on the traceback's last line was assigned, and handle the empty case there

- id: starter-python-encoding
  title: Python used the wrong text encoding
  category: python
  severity: medium
  in_code: true
  several: true
  pattern:
    - 'Unicode(De|En)codeError'
    - 'codec can''t (de|en)code (byte|character)'
  symptoms:
    - "UnicodeDecodeError: 'utf-8' codec can't decode byte 0xff in position 0: invalid start byte"
    - "UnicodeDecodeError: 'charmap' codec can't decode byte 0x9d in position 1204: character maps to <undefined>"
    - 'UnicodeEncodeError: ''ascii'' codec can''t encode character ''\xe9'' in position 3: ordinal not in range(128)'
  near_misses:
    - "TypeError: a bytes-like object is required, not 'str'"
  keywords: [python cannot read file encoding, file is not utf-8, unicode error in python]
  values:
    - '(?P<gzip>byte 0x8b in position 1\b)|(?P<utf16>byte 0xf[fe] in position 0\b)|(?P<legacy_default>''(?:ascii|charmap)'' codec)'
  root_causes:
    - The data is binary, compressed, UTF-16 or in a legacy encoding
    - open() had no encoding, and the system's default is not UTF-8
  fixes:
    - step: 'The data is compressed with gzip: read it with gzip.open(path, "rt")'
      when: gzip
    - step: 'The data is UTF-16 or an image: pass encoding="utf-16", or open it with "rb"'
      when: utf16
    - step: Make UTF-8 the default, or pass encoding="utf-8" to open()
      when: legacy_default
      command: export PYTHONUTF8=1
    - step: See what the file holds
      when: '!gzip !utf16 !legacy_default'
      command: file --mime <file>
    - step: Pass that to open(), as in encoding="cp1252" or "latin-1", or open binary data with "rb"
      when: '!gzip !utf16 !legacy_default'

- id: starter-python-indentation
  title: Python indentation error
  category: python
  severity: low
  plain_bug: true
  pattern:
    - 'IndentationError|TabError'
    - 'inconsistent use of tabs and spaces'
  symptoms:
    - 'IndentationError: unexpected indent'
    - "IndentationError: expected an indented block after 'if' statement on line 12"
    - 'TabError: inconsistent use of tabs and spaces in indentation'
  near_misses:
    - 'SyntaxError: invalid syntax'
  keywords: [python mixed tabs and spaces, bad indentation]
  values:
    - 'File "(?P<file>[^"<]+)", line \d+\n(?!.*\n? *File)'
  root_causes:
    - An edit left a block at another depth, empty, or with tabs among spaces
  fixes:
    - step: Show the whitespace around the line, and indent the block with spaces only
      command: cat -nT <file>

- id: starter-python-event-loop
  title: asyncio event loop is running, closed or missing
  category: python
  severity: medium
  in_code: true
  several: true
  pattern:
    - 'cannot be called from a running event loop|event loop is (already running|closed)'
    - 'no (running|current) event loop'
    - '(attached|bound) to a different (event )?loop'
  symptoms:
    - 'RuntimeError: asyncio.run() cannot be called from a running event loop'
    - 'RuntimeError: This event loop is already running'
    - 'RuntimeError: Event loop is closed'
    - "RuntimeError: There is no current event loop in thread 'Thread-1'."
    - 'RuntimeError: Task <Task pending> got Future <Future pending> attached to a different loop'
  near_misses:
    - "RuntimeWarning: coroutine 'fetch' was never awaited"
  keywords: [asyncio run inside jupyter, asyncio loop error, async client reused across loops]
  root_causes:
    - asyncio.run() was called from async code or a notebook
    - A client or pool outlived the loop it was made in, often between tests
  fixes:
    - step: In async code or a notebook, await the coroutine; elsewhere call asyncio.run() once
    - step: Create and close clients inside the loop that uses them

- id: starter-python-missing-await
  title: A Python coroutine was not awaited
  category: python
  severity: medium
  plain_bug: true
  pattern:
    - 'coroutine ''[^'']+'' was never awaited'
    - '''coroutine'' object (has no attribute|is not (subscriptable|iterable))'
  symptoms:
    - "RuntimeWarning: coroutine 'Client.close' was never awaited"
    - "AttributeError: 'coroutine' object has no attribute 'json'"
    - "TypeError: 'coroutine' object is not subscriptable"
  near_misses:
    - 'RuntimeError: Event loop is closed'
  keywords: [forgot await in python, async function does not run]
  values:
    - 'File "(?P<script>[^"<]+)", line \d+, in <module>'
  root_causes:
    - An async function was called without await
  fixes:
    - step: Show where the coroutine was created, and add await there
      command: python3 -X dev <script>

- id: starter-python-not-serializable
  title: Python cannot write a value as JSON
  category: python
  severity: low
  plain_bug: true
  pattern:
    - 'is not JSON serializable'
  symptoms:
    - 'TypeError: Object of type datetime is not JSON serializable'
    - "TypeError: Decimal('9.90') is not JSON serializable"
  near_misses:
    - "TypeError: cannot pickle '_thread.lock' object"
  keywords: [json dumps fails on datetime, python object to json]
  root_causes:
    - The data holds a date, Decimal, UUID, set, NumPy number or model object
  fixes:
    - step: Convert the type that the message names, or give json.dumps a default function

- id: starter-python-arguments
  title: A Python call does not fit the signature
  category: python
  severity: medium
  general: true
  plain_bug: true
  pattern:
    - 'got an unexpected keyword argument|got multiple values for argument'
    - 'missing \d+ required (positional|keyword-only) argument'
    - 'takes (from \d+ to )?\d+ positional arguments? but \d+'
  symptoms:
    - "TypeError: Cart.__init__() got an unexpected keyword argument 'currency'"
    - "TypeError: total() missing 1 required positional argument: 'cart'"
    - 'TypeError: save() takes 1 positional argument but 2 were given'
  near_misses:
    - "TypeError: unsupported operand type(s) for +: 'int' and 'str'"
  keywords: [wrong number of arguments in python, keyword argument removed after upgrade]
  root_causes:
    - The signature changed between versions of a library
    - A method lacks self, or was called on the class
  fixes:
    - step: Read the installed signature
      command: python3 -m pydoc <module>.<function>
    - step: If both sides are libraries, upgrade the caller or pin the one it calls

- id: starter-python-key-error
  title: Python dictionary key is missing
  category: python
  severity: medium
  general: true
  plain_bug: true
  pattern:
    - '\bKeyError: \S'
  symptoms:
    - "KeyError: 'user_id'"
    - 'KeyError: "[''price''] not in index"'
  near_misses:
    - 'IndexError: list index out of range'
  keywords: [key not in dict, dataframe column missing, os.environ key missing]
  root_causes:
    - The data has another shape than the code expects, such as an error response
    - The key is an environment variable that is not set in this process
  fixes:
    - step: Print the keys that are there, and compare spelling, case and type
    - step: Use get() with a default only if the key is optional

- id: starter-python-name-error
  title: Python name is not defined
  category: python
  severity: low
  general: true
  plain_bug: true
  pattern:
    - 'NameError: (global )?name ''\w+'' is not defined'
    - 'UnboundLocalError'
  symptoms:
    - "NameError: name 'os' is not defined. Did you forget to import 'os'?"
    - "UnboundLocalError: cannot access local variable 'result' where it is not associated with a value"
    - "UnboundLocalError: local variable 'count' referenced before assignment"
  near_misses:
    - 'ReferenceError: window is not defined'
  keywords: [undefined variable in python, variable used before assignment]
  values:
    - 'File "(?P<file>[^"<]+)"(?![\s\S]*File ")'
  root_causes:
    - An import is missing, or the name is misspelt
    - The name is assigned on only some paths, or an assignment makes a global name local
  fixes:
    - step: List the undefined names
      command: ruff check --select F821,F823 <file>
    - step: Import the name, or assign it before the branch

- id: starter-python-spawn
  title: multiprocessing cannot start a worker
  category: python
  severity: medium
  in_code: true
  pattern:
    - 'start a new process before the\s+current process has finished|An attempt has been made to start a new process'
  symptoms:
    - 'RuntimeError: An attempt has been made to start a new process before the current process has finished its bootstrapping phase.'
  near_misses:
    - "_pickle.UnpicklingError: invalid load key, '<'."
  keywords: [missing main guard]
  root_causes:
    - Workers import the main module again, and it starts workers at the top level
  fixes:
    - step: Start workers under if __name__ == "__main__"

- id: starter-python-pickle
  title: An object cannot be pickled
  category: python
  severity: medium
  in_code: true
  pattern:
    - 'Can''t (pickle|get) local object|cannot pickle ''|PicklingError: Can''t pickle'
  symptoms:
    - "AttributeError: Can't pickle local object 'main.<locals>.work'"
    - "TypeError: cannot pickle '_thread.lock' object"
  near_misses:
    - "_pickle.UnpicklingError: invalid load key, '<'."
  keywords: [multiprocessing pickle error]
  root_causes:
    - A lambda, nested function, lock or connection was sent to another process, cached or deep-copied
  fixes:
    - step: Pass top-level functions and plain data, and open connections where they are used

- id: starter-python-collections-abc
  title: The abstract classes have left collections
  category: python
  severity: medium
  toolchain: python
  cases:
    'module ''collections'' has no attribute ''(Mutable|Mapping|Callable|Itera|Sequence|Set|Sized|Hashable|Container|Generator|Awaitable|\w+View)': {newest: '3.9'}
    'cannot import name ''(Mutable|Mapping|Callable|Itera|Sequence|Set|Sized|Hashable|Container|Generator|Awaitable|\w+View)\w*'' from ''collections''': {newest: '3.9'}
  symptoms:
    - "AttributeError: module 'collections' has no attribute 'MutableMapping'"
    - "ImportError: cannot import name 'Iterable' from 'collections' (/usr/lib/python3.12/collections/__init__.py)"
  near_misses:
    - "AttributeError: module 'collections' has no attribute 'OrderDict'"
  keywords: [collections mapping removed in python 3.10]
  root_causes:
    - Since Python 3.10 they are only in collections.abc
  fixes:
    - step: Upgrade the package in which the traceback ends, which is too old for this Python
      when: culprit
      command: python3 -m pip install --upgrade <culprit>
    - step: In your own code, import it from collections.abc
      when: '!culprit'

- id: starter-python-too-old
  title: The code needs a newer Python
  category: python
  severity: medium
  several: true
  toolchain: python
  cases:
    '''type'' object is not subscriptable|No module named ''zoneinfo''|''str'' object has no attribute ''remove(pre|suf)fix''': {oldest: '3.9'}
    'unsupported operand type\(s\) for \|: ''(type|types\.GenericAlias|_GenericAlias)'' and|cannot import name ''(TypeAlias|ParamSpec|TypeGuard|pairwise)'' from ''(typing|itertools)''': {oldest: '3.10'}
    'No module named ''tomllib''|cannot import name ''(Self|UTC|StrEnum|NotRequired)'' from ''(typing|datetime|enum)''|module ''datetime'' has no attribute ''UTC''': {oldest: '3.11'}
    'cannot import name ''(override|batched)'' from ''(typing|itertools)''': {oldest: '3.12'}
  symptoms:
    - "TypeError: unsupported operand type(s) for |: 'type' and 'NoneType'"
    - "ImportError: cannot import name 'UTC' from 'datetime' (/usr/lib/python3.10/datetime.py)"
  near_misses:
    - "TypeError: unsupported operand type(s) for +: 'int' and 'str'"
  keywords: [python too old for type hints, new syntax on old python]
  root_causes:
    - list[int] needs Python 3.9, X | None needs 3.10, tomllib, Self, UTC and StrEnum need 3.11, and override and batched need 3.12
  fixes:
    - step: If you cannot use a newer Python, take the name from typing_extensions or another backport

- id: starter-python-time-zone
  title: The system has no time zone data
  category: python
  severity: low
  pattern:
    - 'ZoneInfoNotFoundError|No time zone found with key|unknown time zone [A-Z]\w+/'
  symptoms:
    - "zoneinfo._common.ZoneInfoNotFoundError: 'No time zone found with key Europe/Paris'"
  near_misses:
    - "ValueError: time data '2024' does not match format '%Y-%m-%d'"
  keywords: [zoneinfo not found, tzdata missing]
  root_causes:
    - Slim images and Windows have no time zone database, or the zone's name is misspelt
  fixes:
    - step: For Python, install the data as a package; for other programs, install the system's tzdata
      command: python3 -m pip install tzdata

- id: starter-gpu-unavailable
  title: No usable GPU
  category: python
  severity: medium
  several: true
  pattern:
    - 'Torch not compiled with CUDA enabled|Found no NVIDIA driver|CUDA driver version is insufficient|No CUDA GPUs are available|torch\.cuda\.is_available\(\) is False|no kernel image is available for execution|could not select device driver .{0,30}gpu'
  symptoms:
    - 'AssertionError: Torch not compiled with CUDA enabled'
    - 'RuntimeError: Found no NVIDIA driver on your system.'
  near_misses:
    - 'RuntimeError: CUDA error: out of memory'
  keywords: [cuda not available, nvidia driver missing]
  root_causes:
    - The machine or container has no GPU or driver, or the library was built for the CPU or for another CUDA
  fixes:
    - step: See whether the driver sees a GPU, and which CUDA it supports
      command: nvidia-smi
    - step: If it does, install the build for that CUDA. If not, use the device "cpu", and load weights with map_location="cpu"
