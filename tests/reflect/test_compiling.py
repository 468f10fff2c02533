import re

import pytest

from slsm_memory.saved_regexes import saved_regexes
from slsm_reflect import compiling


@pytest.mark.parametrize(
    ("source", "flags", "text"),
    [
        (r"(?P<level>warn|error) (\d+)(?P<rest>.*)", re.IGNORECASE, "an ERROR 42 é"),
        (rb"(?m)^(\w+)$", 0, b"one two\nthree"),
        (r"(?<!\S) \# (\w+)", re.VERBOSE, "a#b #ñu"),
    ],
)
def test_a_built_in_regex_is_the_one_that_python_compiles(source, flags, text):
    ours, pythons = compiling.built_in(source, flags), re.compile(source, flags)

    assert ours == pythons
    assert ours.search(text).groupdict() == pythons.search(text).groupdict()
    assert ours.search(text).lastgroup == pythons.search(text).lastgroup


@pytest.fixture
def saved(home, monkeypatch):
    monkeypatch.setattr(compiling.__spec__, "cached", "/no/bytecode/here.pyc")
    home.cache.mkdir(exist_ok=True)
    with saved_regexes():
        compiling.built_in(source := f"kept for {re.escape(home.root.parent.name)}")
    del compiling.programs[source, 0]
    return source, next(home.cache.glob("regexes-*"))


def test_the_next_process_finds_what_was_compiled(saved):
    with saved_regexes():
        assert (saved[0], 0) in compiling.programs


def test_a_damaged_file_of_regexes_is_passed_over(saved):
    source, file = saved
    file.write_bytes(file.read_bytes()[:-9])

    with saved_regexes():
        assert (source, 0) not in compiling.programs


def test_a_match_that_takes_pcre2_too_many_steps_is_still_found():
    source = "(.*?) (.*?) (.*?) (.*?)!"
    regex = compiling.Hasty(source, lambda: compiling.linear(source))
    assert regex.fullmatch("a " * 900 + "b!")[4] == "a " * 897 + "b"
