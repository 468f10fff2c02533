"""Every program that a command line would run, also those that it hands to `sudo`, `ssh`, `sh -c` or a container."""

import re
import shlex
from collections.abc import Iterator, Sequence

from slsm_reflect.compiling import lazy
from slsm_reflect.shell.parsing import MAX_SCRIPT_CHARS, parse, unquoted
from slsm_reflect.tuples import NamedTuple

SHELLS = frozenset({"sh", "bash", "zsh", "dash", "ash", "ksh", "fish", "su", "runuser"})

_MAX_DEPTH = 8
_SUBSTITUTION = lazy(r"""'[^']*' | \\. | (?P<quote>") | `(?P<old>[^`]*)` | [$<>]\( (?P<new>[^()]*) \)""", re.DOTALL)
_IN_DOUBLE_QUOTES = lazy(r"""\\. | (?P<quote>") | `(?P<old>[^`]*)` | \$\( (?P<new>[^()]*) \)""", re.DOTALL)


class _Carrier(NamedTuple):
    """A program that runs the command at the end of its arguments."""

    valued: str = ""  # its options that take a value
    operands: int = 0  # before the command
    rereads: bool = False  # a shell reads the words again


_IN_CONTAINER = _Carrier(
    "-e -u -w -v -p -h -l -m --env --env-file --user --workdir --volume --name --network --mount --platform", 1
)
_CARRIERS = {
    **dict.fromkeys(("time", "nohup", "exec", "command", "builtin", "setsid", "stdbuf", "busybox"), _Carrier()),
    **dict.fromkeys(("sudo", "doas", "env", "nice", "ionice"), _Carrier("-u -g -C -n -c --user")),
    **dict.fromkeys(("npx", "bunx", "uvx", "uv run", "pipx run"), _Carrier("-p --package --python --with --from")),
    **dict.fromkeys(("poetry run", "pipenv run", "pdm run", "bundle exec", "pnpm exec", "pnpm dlx"), _Carrier()),
    **dict.fromkeys(("npm exec", "pyenv exec", "rbenv exec", "asdf exec"), _Carrier()),
    **dict.fromkeys(("timeout", "chroot", "flock"), _Carrier("-s -k -w", 1)),
    **{f"{tool} {verb}": _IN_CONTAINER for tool in ("docker", "podman", "docker-compose") for verb in ("exec", "run")},
    **dict.fromkeys(("kubectl exec", "oc exec"), _Carrier("-n -c --namespace --container --context", 1)),
    "xargs": _Carrier("-n -I -P -L -d -a"),
    "ssh": _Carrier("-o -i -p -l -F -J -L -R -D -E -b -c -m -S -W", 1, rereads=True),
    "eval": _Carrier(rereads=True),
    "watch": _Carrier("-n", rereads=True),
    "parallel": _Carrier("-j", rereads=True),
    "heroku run": _Carrier("-a --app", rereads=True),
}
# Options that come before a subcommand and take a value.
_LEADING_OPTIONS = {
    "git": "-C -c --git-dir --work-tree",
    "docker": "-H -c --context --host",
    "docker-compose": "-f -p --file --project-name --profile --env-file",
    **dict.fromkeys(("kubectl", "oc", "helm"), "-n --namespace --context --kubeconfig --kube-context"),
}


class Call(NamedTuple):
    program: str  # without its folder
    arguments: tuple[str, ...]  # without their quotes
    outputs: tuple[str, ...]  # the files that a redirection replaces
    is_reread: bool  # its words go through a second shell, so quoting them once is not enough
    piped_from: str  # what it may be fed: a here-document, a file, or the arguments of the stages before it

    @property
    def line(self) -> str:
        return " ".join(self.arguments)


