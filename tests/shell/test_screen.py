import pytest

from slsm_cli.shell.recorder import Recording
from slsm_cli.shell.scripts import START_MARK
from slsm_reflect.output.screen import output_after, output_on_screen

EARLIER = "~/shop$ make\nError: an earlier one\n"


@pytest.mark.parametrize(
    ("typed", "echo", "output"),
    [
        ("make", "~/shop$ make", "make: *** No targets.  Stop."),
        ("make", "➜  shop git:(main) ✗ make          12:01", "Error: late"),
        ("make", "➜  shop make", "Error: late"),
        ("npm test", "shop on main\n❯ npm test", "Error: late\nnpm ERR! command sh -c npm test"),
        ("sudo make", "~/shop$ sudo !!\nsudo make", "Error: late"),
        ("make", "~/shop$ !!\nmake", "Error: late"),
        ("make", "~/shop$ make", "Error: late!\nmake"),
        ("make  -j2", "~/shop$ make \\\n>  -j2", "Error: late"),
        ("for x in a; do make; done", "~/shop$ for x in a\n> do make\n> done", "Error: late"),
        ("make all check", "~/shop$ make al\nl check", "Error: late"),
        ("make all check", "~/shop$ make all\ncheck", "Error: late"),
        ("for x in a; do\n  make\ndone", "~/shop$ for x in a; do\n>   make\n> done", "Error: late"),
        (f"make{' ' * 40}all", f"~/shop$ make{' ' * 40}check\n~/shop$ make{' ' * 40}all", "Error: late"),
        ("echo (a|b)* $x", "~/shop$ echo (a|b)* $x", "Error: late"),
    ],
)
def test_the_output_is_what_follows_the_last_echo(typed, echo, output):
    assert output_on_screen(f"{EARLIER}{echo}\n{output}\n\n\n", typed) == output


def test_an_earlier_error_is_not_taken_for_that_of_a_quiet_or_unseen_command():
    assert output_on_screen(f"{EARLIER}~/shop$ make\n", "make") == ""
    assert output_on_screen(EARLIER, "cargo build") is None
    assert output_on_screen("~/shop$ cmake\nError: another program's", "make") is None


def test_an_output_that_has_scrolled_or_cleared_its_echo_away_is_the_whole_screen():
    assert output_on_screen("compiling\n" * 5000 + "Error: late", "make").count("\n") == 1999
    assert output_on_screen("Error: late", "clear; make") == "Error: late"


@pytest.mark.parametrize(
    ("later", "output"),
    [
        ("[12:02] $ make\nError: late", "Error: late"),
        ("[12:02] $  make\nError: late", None),
        ("[12:02] $ ls\nError: late", None),
        ("(1) [12:02] $  vault login\nError: late", None),
    ],
)
def test_a_command_that_is_not_in_the_history_counts_only_if_it_is_a_repeat(later, output):
    assert output_on_screen(f"[12:01] $ make\nError: an earlier one\n{later}", "make", is_unlisted=True) == output


@pytest.mark.parametrize("size", [1, 7, 1000])
def test_a_recording_holds_the_last_output_without_the_alternate_screen(size):
    stream = f"{START_MARK}Error: old\r\n$ mkae\b\b\bake\r\n{START_MARK}\x1b[?1049hError: in a file\x1b[?1049lError: late\r\n"
    recording = Recording()
    for start in range(0, len(stream), size):
        recording.add(stream[start : start + size].encode())
    assert output_after(*recording.text().split("\0"), "make", is_unlisted=True) == "Error: late\n"
