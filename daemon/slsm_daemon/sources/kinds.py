"""The registry of the kinds of source. Nothing else chooses between them."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from slsm_daemon.sources import journal, sls
from slsm_daemon.sources.base import Cursors, FoundSource, Health, Kind, Source, Surroundings
from slsm_daemon.sources.files import source as files
from slsm_daemon.sources.files.suggestions import suggest_files
from slsm_memory.config.sources import AgentsSettings, FileSettings, JournalSettings, SlsSettings, SourceSettings
from slsm_reflect.events import Level
from slsm_reflect.logs.reader import Reader
from slsm_reflect.rules import NO_RULES, Rules


def _transcripts(rules: Rules = NO_RULES) -> Source:
    from slsm_daemon.sources.transcripts import TranscriptSource  # slow to import, and seldom watched

    return TranscriptSource(rules)


def _suggest_agents(_: Path) -> Iterator[FoundSource]:
    if not _transcripts().health()[0].fault:
        yield FoundSource(AgentsSettings(), "failed commands of coding agents")


KINDS: tuple[Kind[Any], ...] = (
    Kind(FileSettings, files.build, files.probe, suggest_files, files.lag),
    Kind(JournalSettings, lambda each, _: map(journal.JournalSource, each), journal.probe, journal.suggest),
    Kind(SlsSettings, lambda each, _: map(sls.SlsSource, each), sls.probe, sls.suggest),
    Kind(
        AgentsSettings,
        lambda each, surroundings: [_transcripts(surroundings.rules)] if each else [],
        lambda _: _transcripts().health(),
        _suggest_agents,
    ),
)
_BY_KEY = {kind.settings.key: kind for kind in KINDS}


def build_sources(sources: Iterable[SourceSettings], surroundings: Surroundings) -> list[Source]:
    return [built for kind, each in _by_kind(sources) for built in kind.build(each, surroundings)]


def probe(source: SourceSettings) -> list[Health]:
    """A report for each of its inputs, with no lag: only a reader knows that."""
    return list(_BY_KEY[source.key].probe(source))


def suggest_sources(working_folder: Path) -> list[FoundSource]:
    return list({found.source.label: found for kind in KINDS for found in kind.suggest(working_folder)}.values())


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


def _by_kind(sources: Iterable[SourceSettings]) -> list[tuple[Kind[Any], list[SourceSettings]]]:
    entries: dict[str, list[SourceSettings]] = {key: [] for key in _BY_KEY}
    for source in sources:
        entries[source.key].append(source)
    return [(_BY_KEY[key], each) for key, each in entries.items()]
