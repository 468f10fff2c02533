"""The last command's output, cut from a terminal's text. An earlier command's error must never be taken for it."""

import re

from slsm_reflect.compiling import lazy
from slsm_reflect.output.terminal import rendered

MAX_SCREEN_LINES = 2000
_ECHO_CHARS = 120
_LONG_LINES = 500  # a screen of more lines with no echo on it is taken to have lost the echo by scrolling
_LIKE_A_PROMPT = lazy(r"[$\#%>\])]\ +$ | [^\w\x00-\x7f]\ ")  # as in "~$ " and "➜  shop "
_CLEARS = lazy(r"(?:^|[;&]\s*) (?:clear|reset) \s*[;&]")
_DIGITS = lazy(r"\d+")
_EXPANDED = lazy(r"(?:^|\ ) [!^] \S .* \n \Z")  # as in "$ sudo !!", under which the shell prints what that stands for
_LEAVES = lazy(r"(?:^|[$\#%>❯]\ ) (?:exit|logout) (?:\ \d+)? (?:\s*\n.*onnection\ to\ \S+\ closed\.)? \Z", re.MULTILINE)
_TAIL_CHARS = 400
# Not every terminal joins the lines that it has wrapped, and bash's history joins those that were typed.
_WRAP = r"(?:\ *\\?\n(?:>\ )?\ *)?"
_FOR_CHAR = {";": r"(?:;|(?=\ *\n))", " ": r"\s*"}


def output_on_screen(screen: str, typed: str, *, is_unlisted: bool = False) -> str | None:
    """What follows the echo of the command. None if it is not there, or is not that of the last command.

    With `is_unlisted`, the last command may have been another, which its user kept out of the history.
    """
    screen = "\n".join(screen.rstrip().split("\n")[-MAX_SCREEN_LINES:])
    if not (echo := _last_echo(screen, typed)):
        is_all_output = screen.count("\n") >= _LONG_LINES or _CLEARS.search(typed)
        return screen if is_all_output and screen and not is_unlisted else None
    prompt, end = echo
    output = screen[end:].partition("\n")[2]
    return None if is_unlisted and (prompt.endswith("  ") or _has_prompt(output, prompt)) else output


def output_after(echo: str, output: str, typed: str, *, is_unlisted: bool = False) -> str | None:
    """For a recorded stream, in which it is known where the output starts. `echo` is the stream up to there."""
    if is_unlisted:
        last_line = next((line for line in map(rendered, reversed(echo.split("\n"))) if line), "")
        if not (found := _last_echo(last_line, typed)) or found[0].endswith("  "):
            return None
    return output.replace("\r\n", "\n")


def was_interrupted(output: str) -> bool:
    """A program that catches Ctrl-C may exit with any code, but the terminal has echoed the key."""
    return any(line.startswith("^C") or line.endswith("^C") for line in output.split("\n") if "^C" in line)


def ends_a_session(output: str) -> bool:
    """`ssh` or a nested shell has the exit code of its last command, and all the others' errors as its output."""
    return bool(_LEAVES.search(output.rstrip()[-_TAIL_CHARS:]))


def _last_echo(screen: str, typed: str) -> tuple[str, int] | None:
    """Its prompt, and where it ends. Output may repeat the command, so a line that looks like a prompt is preferred."""
    lines = [line.strip() for line in typed.strip().split("\n")]
    text = lines[-1][-_ECHO_CHARS:]
    if not text:
        return None
    spaced = " ".join(text.split())  # with a `\s*` for each space of a long run, a near miss would never end
    wrapped = _WRAP.join(_FOR_CHAR.get(char) or re.escape(char) for char in spaced)
    # After the command comes nothing, or a prompt on the right.
    found = list(re.finditer(rf"(?m){wrapped}(?=\ *$|\ {{2}})", screen))
    if found and _EXPANDED.search(screen[: found[-1].start()][-_TAIL_CHARS:]):
        found = found[-1:]
    echoes = [(screen[screen.rfind("\n", 0, each.start()) + 1 : each.start()], each.end()) for each in found]
    if text != typed.strip():
        return echoes[-1] if echoes else None
    echoes = [(prompt, end) for prompt, end in echoes if not prompt or prompt.endswith(" ")]
    return next((echo for echo in reversed(echoes) if _LIKE_A_PROMPT.search(echo[0])), echoes[-1] if echoes else None)


def _has_prompt(output: str, prompt: str) -> bool:
    """The same one, at another time of day; or one that ends alike, before a command that starts with a space."""
    start, private = _DIGITS.sub("", prompt), f"{prompt.rstrip()[-1:]}  "
    lines = _DIGITS.sub("", output).split("\n")
    return any(line.startswith(start) or private in line.rstrip() for line in lines)
