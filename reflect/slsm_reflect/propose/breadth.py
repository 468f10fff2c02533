"""What a regex must not match, and wording that is too vague to make a regex of."""

from slsm_reflect.compiling import lazy
from slsm_reflect.diagnosis.signals import signals_in
from slsm_reflect.diagnosis.templates import pieces
from slsm_reflect.words import CUES, PREPOSITIONS, is_common

# What programs print when all is well, in the words that they also use for trouble.
HEALTHY_OUTPUT = (
    "Tests: 0 failed, 48 passed, 48 total",
    "Tests run: 12, Failures: 0, Errors: 0, Skipped: 0",
    "test result: ok. 31 passed; 0 failed; 0 ignored",
    "Found 0 errors. Watching for file changes.",
    "Build succeeded. 0 Warning(s) 0 Error(s)",
    "webpack compiled successfully",
    "PASS src/errors/handler.test.js",
    "tests/test_exceptions.py::test_timeout PASSED",
    "ok  example.com/shop/cart 0.012s",
    "Compiling thiserror v1.0.61",
    "Successfully installed exceptiongroup-1.2.0 async-timeout-4.0.3",
    "added 312 packages, and audited 313 packages in 4s",
    "Started nginx.service - A high performance web server.",
    "Listening on http://127.0.0.1:8080",
    "Connection to the database established (timeout 30s)",
    "database system is ready to accept connections",
    "Ready to accept connections tcp",
    '10.0.0.7 - - [05/Jan/2026:10:00:00 +0000] "GET /health HTTP/1.1" 200 17',
    '10.0.0.7 - - [05/Jan/2026:10:00:01 +0000] "POST /api/orders HTTP/1.1" 201 90',
    "level=info msg=done error=nil status=200",
    "Process finished with exit code 0",
    "Your branch is up to date with 'origin/main'.",
)

# Each row has errors that share their frame of words, and need different fixes.
UNRELATED_ERRORS = (
    ("KeyError: 'user_id'", "KeyError: 'currency'"),
    ("AttributeError: 'Order' object has no attribute 'total'", "AttributeError: 'str' object has no attribute 'get'"),
    ("ValueError: too many values to unpack (expected 2)", "ValueError: time data '' does not match format '%Y'"),
    ("TypeError: items.map is not a function", "TypeError: client.close is not a function"),
    ("Cannot read properties of undefined (reading 'url')", "Cannot read properties of undefined (reading 'length')"),
    ("IndexError: list index out of range", "IndexError: pop from empty list"),
    ("RuntimeError: Event loop is closed", "RuntimeError: dictionary changed size during iteration"),
    ("AssertionError: expected 3 to equal 4", "AssertionError: the basket is not empty"),
    ("java.lang.NullPointerException: name is null", "java.lang.NullPointerException: entity must not be null"),
    ("java.lang.IllegalStateException: Stream closed", "java.lang.IllegalStateException: No current session"),
    ("java.lang.IllegalArgumentException: bound must be positive", "java.lang.IllegalArgumentException: No enum"),
    ("undefined method 'name' for nil (NoMethodError)", "undefined method 'each' for nil (NoMethodError)"),
    ("panic: runtime error: integer divide by zero", "panic: runtime error: slice bounds out of range [:9]"),
    ('column "nickname" does not exist', 'column "shipped_at" does not exist'),
    ('relation "invoices" does not exist', 'relation "sessions" does not exist'),
    (
        'duplicate key value violates unique constraint "a_pkey"',
        'duplicate key value violates unique constraint "b_key"',
    ),
    ("cp: cannot create '/etc/hosts': Permission denied", "git@example.com: Permission denied (publickey)"),
    ("cat: notes.txt: No such file or directory", "fatal error: zlib.h: No such file or directory"),
    ("dial tcp 10.0.0.7:5432: connect: connection refused", "ssh: connect to host gate port 22: Connection refused"),
    ("bash: terraform: command not found", "bash: yarn: command not found"),
    ("ModuleNotFoundError: No module named 'numpy'", "ModuleNotFoundError: No module named 'settings'"),
    ("Error: Cannot find module 'left-pad'", "Error: Cannot find module './routes'"),
    ("FAIL src/basket.test.js", "FAIL src/login.test.js"),
    ("FAILED tests/test_tax.py::test_rounding", "FAILED tests/test_mail.py::test_subject"),
    ("Failed to start nginx.service - A web server.", "Failed to start backup.service - Nightly backup."),
    ("Error: Command failed: make docs", "Error: Command failed: git push"),
)

_WORD = lazy(r"[^\W\d]{2,}+ (?:'t)?")
_TOP_FOLDER = lazy(r"(?<![\w/.-]) \w++/ (?=<path>)")  # such as src/
_CUED = lazy(r"(\w++) \W{1,3} <")
_GRAMMAR = PREPOSITIONS | {"be", "could", "did", "does", "is", "no", "not", "the", "was"}
_MAX_VAGUE_WORDS = 2


def is_vague(template: str) -> bool:
    """Whether all that says what it is about is in its placeholders, as in "Cannot open <path>"."""
    parts = pieces(_TOP_FOLDER.sub("", template))
    text = " ".join(text for text, is_placeholder in parts if not is_placeholder)
    if not any(is_placeholder for _, is_placeholder in parts) or any(map(str.isdigit, text)):
        return False
    if any(cue.lower() in CUES - {"file"} for cue in _CUED.findall(template)):  # "user <*>" is about users
        return False
    classes = {signal.removeprefix("class:") for signal in signals_in(text)}
    words = [word for word in _WORD.findall(text) if word not in classes and word.lower() not in _GRAMMAR]
    return len(words) <= _MAX_VAGUE_WORDS and all(map(is_common, words))
