import pytest

from slsm_reflect.diagnosis.faults import Fault
from slsm_reflect.output.causes import causes_in
from slsm_reflect.rules import NO_RULES

REFUSED = "ConnectionRefusedError: [Errno 111] Connection refused"
CLIENT = "redis.exceptions.ConnectionError: Error 111 connecting to 127.0.0.1:4711. Connection refused."
LIBRARY = "/srv/.venv/lib/python3.11/site-packages/redis/connection.py"
HANDLING = "During handling of the above exception, another exception occurred:"


def short(file, function, thrown):
    return f"{file}:7: in {function}\n    work()\nE   {thrown}\n"


def long(file, function, thrown, source="work()"):
    return f"\n    def {function}():\n>       {source}\nE       {thrown}\n\n{file}:7: {thrown.partition(':')[0]}\n"


def cause_of_test(*links):
    output = "____ test_a ____\n" + f"\n{HANDLING}\n".join(links)
    cause = causes_in(output, NO_RULES)[0]
    assert cause.message in output.split("\n")[cause.line - 1]
    return cause


@pytest.mark.parametrize("style", [short, long])
def test_a_chain_in_pytest_has_the_cause_that_its_traceback_would(style):
    assert cause_of_test(style(LIBRARY, "_connect", REFUSED), style(LIBRARY, "connect", CLIENT)).message == CLIENT
    handled = style("cart.py", "total", "KeyError: 'sku'")
    assert cause_of_test(handled, style("db.py", "load", REFUSED)).message == REFUSED


def test_a_library_that_probes_its_argument_has_the_last_word():
    probe, verdict = "AttributeError: 'str' object has no attribute '_run'", "db.ArgumentError: Not a statement: 'x'"
    assert cause_of_test(short(LIBRARY, "run", probe), short(LIBRARY, "run", verdict)).message == verdict


@pytest.mark.parametrize(
    ("file", "source", "kind"),
    [
        ("/usr/lib/python3.11/unittest/mock.py", "raise effect", Fault.ASSERTION),
        ("tests/test_db.py", 'raise OSError(111, "Connection refused")', Fault.ASSERTION),
        ("tests/test_db.py", "socket.connect(address)", Fault.ENVIRONMENT),
        (LIBRARY, 'raise OSError(111, "Connection refused")', Fault.ENVIRONMENT),
    ],
)
def test_an_error_that_a_test_staged_is_not_the_environments(file, source, kind):
    assert cause_of_test(long(file, "call", REFUSED, source)).diagnosis.fault is kind


def test_staged_errors_in_unittest_and_jest():
    unittest = (
        f"ERROR: test_a (test_db.T.test_a)\n{'-' * 70}\nTraceback (most recent call last):\n"
        '  File "test_db.py", line 6, in test_a\n    load()\n'
        f'  File "/usr/lib/python3.11/unittest/mock.py", line 9, in _call\n    raise effect\n{REFUSED}\n'
    )
    jest = (
        "  ● loads\n\n    connect ECONNREFUSED\n\n"
        "    > 2 | query.mockRejectedValue(new Error('connect ECONNREFUSED'));\n\n"
        "      at Object.<anonymous> (db.test.js:2:37)\n"
    )
    assert [causes_in(output, NO_RULES)[0].diagnosis.fault for output in (unittest, jest)] == [Fault.ASSERTION] * 2
