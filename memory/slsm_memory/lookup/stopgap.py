"""Answering at once while a large playbook has no index yet, as after an upgrade.

One process in the background makes the index. Until it is done, a look-up indexes only the patterns that have most in
common with its error.
"""

import math
import os
import re
import sqlite3
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from slsm_memory.files import locked
from slsm_memory.home import Home
from slsm_memory.lookup.index import Index, Stamp
from slsm_memory.lookup.indexer import add_playbooks, index_of_starters
from slsm_memory.patterns import Origin
from slsm_memory.playbook.entries import mapping
from slsm_reflect.hints import Any
from slsm_reflect.rules import Rules

_CHOSEN = 30  # of each playbook, for each way of having words in common
_PATIENCE_SECONDS = 3.0
_WORD = re.compile(r"[^\W_]{3,}")
_ESCAPE = re.compile(r"\\[a-zA-Z]")


def index_in_background(home: Home, repo: Path | None, lock: Path, is_made: Callable[[], bool]) -> bool:
    """Start the process, which inherits the lock. If one is at work already, it gets a moment to finish.

    Returns whether the index is there now.
    """
    command = [sys.executable, "-P", "-m", "slsm_memory.lookup.cache", str(home.root)]
    command += [str(repo.absolute())] if repo else []
    with suppress(OSError):
        home.create()
        lock.parent.mkdir(exist_ok=True)
        with locked(lock, _PATIENCE_SECONDS) as held:
            if is_made():
                return True
            null = subprocess.DEVNULL
            subprocess.run(
                command, stdin=null, stdout=null, stderr=null, cwd=os.sep, pass_fds=[held], start_new_session=True
            )
    return False


def index_for(error: str, stamp: Stamp, playbooks: dict[Origin, Path], rules: Rules) -> sqlite3.Connection:
    db = index_of_starters(stamp, rules)
    starters = Index(db)
    # A pattern also answers for the other wordings of a starter's problem.
    known = starters.cards(starters.regex_candidates(error)).values()
    words = _words(error), _words(" ".join(text for card in known for text in card.pattern.symptoms))
    add_playbooks(db, stamp, playbooks, rules, lambda entries: _nearest(entries, *words))
    return db


def _nearest(entries: Sequence[Any], *asked: set[str]) -> set[int]:
    """By how much of a regex, or else of a whole entry, is in what was asked. A rare word counts for more."""
    regexes = [_words(_ESCAPE.sub(" ", str(mapping(entry).get("pattern")))) for entry in entries]
    wholes = [regex | _words(str(entry)) for regex, entry in zip(regexes, entries, strict=True)]
    counts = Counter(word for words in wholes for word in words)
    rarity = {word: math.log(1 + len(entries) / count) for word, count in counts.items()}
    chosen: set[int] = set()
    for own in (regexes, wholes):
        weights = [sum(map(rarity.__getitem__, words)) for words in own]
        for words in filter(None, asked):
            shares = [
                sum(map(rarity.__getitem__, each & words)) / weight if weight else 1
                for each, weight in zip(own, weights, strict=True)
            ]
            chosen.update(sorted(range(len(entries)), key=shares.__getitem__, reverse=True)[:_CHOSEN])
    return chosen


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold()))
