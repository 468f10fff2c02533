"""Splitting a command line into its steps. It only reads text, and takes whole what it cannot split safely."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_TOKEN = re.compile(
    r"""
      (?P<comment>\#[^\n]*)
    | (?P<redirect>\d?>&[\d-]|(?:&|\d)?>>?|<<<|<<-?|<)
    | (?P<joint>&&|\|\||[;\n]|&(?!>))
    | (?P<pipe>\|&?)
    | (?P<word>(?:'[^']*+'|"(?:[^"\\]|\\.)*+"|\$\([^()]*+\)|\\[^\n]|[^\s'"\\;&|<>()])++)
    | (?P<stray>[()'"])
    """,
    re.VERBOSE | re.DOTALL,
)
_HEREDOC = re.compile(r"""(?ms)(?<!<)<<-?[ \t]*+['"\\]?(\w++)[^\n]*+(?P<body>.*?(?:^[ \t]*+\1$|\Z))""")
_COMPOUND = frozenset({"for", "while", "until", "if", "case", "function", "{"})


class Stage(NamedTuple):
    """One program of a pipeline."""

    words: tuple[str, ...]  # as typed, quotes included, without redirections
    written: tuple[str, ...]  # the files that it redirects output to
    fed: tuple[str, ...]  # the files that it takes input from
    start: int
    end: int  # of its last word or file; a redirection to nowhere is left out


class Step(NamedTuple):
    stages: tuple[Stage, ...]
    joint: str  # what leads to it from the step before: "&&", "||", ";" and so on
    has_heredoc: bool = False


def split(script: str) -> list[Step] | None:
    """None for loops, subshells and broken quoting."""
    # A here-document's text is no command. Spaces take its place, so that positions stay true.
    script = _HEREDOC.sub(lambda found: script[found.start() : found.start("body")].ljust(len(found[0])), script)
    steps = []
    for joint, tokens in _runs(list(_TOKEN.finditer(script)), "joint"):
        stages = tuple(stage for _, part in _runs(tokens, "pipe") if (stage := _stage(part)).words)
        if any(token["stray"] for token in tokens) or any(stage.words[0] in _COMPOUND for stage in stages):
            return None
        has_heredoc = any(token["redirect"] in ("<<", "<<-") for token in tokens)
        if stages:
            steps.append(Step(stages, joint, has_heredoc))
    return steps


def _runs(tokens: list[re.Match[str]], separator: str) -> Iterator[tuple[str, list[re.Match[str]]]]:
    """The runs of tokens between separators, each with the separator before it."""
    before, run = "", list[re.Match[str]]()
    for token in tokens:
        if token[separator] and run and not run[-1]["pipe"]:
            yield before, run
            before, run = token[0], []
        elif not token[separator] and not token["comment"]:
            run.append(token)
    if run:
        yield before, run


def _stage(tokens: list[re.Match[str]]) -> Stage:
    words, written, fed = [], [], []
    redirect, end = "", tokens[0].start()
    for token in tokens:
        if token["redirect"]:
            redirect = "" if ">&" in token[0] else token[0]
            continue
        if not redirect:
            words.append(token[0])
        elif "<" in redirect:
            fed.append(token[0])
        elif not _is_scratch(token[0]):
            written.append(token[0])
        else:
            redirect = ""
            continue
        redirect, end = "", token.end()
    return Stage(tuple(words), tuple(written), tuple(fed), tokens[0].start(), end)


def _is_scratch(path: str) -> bool:
    path = path.strip("'\"")
    return path.startswith(("/dev/", "/tmp/")) or path.endswith((".log", ".out"))
