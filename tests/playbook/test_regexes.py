from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slsm_memory.errors import SlsmError
from slsm_memory.playbook import regexes
from slsm_memory.playbook.regexes import MAX_PATTERN_CHARS, Regex, check_pattern, compile_pattern


@pytest.mark.parametrize(
    ("regex", "hit", "miss"),
    [
        ("ECONNREFUSED.*:5432", "econnrefused 127.0.0.1:5432", "ECONNREFUSED 127.0.0.1:54321"),
        ("refused.*5432", "refused 15432, then 5432", "refused on 15432"),
        ("status 50[23]", "status 503", "status 504"),
        (r"status (4|5)\d\d", "status 404", "status 304"),
        ("exit (137|143)", "exit 143 of 1433", "exit 1370"),
        (r"code 4\d{2}", "code 429 of 44", "code 4"),
        (r"(?<user>\w+) is not \k<user>", "ann is not ann", "ann is not bob"),
        ("denied(?! by policy)", "denied: key", "denied by policy"),
        (r"caf\u00e9 \/ closed", "CAFÉ / closed", "cafe / closed"),
        ("start[^]*end", "start\nend", "end start"),
        ("bad {json", "bad {json", "bad json"),
        (r"at 9\sAM", "at 9\u202fAM", "at 9_AM"),
        (r"tray[\s-]+full", "tray\v-full", "tray_full"),
        (r"open \S+ failed", "open a failed", "open a\u202fb failed"),
        (r"port 5432\s", "port 5432 is shut", "port 54321 is shut"),
        (r"(?<!no )user \w+$", "user rene", "user rené"),
        (r"(?<!no )caf\u00e9", "CAFÉ", "no café"),
        (r"(?<!retry.*)user \w+$", "user rene", "user rené"),
        (r"(?<!retry.*)denied", "it was denied", "retry 2 of it was denied"),
    ],
)
def test_a_regex_reads_as_in_javascript_but_takes_numbers_whole(regex, hit, miss):
    assert compile_pattern(regex).search(hit)
    assert not compile_pattern(regex).search(miss)


def test_a_regex_that_only_one_engine_takes_still_searches():
    assert compile_pattern(r"tray 8|\22").search("tray 8 of 88") == (0, 6)


def test_a_span_counts_characters():
    assert compile_pattern("full").search("é💥 full") == (3, 7)


def test_a_search_that_backtracks_does_not_depend_on_the_clock(monkeypatch):
    monkeypatch.setattr(regexes, "SEARCH_SECONDS", 1e-9)
    regex = compile_pattern("(?=(a|aa)+$)|(?<!no )disk.* full")
    assert regex.search("a" * 5000 + "!") is None
    assert regex.search("é " + "a" * 16 + "! disk 1 is full") == (20, 34)


def test_a_long_text_is_searched_too():
    assert compile_pattern("(?<!no )disk full").search("x" * 2_000_000 + "disk full") == (2_000_000, 2_000_009)


@pytest.mark.parametrize("regex", ["(a+)+$", "(a|a)*b(?!c)", r"(?=(a|aa)+$)", "(a|a)+1$"])
def test_a_catastrophic_regex_ends(regex):
    assert compile_pattern(regex).search("a" * 5000 + "12") is None


@pytest.mark.parametrize(
    ("regex", "message"),
    [
        *((regex, "matches everything") for regex in ("", ".", ".*", r"\w+", "^", "timeout|", "(disk full)?")),
        *((regex, "is invalid") for regex in ("(open", "a)(b", "[open", "*.log", "end\\", "[" * MAX_PATTERN_CHARS)),
        ("(?=x)((a{999}){999}){999}", "repeats too much"),
        ("a" * (MAX_PATTERN_CHARS + 1), "longer than 10,000"),
    ],
    ids=lambda value: value[:20],
)
def test_an_unfit_regex_is_refused(regex, message):
    with pytest.raises(SlsmError, match=message):
        check_pattern(regex)


def with_loaded(*modules):
    return mock.patch.object(regexes, "sys", mock.Mock(modules=modules))


PIECES = ["a", "K", "s", " ", "1", "12", ".", ".*", r"\S+", r"\s", r"\d+", r"\w*", r"\.", r"\ ", "^", "$", "|", "é"]


@given(st.lists(st.sampled_from(PIECES), max_size=5).map("".join), st.text("akKS 12.\r\n\v\x1c_é\u212a", max_size=6))
def test_a_simple_regex_finds_the_same_in_any_engine(regex, text):
    by_re2 = Regex(f"(?:{regex})").search(text)
    for loaded in ("re", "pcre2"):
        with with_loaded(loaded):
            assert Regex(regex).search(text) == by_re2


@pytest.mark.parametrize("loaded", ["re", "pcre2"])
@pytest.mark.parametrize(
    ("regex", "text", "needs_re2"),
    [
        ("tray .* is full", "Tray 8 is full", False),
        ("a.*a.*a.*a.*bc", "a " * 100 + "c", True),
        (r"\w+ not found", "a" * 9000, True),
        ("a.*b", "a\n" * 6000, True),
        ("(a+)+b", "aaaa", True),
        ("full$", "full\n", True),
    ],
    ids=range(6),
)
def test_what_another_engine_could_be_slow_or_wrong_in_goes_to_re2(loaded, regex, text, needs_re2):
    with with_loaded(loaded), mock.patch.object(regexes, "_compile_linear", wraps=regexes._compile_linear) as linear:
        Regex(regex).search(text)
    assert linear.called == needs_re2
