"""From the settings' sources to what reads them. Each kind is imported only if it is asked for."""

import os
from collections.abc import Iterable

from slsm_daemon.sources.base import Source
from slsm_memory.config.settings import SourceSettings
from slsm_reflect.rules import Rules


def file_patterns(sources: Iterable[SourceSettings]) -> list[str]:
    """These are read by one FileSource, so that a file which several of them match is read once."""
    return [source.label for source in sources if source.path]


def other_sources(sources: Iterable[SourceSettings], rules: Rules) -> list[Source]:
    return [_build(source, rules) for source in sources if not source.path]


def fallback_sources() -> tuple[SourceSettings, ...]:
    """What a bare `slsm reflect` reads when nothing is configured."""
    from slsm_daemon.sources.sls import DEFAULT_DATABASE

    return (SourceSettings(sls=DEFAULT_DATABASE),) if os.path.exists(os.path.expanduser(DEFAULT_DATABASE)) else ()


def _build(source: SourceSettings, rules: Rules) -> Source:
    if source.journal is not None:
        from slsm_daemon.sources.journal import JournalSource

        return JournalSource(source.journal)
    if source.sls:
        from slsm_daemon.sources.sls import SlsSource

        return SlsSource(source.sls)
    from slsm_daemon.sources.transcripts import TranscriptSource

    return TranscriptSource(rules)
