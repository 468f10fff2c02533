"""What programs do, judged by their words, and so what a command line's output and exit code can be taken for."""

import re
import zlib
from collections.abc import Sequence
from enum import IntEnum, auto

from slsm_reflect.compiling import lazy
from slsm_reflect.shell.parsing import Pipeline, Script, Stage, unquoted
from slsm_reflect.tuples import NamedTuple


class Effect(IntEnum):
    NONE = auto()  # its output is neither stored text nor a failure
    READS = auto()  # prints files, so an error in its output is somebody else's
    SHOWS = auto()  # asks a system what is there; an error in its output is its own only if it fails
    CHECKS = auto()  # runs something and leaves nothing behind
    EDITS = auto()  # changes the text of files
    CHANGES = auto()  # also any program that is not listed


class CommandLine(NamedTuple):
    actions: list[str]  # its commands that do more than print files, without their redirections
    deciding: list[str]  # those of them that no `;`, `||` or `&` cuts off from the exit code
    hides_failure: bool  # an action can fail and leave the exit code 0
    prints_files: bool  # part of its output is a file's text
    may_quote: bool  # part of its output may be stored text: a file, a container's log, a cluster's events

    @property
    def only_shows(self) -> bool:
        """Its output is a file's text or a listing, except for a complaint at the end."""
        return self.prints_files or not self.actions

    @property
    def speaks_for_itself(self) -> bool:
        """Whether an error in its output is its own, even if it does not fail."""
        return bool(self.actions) and not self.may_quote


def _any_of(*alternatives: str) -> re.Pattern[str]:
    return lazy(f"(?s-x:(?:{'|'.join(alternatives)})(?: |$))")


_MAX_LINE_CHARS = 500
_OPTIONS = r"(?: -\S+(?: [^-\s]\S*)??){0,4}"  # between a program and its subcommand
_SETTING = r"(?:\w+=\S*|(?:sudo|doas)(?: -[ugC] \S+| -\S+)*+|env(?= \w+=)) "
_WRAPPER = r"(?:time|nohup|nice(?: -n \d+)?|exec|(?:stdbuf|xargs)(?: -\S+)*+|timeout(?: -\S+)* \d\S*) "
_RUNNER = r"(?:npx(?: -y)?|uvx|bunx|(?:uv|poetry|pipenv|pipx|pdm) run|(?:bundle|pnpm) exec|python[\d.]* -m) "
_PREFIX = lazy(f"(?-x:(?:{_SETTING}|{_WRAPPER})*)")
_SETTINGS = lazy(f"(?-x:(?:{_WRAPPER})*((?:{_SETTING})+))")
_LAUNCHER = lazy(rf"(?-x:(?:\S*/)?(?:{_RUNNER}(?:\S*/)?)*)")

