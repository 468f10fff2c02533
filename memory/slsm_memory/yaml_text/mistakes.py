"""Saying where a YAML file is broken, and what most likely broke it."""

import re

import yaml

from slsm_memory.errors import SlsmError

_CONFLICT = re.compile(r"^<{7} ", re.MULTILINE)
# The parser's own words seldom point at these. Each is looked for at the start of the lines that it complains about.
_CAUSES = (
    (re.compile(r" *```"), "this is a Markdown fence. Remove it."),
    (re.compile(r" *(?://|/\*)"), "a comment starts with # here."),
    (re.compile(r" *\t"), "this line is indented with a tab. Use spaces."),
    (re.compile(r"[ \w:-]*\xa0"), "this line has a no-break space, as text copied from a page does. Retype it."),
)
_USUAL_REMEDY = "Check the indentation, put text with `: ` or `\\` in single quotes, and start a comment with #."


def error_at(name: str, line: int, problem: str) -> SlsmError:
    return SlsmError(f"{name}, line {line}: {problem}", file=name, line=line)


def syntax_error(error: yaml.MarkedYAMLError, text: str, name: str) -> SlsmError:
    if conflict := _CONFLICT.search(text):
        return error_at(name, text.count("\n", 0, conflict.start()) + 1, "a merge conflict starts here. Resolve it.")
    line = error.problem_mark.line + 1 if error.problem_mark else 1
    began = error.context_mark.line + 1 if error.context_mark else line
    lines = text.split("\n", line)[:line]
    for number in (began, line - 1, line):  # a bad line often shows only when the next one is read
        for sign, cause in _CAUSES:
            if 0 < number <= len(lines) and sign.match(lines[number - 1]):
                return error_at(name, number, cause)
    context = f" ({error.context} that starts on line {began})" if began != line else ""
    return error_at(name, line, f"{error.problem}{context}. {_USUAL_REMEDY}")
