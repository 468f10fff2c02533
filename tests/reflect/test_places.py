"""The cause of an event and its place."""

import pytest

from slsm_reflect.diagnosis.cause import find_cause
from slsm_reflect.diagnosis.diagnose import diagnose
from slsm_reflect.diagnosis.faults import Fault
from slsm_reflect.diagnosis.signals import conflict
from slsm_reflect.identity.relate import place_fits
from slsm_reflect.runtimes import RUNTIMES

HANDLING = "\n\nDuring handling of the above exception, another exception occurred:\n\n"
DIRECT = "\n\nThe above exception was the direct cause of the following exception:\n\n"


def python(exception, *frames):
    lines = [f'  File "{path}.py", line 7, in {function}' for path, _, function in (f.rpartition(".") for f in frames)]
    return "\n".join(["Traceback (most recent call last):", *lines, exception])


def jvm(exception, *frames):
    return "\n".join([exception, *(f"\tat {frame}(A.java:7)" for frame in frames)])


SYNTAXES = [syntax for runtime in RUNTIMES for syntax in runtime.frames]


@pytest.mark.parametrize(("trace", "place"), [pair for syntax in SYNTAXES for pair in syntax.samples.items()])
def test_the_place_is_the_innermost_frame_of_the_users_own(trace, place):
    assert find_cause(trace).site.place == place


CHAINS = {
    "a handled miss on the way to an outage": (
        python("IndexError: pop from empty list", "/v/site-packages/redis/pool.get")
        + HANDLING
        + python("ConnectionRefusedError: [Errno 111] Connection refused", "/v/site-packages/redis/conn.connect")
        + HANDLING
        + python("redis.ConnectionError: Error 111 connecting to cache:6379. Connection refused.", "cart.load"),
        "ConnectionRefusedError: [Errno 111] Connection refused … cache port 6379",
        "cart.load",
    ),
    "a client that names what it called": (
        python("ConnectionRefusedError: [Errno 111] Connection refused", "/v/site-packages/kv/conn.connect")
        + HANDLING
        + python(
            "kv.Error: connecting to cache:7001. Connection refused.", "cart.load", "/v/site-packages/kv/conn.get"
        ),
        "kv.Error: connecting to cache:7001. Connection refused.",
        "cart.load",
    ),
    "a bug in the fallback": (
        python("FileNotFoundError: [Errno 2] No such file or directory: 'a'", "cart.load")
        + HANDLING
        + python("ValueError: could not convert string to float: 'x'", "cart.load", "cart.rebuild"),
        "ValueError: could not convert string to float: 'x'",
        "cart.rebuild",
    ),
    "an import that has a fallback": (
        python("ModuleNotFoundError: No module named 'cPickle'", "cart.load")
        + HANDLING
        + python("ModuleNotFoundError: No module named 'dill'", "cart.load"),
        "ModuleNotFoundError: No module named 'dill'",
        "cart.load",
    ),
    "a missing file in an import's fallback": (
        python("ModuleNotFoundError: No module named 'ujson'", "cart.load")
        + HANDLING
        + python("FileNotFoundError: [Errno 2] No such file or directory: 'a.json'", "cart.load"),
        "FileNotFoundError: [Errno 2] No such file or directory: 'a.json'",
        "cart.load",
    ),
    "advice on a missing import": (
        python("ModuleNotFoundError: No module named 'dill'", "cart.load")
        + HANDLING
        + python("ImportError: Couldn't import dill. Is it installed?", "cart.load"),
        "ModuleNotFoundError: No module named 'dill'",
        "cart.load",
    ),
    "a fallback that uses the key that missed": (
        python("KeyError: 'a.json'", "cart.load")
        + HANDLING
        + python("FileNotFoundError: [Errno 2] No such file or directory: 'a.json'", "cart.load"),
        "FileNotFoundError: [Errno 2] No such file or directory: 'a.json'",
        "cart.load",
    ),
    "a handler that only renames the error": (
        python("ZeroDivisionError: division by zero", "jobs.run", "cart.total")
        + HANDLING
        + python("JobError: job 7 failed", "jobs.run"),
        "ZeroDivisionError: division by zero",
        "cart.total",
    ),
    "a stated cause": (
        python("TypeError: no len()", "/v/site-packages/x/y.z") + DIRECT + python("Bad: order 7", "cart.total"),
        "TypeError: no len()",
        "cart.total",
    ),
    "a miss under a wrapper": (
        jvm("a.JobException: Job failed", "a.Jobs.run")
        + jvm("\nCaused by: java.util.NoSuchElementException: No value", "a.Cart.total"),
        "java.util.NoSuchElementException: No value",
        "Cart.total",
    ),
    "a miss under an error with its own reason": (
        jvm("a.RateException: the rates are stale", "a.Rates.get")
        + jvm("\nCaused by: java.util.NoSuchElementException", "a.Pool.take"),
        "a.RateException: the rates are stale",
        "Rates.get",
    ),
    "a miss that the error quotes": (
        jvm("a.RateException: no such rate", "a.Rates.get")
        + jvm("\nCaused by: java.util.NoSuchElementException: no such rate", "a.Table.find"),
        "java.util.NoSuchElementException: no such rate",
        "Table.find",
    ),
    "pytest's short form": (
        "cart.py:8: in load\n    return CACHE[key]\nE   KeyError: 7"
        + HANDLING
        + "test_cart.py:3: in test_load\ncart.py:10: in load\ncart.py:2: in rebuild\nE   ValueError: no rate\nE   for 7",
        "ValueError: no rate",
        "cart.rebuild",
    ),
    "a class in lower case": (
        "request failed\nerror: too many clients\n    at load (/app/cart.js:1:2)",
        "error: too many clients",
        "cart.load",
    ),
    "Ruby's cause": (
        "/a/rates.rb:9:in `rescue in load': rates are stale (RuntimeError)\n\tfrom /a/rates.rb:7:in `load'\n"
        "/a/pool.rb:2:in `take': key not found: :rates (KeyError)\n\tfrom /a/rates.rb:8:in `load'",
        "rates are stale (RuntimeError)",
        "rates.load",
    ),
    "PHP's previous exception": (
        "Uncaught Exception: cache miss in /a/Pool.php:2\nStack trace:\n#0 /a/Rates.php(8): Pool->take()\n#1 {main}\n\n"
        "Next RangeException: stale in /a/Rates.php:9\nStack trace:\n#0 /a/i.php(1): Rates->load()\n#1 {main}",
        "RangeException: stale in /a/Rates.php:9",
        "Rates.load",
    ),
    ".NET's inner exception": (
        "Shop.RateException: The rates are stale\n ---> System.KeyNotFoundException: No key\n   at Shop.Pool.Take()\n"
        "   --- End of inner exception stack trace ---\n   at Shop.Rates.Load()",
        "Shop.RateException: The rates are stale",
        "Rates.Load",
    ),
}