# The first that matches decides, so the forms in which a harmless program does change something come first.
_EFFECTS = {
    Effect.EDITS: _any_of(
        r"(?:sed|yq|perl)(?: .*)? (?:-[a-zA-Z]*i\S*|--in-?place\S*)|patch|apply_patch",
        r"tee(?: -\S+)* (?!/tmp/|/dev/|\S+\.(?:log|out)\b)[^-\s]\S*",
        r"(?:ruff|eslint|rubocop|golangci-lint) .*--(?:fix|autocorrect)",
        r"git (?:apply|restore|revert|checkout(?: \S+)? --|stash(?! list| show))",
    ),
    Effect.CHANGES: _any_of(
        r"find .*-(?:delete|exec(?:dir)? (?:rm|mv|cp|chmod|chown|sed))",
        r"curl(?: .*)? (?:-[a-zA-Z]*[oO](?! /dev/null)|--output(?! /dev/null)|-X ?(?:POST|PUT|PATCH|DELETE))",
        r"fuser(?: .*)? -\w*k\w*|journalctl .*--vacuum\S*|npm audit fix",
    ),
    Effect.NONE: _any_of(
        r"\w+=\S*$|cd|pushd|popd|pwd|echo|printf|true|false|:|exit|set|read|test|\[\[?|sleep|wait|date|tee|wc",
        r"ls|ll|tree|which|whereis|type|command -v|readlink|realpath|basename|dirname|grep(?: .*)? -[qcl]",
        r"clear|reset|history|alias|fg|bg|la|l|eza|z|dirs|code|xdg-open",  # what people type between two steps
    ),
    Effect.READS: _any_of(
        r"cat|tac|bat|nl|head|tail|less|more|[ezf]?grep|zcat|rg|ag|ack|find|fd|sed|awk|cut|tr|sort|uniq|comm|column",
        r"jq|yq|diff|cmp|xxd|od|strings|man|journalctl|dmesg|slsm",  # slsm's answers quote errors
    ),
    Effect.SHOWS: _any_of(
        r"stat|file|sha\d+sum|md5sum|ldd|env|printenv|id|whoami|groups|hostname|uname|uptime|nproc|getent|ulimit -\w+$",
        r"ps|pgrep|[hb]?top|watch|tig|jobs|lsof|fuser|ss|netstat|df|du|free",
        rf"git{_OPTIONS} (?:status|diff|log|show|blame|grep|ls-\w+|rev-\w+|describe|reflog|check-ignore)",
        r"git stash (?:list|show)|git (?:branch|remote|tag)(?: -[avrl]+| --(?:list|all|show-current))*$",
        r"git config(?: --\w+)? (?:--get\S*|--list|-l|\S+$)",
        rf"(?:docker|podman)(?: compose|-compose| container| image| volume| network)?{_OPTIONS}"
        r" (?:ps|ls|logs|events|images|inspect|info|version|stats|top|port|config)",
        rf"(?:kubectl|oc|helm){_OPTIONS} (?:get|describe|logs|top|explain|list|status|history|events|version)",
        r"kubectl config (?:view|current\S+)",
        r"(?:aws|gcloud|az)(?: \S+){1,4} (?:describe|list|show|get|read|tail|ls|filter)(?:-\S+)?",
        rf"systemctl{_OPTIONS} (?:status|show|cat|is-\w+|list-\S+)|service \S+ status|brew services list",
        r"(?:npm|pnpm|yarn|pip[\d.]*|uv(?: pip)?|poetry|gem|bundle|cargo|go|brew|apt|apt-cache|dnf|conda)"
        r" (?:ls|list|show|view|info|why|tree|freeze|search|outdated|audit|policy|version|env$)|dpkg -[lLsS]",
        r"gh \w+ (?:view|list|status|diff|checks)",
        r"(?:psql|mysql|sqlite3) .*[\"'](?i:select|show|\\[dl]).*",
        r"\S+(?: \S+)? (?:--version|-version|--help)|\S+ -[vVh]$",
    ),
    Effect.CHECKS: _any_of(
        r"pytest|unittest|tox|nox|jest|vitest|mocha|rspec|phpunit|ctest|playwright test",
        r"mypy|pyright|flake8|pylint|eslint|rubocop|golangci-lint|shellcheck|ruff check|tsc .*--noEmit",
        r"(?:npm|pnpm|yarn|bun)(?: run)? (?:test|lint|typecheck|check)(?::\S+)?",
        r"(?:go|cargo|dotnet|mix|mvnw?|gradlew?|make|just) (?:test|vet|check|clippy|lint|verify)",
        r"curl|ping|dig|nslookup|host|nc|pg_isready|redis-cli(?: .*)? ping|nginx -t|terraform (?:plan|validate)",
        r"python[\d.]* -c|node -[ep]|.* --(?:dry-run|check)",
    ),
}
_PREDICATE = _any_of(r"(?:git )?(?:[ezf]?grep|diff)|rg|ag|ack|cmp|test|\[\[?|false|pgrep|which|type|command -v")
_EDITOR = _any_of(r"n?vim?|nano|pico|emacs(?:client)?|micro|hx|kak|sudoedit|\$(?:EDITOR|VISUAL)")
# Arguments that make a reader of any program, as in `ssh host tail app.log`; console.log( is none.
_READING_ARGUMENT = lazy(
    r"""^(?:blame|cat|describe|diff|dmesg|events|grep|head|history|journalctl|logs?|show|status|tail|view
           |--log|--log-failed)(?:\ |$) | \w\.log\b(?!\()"""
)


def program_line(words: Sequence[str]) -> str:
    """The same for `sudo .venv/bin/pytest -x`, `uv run pytest -x` and `CI=1 python -m pytest -x`."""
    return _LAUNCHER.sub("", _PREFIX.sub("", _line(words), count=1), count=1)


def launcher_of(words: Sequence[str]) -> str:
    """What picks one of several installed copies of the program, as `uv run` and `.venv/bin/` do."""
    found = _LAUNCHER.match(_PREFIX.sub("", _line(words), count=1))
    return found[0].removeprefix("./") if found else ""


