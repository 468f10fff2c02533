"""What a shell command line does, as far as its words tell: act, only read, or hide a failure."""

import re
import zlib
from collections.abc import Iterator
from typing import NamedTuple

MAX_COMMAND_CHARS = 20_000

_HERE_DOCUMENT = r"""(?ms)(?<!<)<<-?[ \t]*['"\\]?(\w+)['"]?([^\n]*+).*?(?:^[ \t]*\1$|\Z)"""
_TOKEN = re.compile(
    r"""(?P<comment>\#[^\n]*|\\\n)
      | (?P<redirect>[\d&]?[<>]+&?)
      | (?P<operator>&&|\|[|&]?|[;&\n])
      | (?P<word>(?:[^\s|&;<>()`'"\\]|\\.|'[^']*+'|"(?:[^"\\]|\\.)*+")++)""",
    re.VERBOSE,
)


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Words that come before the program that matters.
_WRAPPERS = _names("! { do doas elif else env exec if nice nohup stdbuf sudo then time timeout until while xargs")
# Programs whose output is neither a file's text nor a failure.
_QUIET = _names(
    ". : [ [[ } cd date done echo export fi for ls popd printf pushd pwd read set sleep source tee test true wc which"
)
# Programs that print stored text. slsm is one, since its answers quote errors.
_READERS = _names(
    "ack ag awk bat cat column comm cut diff dmesg egrep fgrep find grep head journalctl jq less man more nl rg sed "
    "slsm sort strings tac tail tr uniq xxd yq zcat zgrep"
)
# Arguments that make a reader of another program: `git show`, `docker logs web`, `ssh host tail app.log`.
_READING_WORDS = _names("blame cat diff dmesg grep head journalctl log logs show status tail view --log --log-failed")
_LOG_FILE = re.compile(r"\w\.log\b(?!\()")  # but not console.log(
_SILENT_OPTIONS = {"sed": ("-i",), "grep": ("-q", "-c", "-l")}


class CommandLine(NamedTuple):
    actions: list[str]  # its commands that do more than print, without their redirections
    deciding: list[str]  # those of them that no `;`, `||` or `&` cuts off from the exit code
    hides_failure: bool  # an action can fail and leave the exit code 0
    prints_files: bool  # part of its output is a file's text
    may_quote: bool  # part of its output may be stored text: a file, a container's log, a commit


class _Step(NamedTuple):
    words: list[str]  # from the program on
    redirects: list[tuple[str, str]]  # such as (">>", "build.log")
    then: str  # the operator after it

    @property
    def program(self) -> str:
        return self.words[0].rpartition("/")[2] if self.words else ":"

    @property
    def acts(self) -> bool:
        return self.program not in _QUIET and self.program not in _READERS

    @property
    def pipes(self) -> bool:
        return self.then in ("|", "|&")

    @property
    def inputs(self) -> list[str]:
        return [*self.words[1:], *(name for redirect, name in self.redirects if redirect == "<")]

    @property
    def outputs(self) -> list[str]:
        copies = self.words[1:] if self.program == "tee" else []
        return [name for name in copies if name[:1] != "-"] + [name for how, name in self.redirects if how[-1] == ">"]


def read_command(text: str) -> CommandLine:
    if "<<" in text:
        # A checksum stays in the script's place, so that two scripts are not taken for one command.
        text = re.sub(_HERE_DOCUMENT, lambda found: f" {zlib.crc32(ascii(found[0]).encode())} {found[2]}", text)
    steps = list(_steps(text[:MAX_COMMAND_CHARS]))
    first_action = next((index for index, step in enumerate(steps) if step.acts), len(steps))
    # Reading back what an action has just written is not reading a stored file: `make > out; tail out`.
    written = {name for step in steps if step.acts or step.program == "tee" for name in step.outputs}
    quoting = [line for line in _pipelines(steps) if _quotes(line) and written.isdisjoint(line[0].inputs)]
    return CommandLine(
        actions=_actions(steps),
        deciding=_actions(_last_chain(steps)),
        hides_failure=any(step.then != "&&" for step in steps[first_action:-1]),
        prints_files=any(not _actions(line) for line in quoting),
        may_quote=bool(quoting),
    )


def _actions(steps: list[_Step]) -> list[str]:
    return [" ".join(step.words) for step in steps if step.acts]


def _last_chain(steps: list[_Step]) -> list[_Step]:
    """The steps at the end that only `&&` and pipes join; none if they run in the background or as a fallback."""
    start = max((end for end, step in enumerate(steps[:-1], 1) if step.then != "&&" and not step.pipes), default=0)
    uncertain = (steps and steps[-1].then == "&") or (start and steps[start - 1].then == "||")
    return [] if uncertain else steps[start:]


def _pipelines(steps: list[_Step]) -> Iterator[list[_Step]]:
    start = 0
    for end, step in enumerate(steps, 1):
        if not step.pipes:
            yield steps[start:end]
            start = end


def _quotes(pipeline: list[_Step]) -> bool:
    first = pipeline[0]
    if any(how in (">", ">>", "1>", "&>") for how, _ in pipeline[-1].redirects):
        return False
    if first.acts:
        return any(word.partition(" ")[0] in _READING_WORDS or _LOG_FILE.search(word) for word in first.inputs)
    silent = _SILENT_OPTIONS.get(first.program, ())
    return first.program in _READERS and not any(word.startswith(silent) for word in first.words)


def _steps(text: str) -> Iterator[_Step]:
    words: list[str] = []
    redirects: list[tuple[str, str]] = []
    redirect = ""
    for token in _TOKEN.finditer(text + "\n"):
        if token.lastgroup == "word" and redirect:
            redirects.append((redirect, token[0].strip("'\"")))
        elif token.lastgroup == "word":
            words.append(token[0].strip("'\""))
        elif token.lastgroup == "operator" and words:
            yield _Step(_from_program(words), redirects, token[0])
            words, redirects = [], []
        redirect = token["redirect"] or ""


def _from_program(words: list[str]) -> list[str]:
    """Drop the variables, and the wrappers with their options and numbers, that come first."""
    for index, word in enumerate(words):
        if not (word in _WRAPPERS or "=" in word or word[:1] in "-0123456789"):
            return words[index:]
    return []
