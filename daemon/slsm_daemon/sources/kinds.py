"""The registry of the kinds of source. Nothing else chooses between them."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from importlib import import_module
from pathlib import Path
from typing import Any

from slsm_daemon.sources.base import Cursors, FoundSource, Health, Kind, Source, Surroundings
from slsm_memory.config.sources import AgentsSettings, FileSettings, JournalSettings, SlsSettings, SourceSettings
from slsm_reflect.events import Level
from slsm_reflect.logs.reader import Reader

# Each has a `KIND`. It is imported only if it is used, since most runs read only files.
MODULES: dict[type[SourceSettings], str] = {
    FileSettings: "files.source",
    JournalSettings: "journal",
    SlsSettings: "sls",
    AgentsSettings: "transcripts",
}


def build_sources(sources: Iterable[SourceSettings], surroundings: Surroundings) -> list[Source]:
    return [built for kind, each in _by_kind(sources) for built in kind.build(each, surroundings)]


def probe(source: SourceSettings) -> list[Health]:
    """A report for each of its inputs, with no lag: only a reader knows that."""
    return list(kind_of(type(source)).probe(source))


def suggest_sources(working_folder: Path) -> list[FoundSource]:
    found = (each for settings in MODULES for each in kind_of(settings).suggest(working_folder))
    return list({each.source.label: each for each in found}.values())


def measure_lag(
    sources: Iterable[SourceSettings], surroundings: Surroundings, cursors: Cursors, now: float
) -> Iterator[Health]:
    """What is unread, for when the daemon cannot say. No cursor moves."""
    for kind, each in _by_kind(sources):
        if kind.lag:
            yield from kind.lag(each, cursors)
            continue
        for source in kind.build(each, surroundings):
            with closing(source):
                batches = source.poll(Reader(surroundings.rules, Level.ERROR), cursors, now, final=True)
                yield from (Health(batch.origin, batch.size) for batch in batches)
                yield from source.health()


def kind_of(settings: type[SourceSettings]) -> Kind[Any]:
    kind: Kind[Any] = import_module(f"{__package__}.{MODULES[settings]}").KIND
    return kind


def _by_kind(sources: Iterable[SourceSettings]) -> list[tuple[Kind[Any], list[SourceSettings]]]:
    """Files are followed even if none is listed, so that what was kept about earlier ones is tidied away."""
    entries: dict[type[SourceSettings], list[SourceSettings]] = {settings: [] for settings in MODULES}
    for source in sources:
        entries[type(source)].append(source)
    return [(kind_of(settings), each) for settings, each in entries.items() if each or settings is FileSettings]