def settings_before(words: Sequence[str]) -> list[str]:
    """The words that alter how the program runs, as `sudo` and `NAME=value` do and `time` does not."""
    found = _SETTINGS.match(_line(words))
    return found[1].split() if found else []


def effect_of(stage: Stage) -> Effect:
    line = program_line(stage.words)[:_MAX_LINE_CHARS]
    effect = next((effect for effect, programs in _EFFECTS.items() if programs.match(line)), Effect.CHANGES)
    return Effect.EDITS if stage.written and effect <= Effect.READS else effect


def read_command(script: Script) -> CommandLine:
    pipelines = script.pipelines
    actions = [_actions(pipeline, script) for pipeline in pipelines]
    first_action = next((index for index, each in enumerate(actions) if each), len(pipelines))
    # Reading back what an action has just written is not reading a stored file: `make > out; tail out`.
    fresh = {
        path for each, acts in zip(pipelines, actions, strict=True) if acts for s in each.stages for path in _outputs(s)
    }
    quoting = [each for each in pipelines if _quotes(each) and fresh.isdisjoint(_arguments(each.stages[0]))]
    return CommandLine(
        actions=[action for each in actions for action in each],
        deciding=[action for each in actions[last_chain(script) :] for action in each],
        hides_failure=any(each.joint != "&&" for each in pipelines[first_action + 1 :])
        or any(_acts(stage) for each in pipelines for stage in each.stages[:-1]),
        prints_files=any(not _actions(each, script) for each in quoting),
        may_quote=bool(quoting),
    )


def only_looks(script: Script) -> bool:
    return all(effect_of(stage) <= Effect.READS for each in script.pipelines for stage in each.stages)


def says_no(script: Script) -> bool:
    """Whether an exit code of 1 is the answer of a `grep`, `diff` or `test`, and cannot be an action's failure."""
    chain = script.pipelines[min(last_chain(script), len(script.pipelines) - 1) :]
    last_stages = [each.stages[-1] for each in chain]
    asks = [bool(_PREDICATE.match(program_line(stage.words))) for stage in last_stages]
    return any(asks) and all(is_asking or not _acts(stage) for is_asking, stage in zip(asks, last_stages, strict=True))


def opened_in_editor(stage: Stage) -> list[str]:
    """The files that a person may have edited by hand."""
    line = program_line(stage.words)
    return [unquoted(word) for word in line.split()[1:] if word[0] not in "+-"] if _EDITOR.match(line) else []


def last_chain(script: Script) -> int:
    """Where the pipelines start that all succeeded if the line did. There are none after `||`, or before `&`."""
    pipelines = script.pipelines
    start = max((index for index, each in enumerate(pipelines) if each.joint != "&&"), default=0)
    return len(pipelines) if script.in_background or (pipelines and pipelines[start].joint == "||") else start


def _line(words: Sequence[str]) -> str:
    """A quoted value may hold spaces, which a prefix would take for the end of a word."""
    return " ".join(re.sub(r"\s", "_", word) if "=" in word else word for word in words)


def _acts(stage: Stage) -> bool:
    sets_up_the_shell = stage.words[0] in ("source", ".", "export")
    return effect_of(stage._replace(outputs=())) > Effect.READS and not sets_up_the_shell


def _actions(pipeline: Pipeline, script: Script) -> list[str]:
    # A checksum stands for a here-document, so that two inline scripts are not taken for one command.
    inline = f" {zlib.crc32(ascii(script.text).encode())}" if pipeline.has_heredoc else ""
    return [program_line(stage.words) + inline for stage in pipeline.stages if _acts(stage)]


def _arguments(stage: Stage) -> list[str]:
    return [unquoted(word) for word in (*stage.words[1:], *stage.inputs)]


def _outputs(stage: Stage) -> list[str]:
    return [*stage.outputs, *(_arguments(stage) if stage.words[0] == "tee" else ())]


def _quotes(pipeline: Pipeline) -> bool:
    first = pipeline.stages[0]
    if pipeline.stages[-1].silenced:
        return False
    effect = effect_of(first)
    if effect in (Effect.CHECKS, Effect.CHANGES):
        return any(map(_READING_ARGUMENT.search, _arguments(first)))
    return effect in (Effect.READS, Effect.SHOWS)