def calls_in(command: str, is_reread: bool = False, depth: int = 0) -> Iterator[Call]:
    """Past a depth or a length that no person would type, it gives a call with no program."""
    if depth > _MAX_DEPTH or len(command) > MAX_SCRIPT_CHARS:
        yield Call("", (command,), (), True, "")
        return
    text, substituted = _without_substitutions(command)
    for inner in substituted:
        yield from calls_in(inner, True, depth + 1)
    script = parse(text)
    for pipeline in script.pipelines:
        fed = [script.text[pipeline.stages[0].start :].partition("\n")[2]] if pipeline.has_heredoc else []
        for stage in pipeline.stages:
            words = tuple(map(_as_read, stage.words))
            fed += map(_as_read, stage.inputs)
            yield from _carried(Call("", words, stage.replaced, is_reread, "\n".join(fed)), depth)
            fed.append(" ".join(words[1:]))


def _carried(outer: Call, depth: int) -> Iterator[Call]:
    """The call that the arguments of `outer` make, and those that it makes in turn."""
    words = list(outer.arguments)
    while words and words[0].partition("=")[0].isidentifier() and "=" in words[0]:
        del words[0]
    if not words or depth > _MAX_DEPTH:
        yield from calls_in(" ".join(words), True, depth)
        return
    program, arguments = _named(words)
    call = outer._replace(program=program, arguments=tuple(arguments))
    yield call
    name = next((name for name in (" ".join([program, *arguments[:1]]), program) if name in _CARRIERS), None)
    if name:
        carrier = _CARRIERS[name]
        rest = _after_options(arguments[name.count(" ") :], carrier.valued)[carrier.operands :]
        rest = _after_options(rest, carrier.valued)
        if carrier.rereads:
            yield from calls_in(" ".join(rest) or call.piped_from, True, depth + 1)
        else:
            yield from _carried(call._replace(arguments=tuple(rest), outputs=()), depth + 1)
    elif program in SHELLS:
        flag = next((at for at, word in enumerate(arguments) if re.fullmatch(r"-\w*c|--command", word)), None)
        if flag is not None:
            yield from calls_in(" ".join(arguments[flag + 1 : flag + 2]), True, depth + 1)
        elif not _after_options(arguments, ""):
            yield from calls_in(call.piped_from, True, depth + 1)
    elif program == "find":
        for at in (at for at, word in enumerate(arguments) if word in ("-exec", "-execdir", "-ok")):
            yield from _carried(call._replace(arguments=tuple(arguments[at + 1 :]), outputs=()), depth + 1)


def _named(words: list[str]) -> tuple[str, list[str]]:
    """`python -m pip` is pip, `docker compose` is docker-compose, and a subcommand comes first."""
    program, arguments = words[0].rpartition("/")[2], words[1:]
    if program.startswith("python") and arguments[:1] == ["-m"] and len(arguments) > 1:
        program, arguments = arguments[1], arguments[2:]
    if program in ("docker", "podman") and arguments[:1] == ["compose"]:
        program, arguments = "docker-compose", arguments[1:]
    if program in _LEADING_OPTIONS:
        rest = _after_options(arguments, _LEADING_OPTIONS[program])
        arguments = rest + arguments[: len(arguments) - len(rest)]
    return program, arguments


def _after_options(words: Sequence[str], valued: str) -> list[str]:
    at = 0
    while at < len(words) and words[at].startswith("-"):
        at += 2 if words[at] in valued.split() else 1
    return list(words[at:])


def _as_read(word: str) -> str:
    try:
        return " ".join(shlex.split(word)) if "'" in word or '"' in word or "\\" in word else word
    except ValueError:
        return unquoted(word)


def _without_substitutions(text: str) -> tuple[str, list[str]]:
    """The text with `$_` for each command substitution, and those commands, innermost first."""
    found: list[str] = []
    for _ in range(_MAX_DEPTH if "`" in text or "(" in text else 0):
        pieces, at, is_quoted, before = [], 0, False, len(found)
        while match := (_IN_DOUBLE_QUOTES if is_quoted else _SUBSTITUTION).search(text, at):
            inner = match["old"] or match["new"]
            found += [inner] if inner else []
            pieces += [text[at : match.start()], "$_" if inner else match[0]]
            at, is_quoted = match.end(), is_quoted != bool(match["quote"])
        text = "".join(pieces) + text[at:]
        if len(found) == before:
            break
    return text, found