@pytest.mark.parametrize(("message", "text", "place"), CHAINS.values(), ids=CHAINS)
def test_the_cause_of_a_chain_is_the_failure_that_mattered(message, text, place):
    cause = find_cause(message)
    assert (cause.text, cause.site.place) == (text, place)
    assert text.partition(" … ")[0] in message.split("\n")[cause.line]


@pytest.mark.parametrize(
    ("text", "is_environmental"),
    [
        ("OSError: [Errno 28] No space left on device", True),
        ("ModuleNotFoundError: No module named 'yaml'", True),
        ("KeyError: 'ECONNRESET'", False),
        ("ZeroDivisionError: division by zero", False),
    ],
)
def test_a_fault_is_of_the_environment_or_of_the_code(text, is_environmental):
    assert (diagnose(text).fault is Fault.ENVIRONMENT) == is_environmental


@pytest.mark.parametrize(
    ("wanted", "place", "fits"),
    [
        ("", "cart.total", True),
        ("cart.total", "", False),
        ("Cart#total", "Shop.Cart.total", True),
        ("cart.total", "order.total", False),
        ("cart", "cart.total", False),
    ],
)
def test_a_place_fits_however_much_of_its_module_is_named(wanted, place, fits):
    assert place_fits(wanted, place) == fits


def test_signals_conflict_only_in_a_kind_that_both_have():
    assert conflict({"http:502", "class:A"}, {"http:504", "class:A"})
    assert not conflict({"http:502"}, {"class:A"})
    assert not conflict({"http:502", "http:504"}, {"http:504"})
    assert not conflict({"http:502"}, {"http:504"}, ["errno"])
