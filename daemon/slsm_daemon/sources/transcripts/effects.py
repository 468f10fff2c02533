"""What a program does, judged by its words. One that is not listed here is taken to change something."""

import re
from collections.abc import Sequence
from enum import Enum, auto


class Effect(Enum):
    SHOWS = auto()  # prints what is there, so an error in its output may be somebody else's
    CHECKS = auto()  # runs something and leaves nothing behind
    CHANGES = auto()


def _any_of(*alternatives: str) -> re.Pattern[str]:
    return re.compile(f"(?:{'|'.join(alternatives)})(?: |$)", re.DOTALL)


_OPTIONS = r"(?: -\S+(?: [^-\s]\S*)??){0,4}"  # between a program and its subcommand
_SETTING = r"(?:\w+=\S*|sudo(?: -[ugC] \S+| -\S+)*+|env(?= \w+=)) "
_WRAPPER = r"(?:time|nohup|nice|exec|timeout(?: -\S+)* \d\S*) "
_RUNNER = r"(?:npx(?: -y)?|uvx|bunx|(?:uv|poetry|pipenv|pipx|pdm) run|(?:bundle|pnpm) exec|python[\d.]* -m) "
_PREFIX = re.compile(f"(?:{_SETTING}|{_WRAPPER})*")
_LAUNCHER = re.compile(f"(?:\\S*/)?(?:{_RUNNER}(?:\\S*/)?)*")

# Tried first: the forms in which a program of the other two lists does change something.
_CHANGES = _any_of(
    r"(?:sed|yq)(?: .*)? (?:-[a-zA-Z]*i\S*|--in-?place\S*)",
    r"find .*-(?:delete|exec(?:dir)? (?:rm|mv|cp|chmod|chown|sed))",
    r"curl(?: .*)? (?:-[a-zA-Z]*[oO](?! /dev/null)|--output(?! /dev/null)|-X ?(?:POST|PUT|PATCH|DELETE))",
    r"tee(?: -\S+)* (?!/tmp/|/dev/|\S+\.(?:log|out)\b)[^-\s]\S*",
    r"fuser(?: .*)? -\w*k\w*",
    r"journalctl .*--vacuum\S*",
    r"(?:ruff|eslint|rubocop|golangci-lint) .*--(?:fix|autocorrect)",
    r"npm audit fix",
)
_SHOWS = _any_of(
    r"ls|ll|tree|cat|bat|nl|head|tail|less|more|tee|[ezf]?grep|zcat|rg|ag|find|fd|sed|awk|cut|tr|sort|uniq|wc|column",
    r"jq|yq|diff|cmp|xxd|od|strings|stat|file|readlink|realpath|basename|dirname|sha\d+sum|md5sum|ldd",
    r"cd|pushd|popd|pwd|echo|printf|true|false|:|exit|set|test|\[\[?|sleep|wait|date|which|whereis|type|command -v|man",
    r"env|printenv|id|whoami|groups|hostname|uname|uptime|nproc|ps|pgrep|top|jobs|lsof|fuser|ss|netstat|df|du|free",
    r"journalctl|dmesg|getent|ulimit -\w+$|xargs(?: -\S+)* (?:grep|cat|ls|wc|head)",
    rf"git{_OPTIONS} (?:status|diff|log|show|blame|grep|ls-\w+|rev-\w+|describe|reflog|check-ignore)",
    r"git stash (?:list|show)|git (?:branch|remote|tag)(?: -[avrl]+| --(?:list|all|show-current))*$",
    r"git config(?: --\w+)? (?:--get\S*|--list|-l|\S+$)",
    rf"(?:docker|podman)(?: compose|-compose| container| image| volume| network)?{_OPTIONS}"
    r" (?:ps|ls|logs|images|inspect|info|version|stats|top|port|config)",
    rf"(?:kubectl|helm){_OPTIONS} (?:get|describe|logs|top|explain|list|status|events|version)",
    r"kubectl config (?:view|current\S+)",
    rf"systemctl{_OPTIONS} (?:status|show|cat|is-\w+|list-\S+)|service \S+ status|brew services list",
    r"(?:npm|pnpm|yarn|pip[\d.]*|uv(?: pip)?|poetry|gem|bundle|cargo|go|brew|apt|apt-cache|dnf|conda)"
    r" (?:ls|list|show|view|info|why|tree|freeze|search|outdated|audit|policy|version|env$)|dpkg -[lLsS]",
    r"gh \w+ (?:view|list|status|diff|checks)",
    r"\S+(?: \S+)? (?:--version|-version|--help)|\S+ -[vVh]$",
)
_CHECKS = _any_of(
    r"pytest|unittest|tox|nox|jest|vitest|mocha|rspec|phpunit|ctest|playwright test",
    r"mypy|pyright|flake8|pylint|eslint|rubocop|golangci-lint|shellcheck|ruff check|tsc .*--noEmit",
    r"(?:npm|pnpm|yarn|bun)(?: run)? (?:test|lint|typecheck|check)(?::\S+)?",
    r"(?:go|cargo|dotnet|mix|mvnw?|gradlew?|make|just) (?:test|vet|check|clippy|lint|verify)",
    r"curl|ping|dig|nslookup|host|nc|pg_isready|redis-cli(?: .*)? ping|nginx -t|terraform (?:plan|validate)",
    r"python[\d.]* -c|node -[ep]|(?:psql|mysql|sqlite3) .*[\"'](?i:select|show|\\[dl]).*",
    r".* --(?:dry-run|check)",
)


def without_prefix(words: Sequence[str]) -> str:
    """A program and its arguments, without `sudo`, `timeout 60`, `NAME=value` and their like before it."""
    # A quoted value may hold spaces, which the prefix would take for the end of a word.
    line = " ".join(re.sub(r"\s", "_", word) if "=" in word else word for word in words)
    return _PREFIX.sub("", line, count=1)


def settings_before(words: Sequence[str]) -> bool:
    """Whether the prefix alters how the program runs, as `sudo` and `NAME=value` do and `time` does not."""
    return bool(re.match(f"(?:{_WRAPPER})*{_SETTING}", " ".join(re.sub(r"\s", "_", word) for word in words)))


def program_line(words: Sequence[str]) -> str:
    """The same for `.venv/bin/pytest -x`, `uv run pytest -x` and `python -m pytest -x`."""
    return _LAUNCHER.sub("", without_prefix(words), count=1)


def effect_of(words: Sequence[str]) -> Effect:
    line = program_line(words)[:500]
    if _CHANGES.match(line):
        return Effect.CHANGES
    if _SHOWS.match(line) or re.fullmatch(r"\w+=\S*", line):
        return Effect.SHOWS
    return Effect.CHECKS if _CHECKS.match(line) else Effect.CHANGES
