"""Leading from a word that is no command to the command that was meant."""

import os
import re
import shlex
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

import click

from slsm_memory.patterns import is_queue_id

# What other tools call a job.
_OTHER_NAMES = {
    "search": ("similar", "review list"),
    "find": ("similar", "review list"),
    "fix": ("context",),
    "explain": ("context",),
    "feedback": ("mark",),
    "vote": ("mark",),
    "show": ("review show", "playbook get"),
    "get": ("review show", "playbook get"),
    "ls": ("review list", "playbook list", "watch list", "memory list"),
    "queue": ("review",),
    "ignore": ("review reject",),
    "delete": ("playbook remove", "watch remove", "forget"),
    "rm": ("playbook remove", "watch remove", "forget"),
    "scan": ("reflect",),
    "analyze": ("reflect",),
    "config": ("init",),
    "start": ("service install", "daemon"),
    "stop": ("service uninstall",),
    "help": ("--help",),
    "version": ("--version",),
}
_PATTERN_ID = re.compile(r"slsm-\w+|starter-[\w-]+")
_SHOWN = 3


def unknown_command(ctx: click.Context, arguments: Sequence[str]) -> click.UsageError:
    word, group = arguments[0], ctx.command_path.partition(" ")[2]
    meant = _meant(word, group, list(_commands(ctx.find_root())))
    meant = [each for each in meant if group and each.startswith(f"{group} ")] or meant
    lines = (f"`slsm {' '.join((each, *map(shlex.quote, arguments[1:])))}`" for each in meant[:_SHOWN])
    hint = f" Did you mean {' or '.join(lines)}?" if meant else ""
    return click.UsageError(f"No such command {word!r}.{hint}", ctx)


def _meant(word: str, group: str, commands: list[str]) -> Sequence[str]:
    if is_queue_id(word):
        return [f"review show {word}"]
    if _PATTERN_ID.fullmatch(word):
        return [f"playbook get {word}"]
    if named := _OTHER_NAMES.get(word) or [each for each in commands if each.split()[-1] == word]:
        return named
    if os.path.exists(word):
        return [f"{'watch add' if group == 'watch' else 'reflect'} {shlex.quote(word)}"]
    if " " in word:
        return [f"context {shlex.quote(word)}"]
    siblings = {each.split()[-1]: each for each in commands if each.rpartition(" ")[0] == group}
    return [siblings[name] for name in get_close_matches(word.lower(), siblings, n=1, cutoff=0.7)]


def _commands(root: click.Context) -> Iterator[str]:
    assert isinstance(root.command, click.Group)
    for name in root.command.list_commands(root):
        yield name
        if isinstance(group := root.command.get_command(root, name), click.Group):
            yield from (f"{name} {each}" for each in group.commands)
