"""The shell parser: a command line as steps, each a pipeline of stages. It only reads text."""

import re
from collections.abc import Iterator

from slsm_reflect.compiling import lazy
from slsm_reflect.tuples import NamedTuple

MAX_SCRIPT_CHARS = 20_000
PLACEHOLDER = lazy(r"< (\w+) >")  # in a fix's command

_TOKEN = lazy(
    r"""
      (?P<comment>\#[^\n]*)
    | (?P<redirect>\d?>&[\d-]|(?:&|\d)?>>?|<<<|<<-?|<)
    | (?P<joint>&&|\|\||[;\n]|&(?!>))
    | (?P<pipe>\|&?)
    | (?P<word>(?:'[^']*+'|"(?:[^"\\]|\\.)*+"|\$\([^()]*+\)|\\[^\n]|[^\s'"\\;&|<>()])++)
    | (?P<stray>[()'"])
    """,
    re.DOTALL,
)
_HEREDOC = lazy(r"""(?ms)(?<!<)<<-?[ \t]*+['"\\]?(\w++)[^\n]*+(?P<body>.*?(?:^[ \t]*+\1$|\Z))""")
_KEYWORDS = frozenset({"!", "{", "}", "do", "done", "elif", "else", "esac", "fi", "if", "then", "until", "while"})
_HEADINGS = frozenset({"for", "case", "function"})  # the words after these are no command


class Stage(NamedTuple):
    """One program of a pipeline."""

    words: tuple[str, ...]  # as typed, quotes included, without redirections
    outputs: tuple[str, ...]  # the files that it redirects output to
    inputs: tuple[str, ...]  # the files that it takes input from
    silenced: bool  # its standard output goes to one of those files
    start: int
    end: int  # of its last word or file; a redirection to a scratch file is left out
    replaced: tuple[str, ...] = ()  # the outputs that lose what they held, other than scratch files

    @property
    def written(self) -> list[str]:
        """The files that it is meant to change."""
        return [path for path in self.outputs if not _is_scratch(path)]


class Pipeline(NamedTuple):
    stages: tuple[Stage, ...]
    joint: str  # what leads to it from the pipeline before: "&&", "||", ";" and so on
    has_heredoc: bool


class Script(NamedTuple):
    text: str
    pipelines: list[Pipeline]
    is_plain: bool  # with no loop, subshell or broken quote, so each pipeline can be taken out and run alone
    in_background: bool

    @property
    def is_one_chain(self) -> bool:
        """Whether any program that fails makes the whole line fail."""
        return all(len(each.stages) == 1 and each.joint in ("", "&&") for each in self.pipelines)


def parse(text: str) -> Script:
    text = bare = text.strip()[:MAX_SCRIPT_CHARS]
    if "<<" in text:  # A here-document's text is no command. Spaces take its place, so that positions stay true.
        bare = _HEREDOC.sub(lambda found: text[found.start() : found.start("body")].ljust(len(found[0])), text)
    tokens = [token for token in _TOKEN.finditer(bare) if not token["comment"]]
    pipelines, is_plain = [], not any(token["stray"] for token in tokens)
    for joint, run in _runs(tokens, "joint"):
        typed = [stage for _, part in _runs(run, "pipe") if (stage := _stage(part)).words]
        stages = tuple(stage for stage in map(_without_keywords, typed) if stage.words)
        is_plain = is_plain and list(stages) == typed
        if stages:
            pipelines.append(Pipeline(stages, joint, any(token["redirect"] in ("<<", "<<-") for token in run)))
    return Script(text, pipelines, is_plain, in_background=bool(tokens) and tokens[-1][0] == "&")


def unquoted(word: str) -> str:
    return word.strip("'\"")


def _runs(tokens: list[re.Match[str]], separator: str) -> Iterator[tuple[str, list[re.Match[str]]]]:
    """The runs of tokens between separators, each with the separator before it."""
    before, run = "", list[re.Match[str]]()
    for token in tokens:
        if token[separator] and run and not run[-1]["pipe"]:
            yield before, run
            before, run = token[0], []
        elif not token[separator]:
            run.append(token)
    if run:
        yield before, run


def _stage(tokens: list[re.Match[str]]) -> Stage:
    words, outputs, inputs, replaced = [], [], [], []
    redirect, silenced, end = "", False, tokens[0].start()
    for token in tokens:
        if token["word"]:
            if not redirect:
                words.append(token[0])
            elif "<" in redirect:
                inputs.append(token[0])
            else:
                outputs.append(unquoted(token[0]))
                silenced = silenced or redirect[0] != "2"
                # Emptying a log on purpose is not the same as sending a program's output to one.
                empties = outputs[-1].startswith("/var/") or (words == [":"] and outputs[-1] != "/dev/null")
                is_kept = ">>" in redirect or (_is_scratch(outputs[-1]) and not empties)
                replaced += [] if is_kept else outputs[-1:]
            if ">" not in redirect or not _is_scratch(outputs[-1]):
                end = token.end()
        redirect = "" if ">&" in token[0] else token["redirect"] or ""
    return Stage(tuple(words), tuple(outputs), tuple(inputs), silenced, tokens[0].start(), end, tuple(replaced))


def _without_keywords(stage: Stage) -> Stage:
    words = stage.words
    while words and words[0] in _KEYWORDS:
        words = words[1:]
    return stage._replace(words=() if words and words[0] in _HEADINGS else words)


def _is_scratch(path: str) -> bool:
    return path.startswith(("/dev/", "/tmp/")) or path.endswith((".log", ".out"))
