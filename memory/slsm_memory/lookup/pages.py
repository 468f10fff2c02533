"""A repository's troubleshooting pages, FAQs and runbooks, which answer for the errors that they quote."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from slsm_memory.home import Home
from slsm_memory.lookup.kinds import kind_of
from slsm_memory.patterns import checksum
from slsm_memory.project.files import text_of
from slsm_reflect.compiling import lazy
from slsm_reflect.diagnosis.diagnose import Diagnosis
from slsm_reflect.hints import Any
from slsm_reflect.identity.relate import relate
from slsm_reflect.identity.relations import Relation, Use, Verdict
from slsm_reflect.rules import Rules
from slsm_reflect.tuples import NamedTuple

MAX_PAGES = 400
MAX_FOLDERS = 200
MAX_PAGE_CHARS = 500_000
_MAX_ENTRIES = 1_000  # of one folder
_MAX_SHOWN = 3
_KEPT_CACHES = 32
_FREE_DEPTH = 2  # further down, only folders of docs are entered
_MIN_TAIL_WORDS = 3
_MIN_PHRASE_WORDS = 4

ADVICE = lazy(
    r"""(?i) trouble.?shoot | (?<![a-z]) faqs? (?![a-z]) | frequently.asked | run.?book | (?<![a-z]) on.?call
      | (?:known|common).(?:issues|problems|errors|pitfalls) | (?<![a-z]) errors\.\w++$ | error.messages"""
)
HISTORY = lazy(
    r"(?i) change.?log | release.?notes | what.?s.?new | (?:^|/) (?:changes|history|news|releases) (?:[./]|$)"
)
_DOCS = lazy(r"(?i) (?:^|/) (?:docs?|documentation|wiki|guides?|handbook|manual) (?:/|$)")
_ENDINGS = (".md", ".mdx", ".markdown", ".rst")
_NOT_OURS = ("node_modules", "vendor", "third_party", "site-packages", "venv", "dist", "target")
_WORD = lazy(r"[^\W\d_]{3,}+")
_STANDS_FOR_ANY = lazy(r"<[^<>]++> | \$?\{[^{}]*+\} | \.\.\. | … | (?i: xxx | \byour[_-] | path/to/ ) | \$[A-Z_]++")


class Section(NamedTuple):
    path: str  # from the root of the repository
    line: int
    heading: str
    text: str  # redacted


def sections_for(home: Home, repo: Path | None, errors: Sequence[Diagnosis], rules: Rules) -> list[Section]:
    """Those that quote one of these errors, the nearest first."""
    found: dict[Section, int] = {}
    for path, (_, sections) in (_read(home, repo, rules) if repo and errors else {}).items():
        for line, heading, text, quotes in sections:
            known = (Diagnosis(message, trace, rules, kind_of) for message, trace in quotes)
            verdicts = (_judge(quoted, seen, rules) for quoted in known for seen in errors)
            if distances := [verdict.distance for verdict in verdicts if verdict]:
                found[Section(path, line, heading, text)] = min(distances)
    return sorted(found, key=found.__getitem__)[:_MAX_SHOWN]


def _judge(quoted: Diagnosis, seen: Diagnosis, rules: Rules) -> Verdict | None:
    """A page often quotes only a phrase or the end of an error, and leaves a gap for a name."""
    words = set(_WORD.findall(_STANDS_FOR_ANY.sub("", quoted.message).lower()))
    if 2 * len(words.intersection(_WORD.findall(seen.message.lower()))) < len(words):
        return None
    parts = seen.message.split(": ")
    tails = [
        tail for start in range(1, len(parts)) if (tail := ": ".join(parts[start:])).count(" ") + 1 >= _MIN_TAIL_WORDS
    ]
    for each in (seen, *(Diagnosis(tail, seen.text, rules, kind_of) for tail in tails[:4])):
        verdict = relate(quoted, each)
        has_gaps = verdict.learned and all(map(_STANDS_FOR_ANY.search, verdict.learned))
        # The page was written for its own database or module, whatever a starter makes of the two.
        if verdict.allows(Use.MATCH) and not verdict.learned:
            return verdict
        if has_gaps and verdict.relation in (Relation.OTHER_SUBJECT, Relation.SAME_KIND):
            return verdict
        if verdict.relation is Relation.REWORDED and len(words) >= _MIN_PHRASE_WORDS and quoted.message in seen.message:
            return verdict
    return None


def _read(home: Home, repo: Path, rules: Rules) -> dict[str, Any]:
    """For each page, its stamp and its sections. Only a page that has changed is parsed."""
    if not (stamps := dict(_pages(repo))):
        return {}
    file, saved = home.cache / f"pages-{checksum(str(repo))}.json", {}
    version = [checksum(ascii(rules)), os.stat(Path(__file__).with_name("sections.py")).st_mtime_ns]
    with suppress(OSError, ValueError):
        match json.loads(file.read_bytes()):
            case [made_by, dict(pages)] if made_by == version:
                saved = pages
    pages = {
        path: saved[path] if saved.get(path, [None])[0] == stamp else [stamp, _sections(repo, path, rules)]
        for path, stamp in stamps.items()
    }
    if pages != saved:
        with suppress(OSError):  # a read-only or full disk costs only time
            _save(home, file, json.dumps([version, pages]))
    return pages


def _sections(repo: Path, path: str, rules: Rules) -> Sequence[object]:
    text, is_all_advice = text_of(repo / path, MAX_PAGE_CHARS), bool(ADVICE.search(path))
    if not (is_all_advice or ADVICE.search(text)):
        return []
    from slsm_memory.lookup.sections import sections_in

    return sections_in(text, rules, is_rst=path.lower().endswith(".rst"), is_all_advice=is_all_advice)


def _save(home: Home, file: Path, content: str) -> None:
    from slsm_memory.files import replace_file

    home.create()
    replace_file(file, content.encode())
    for path in sorted(home.cache.glob("pages-*.json"), key=lambda path: -path.stat().st_mtime)[_KEPT_CACHES:]:
        path.unlink(missing_ok=True)


def _pages(repo: Path) -> list[tuple[str, list[int]]]:
    """Any page may have a section of advice. Links are not followed, since they may lead out of the repository."""
    folders, pages = [""], []
    for folder in folders:
        for entry in _entries(f"{repo}/{folder}"):
            path = folder + entry.name
            with suppress(OSError):
                if entry.is_dir(follow_symlinks=False):
                    if len(folders) < MAX_FOLDERS and _may_hold_pages(path, entry.name):
                        folders.append(f"{path}/")
                elif not entry.is_symlink() and not HISTORY.search(path):
                    pages.append((path, [entry.stat().st_size, entry.stat().st_ctime_ns]))
    return sorted(pages, key=lambda page: not ADVICE.search(page[0]))[:MAX_PAGES] if pages[MAX_PAGES:] else pages


def _may_hold_pages(path: str, name: str) -> bool:
    if name in _NOT_OURS or (name[0] in "._" and name != ".github"):
        return False
    return path.count("/") < _FREE_DEPTH or bool(_DOCS.search(path) or ADVICE.search(path))


def _entries(folder: str) -> Iterator[os.DirEntry[str]]:
    """Its pages and folders."""
    with suppress(OSError), os.scandir(folder) as entries:
        first = islice(entries, _MAX_ENTRIES)
        kept = (each for each in first if each.name.lower().endswith(_ENDINGS) or each.is_dir(follow_symlinks=False))
        yield from sorted(kept, key=lambda each: each.name)
