"""Whether a source can be read right now, found out without reading it through."""

import os
from contextlib import closing

from slsm_daemon.sources.base import Health
from slsm_daemon.sources.files.content import content_of
from slsm_daemon.sources.files.discovery import Found, discover, fault_of
from slsm_daemon.sources.journalctl import has_entries, journal_files, unreadable_notice
from slsm_daemon.sources.sls import check_database
from slsm_daemon.sources.transcripts import TranscriptSource
from slsm_memory.config.settings import JournalSettings, SourceSettings
from slsm_memory.errors import SlsmError


def probe(source: SourceSettings) -> list[Health]:
    """A report for each of its inputs, with no lag: only a reader knows that."""
    if source.path:
        found = discover([source.label])
        return found.health + [_file(file) for file in found.files]
    if source.agents:
        return list(TranscriptSource().health())
    try:
        if source.journal:
            return [_journal(source.journal)]
        check_database(source.label.removeprefix("sls:"))
    except SlsmError as error:
        return [Health(source.label, fault=str(error))]
    return [Health(source.label)]


def _file(file: Found) -> Health:
    try:
        with closing(content_of(os.open(file.path, os.O_RDONLY | os.O_NONBLOCK))) as content:
            problem = content.why_not_text()
    except OSError as error:
        return Health(file.origin, fault=fault_of(error))
    except SlsmError as error:
        problem = str(error)
    # A folder may well hold files that are no logs.
    return Health(file.origin, fault=problem) if file.named else Health(file.origin, notice=problem)


def _journal(settings: JournalSettings) -> Health:
    found = has_entries(settings)
    silence = None if found else f"No entries so far.{' Check the names of the units.' if settings.units else ''}"
    return Health(settings.label, notice=unreadable_notice(journal_files(settings)) or silence)
