import pytest

from slsm_reflect.logs.automata import Openings, lines_holding

TEXT = b"first\nINFO a\nDEBUG b\nERROR c\nINFO d\nINFO unfinished"


@pytest.mark.parametrize(
    ("start", "end", "reached"),
    [
        (b"INFO a", None, b"ERROR c"),
        (b"ERROR c", None, b"ERROR c"),
        (b"INFO d", None, b"INFO unfinished"),
        (b"INFO a", b"b\nERROR", b"DEBUG b"),
        (b"INFO a", b"DEBUG b", b"DEBUG b"),
        (b"first", None, b"first"),
    ],
)
def test_only_whole_lines_with_a_known_start_are_passed_over(start, end, reached):
    reach = Openings([rb"INFO\ ", rb"DEBUG\ "])
    assert reach(TEXT, TEXT.index(start), TEXT.index(end) if end else len(TEXT)) == TEXT.index(reached)


def test_the_other_lines_are_found_in_one_go():
    others = Openings([rb"DEBUG\ "]).others(TEXT, TEXT.index(b"INFO a"), TEXT.index(b"INFO d") + 6)
    assert list(others) == [TEXT.index(line) for line in (b"INFO a", b"ERROR c", b"INFO d")]


@pytest.mark.parametrize("source", [b"ERROR c", b"ERRORS? c", b"FATAL|ERROR", rb"ERR(?:OR|ATA) \w", b"[Ee]RROR"])
def test_a_line_is_found_however_little_of_its_source_is_plain(source):
    assert lines_holding([source, b"FATAL"], TEXT) == [TEXT.index(b"ERROR c")]
