"""What all the logs said around a moment. They are read again for it, and nothing is stored."""

import math
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import partial

from slsm_daemon.sources.files.excerpts import BYTES_EACH_WAY, CALM_BYTES, Cutting, cut
from slsm_daemon.sources.files.scan import FoundFile, live_path, scan_files
from slsm_daemon.sources.files.source import stated_habits
from slsm_daemon.sources.journalctl import read_between
from slsm_memory.config.settings import Settings
from slsm_memory.config.sources import FileSettings, JournalSettings
from slsm_memory.errors import SlsmError
from slsm_memory.reports.timeline import Story
from slsm_memory.store import pages, problems, runs
from slsm_memory.store.database import Store
from slsm_memory.store.sources import StoredCursors
from slsm_reflect.episodes.episodes import Episode, latest_with
from slsm_reflect.episodes.flares import MINUTE, Period
from slsm_reflect.episodes.novelty import MAX_NEW_OF_WORDING, Excerpt, Said
from slsm_reflect.events import Level
from slsm_reflect.logs.reader import Reader
from slsm_reflect.logs.stamps import LOCAL
from slsm_reflect.tuples import NamedTuple
from slsm_reflect.words import service_name

SECONDS_EACH_WAY = MINUTE
MAX_LOGS = 100  # those that were written in that time come first

_LINES_AT_A_GLANCE, _LOGS_AT_A_GLANCE, _EPISODES_GLANCED_AT = 8, 20, 10
_GLANCE_BEFORE, _GLANCE_AFTER = 30, 10  # seconds
_CALM_SECONDS = 3600
_MAX_OUTAGES = 100


class Around(NamedTuple):
    moment: float
    window: Period
    lines: list[Said]  # in order of time
    total: int  # of the lines that were read in the window
    missing: dict[str, str]  # the logs that were written then and cannot be shown, each with why

    def first_of_new(self, most: int) -> list[Said]:
        """The first line of each new wording. If there are too many, each service keeps those nearest to the moment."""
        firsts: dict[object, Said] = {}
        for line in (line for line in self.lines if line.is_new):
            firsts.setdefault((line.service, line.wording), line)
        turns, turn_of = Counter[str](), {}
        for line in sorted(firsts.values(), key=lambda line: abs(line.time - self.moment)):
            turns[line.service] += 1
            turn_of[line] = turns[line.service]
        kept = set(sorted(turn_of, key=turn_of.__getitem__)[:most])
        return [line for line in firsts.values() if line in kept]


class Logs:
    """Those that slsm has read or watches. `episodes` are the times that say nothing of what is usual."""

    def __init__(self, db: Store, settings: Settings, episodes: Sequence[Episode]) -> None:
        self._db, self._settings, self._episodes = db, settings, episodes
        self._reader, cursors = Reader(settings.rules, Level.DEBUG), StoredCursors(db, Level.ERROR)
        watched = [each.full_path for each in settings.sources if isinstance(each, FileSettings)]
        read = [live_path(origin) for origin in runs.sources(db) if os.path.isabs(origin)]
        stated = stated_habits(settings.sources)
        files: dict[str, list[FoundFile]] = defaultdict(list)
        for found in scan_files(dict.fromkeys((*watched, *read)), rotated=True).files:
            files[live_path(found.origin)].append(found._replace(habits=stated.get(found.inode, found).habits))
        journals = (each for each in settings.sources if isinstance(each, JournalSettings))
        self._cutters: dict[str, Callable[[float, Period], Cutting]] = {
            **{journal.label: partial(self._from_journal, journal) for journal in journals},
            **{origin: partial(cut, own, self._reader, cursors) for origin, own in files.items()},
        }

    def onset_of(self, problem_id: str) -> float | None:
        """When its latest episode or alert began, or else when it last occurred."""
        episode = latest_with(problem_id, self._episodes)
        alerts = [page for page in pages.load(self._db) if problem_id in page.members]
        if alerts and not (episode and episode.end >= alerts[-1].first):
            return alerts[-1].first
        return episode.start if episode else problems.last_seen(self._db, problem_id)

    def new_at(self, episode: Episode) -> list[Said]:
        """A glance at what the logs first said as it began."""
        window = episode.start - _GLANCE_BEFORE, episode.start + _GLANCE_AFTER
        services = {service for part in episode.parts for service in part.services}
        origins = sorted(self._written_first(window), key=lambda origin: service_name(origin) not in services)
        lines, *_ = self._read(origins[:_LOGS_AT_A_GLANCE], episode.start, window, 0)
        lines.sort(key=lambda line: line.time)
        return Around(episode.start, window, lines, 0, {}).first_of_new(_LINES_AT_A_GLANCE)

    def around(self, moment: float, most: int, window: Period) -> Around:
        """Up to `most` lines: the first few of each new wording, and then those nearest to the moment."""
        origins, written = self._written_first(window), self._written_in(window)
        lines, held, faults = self._read(origins[:MAX_LOGS], moment, window, most)
        faults |= dict.fromkeys(origins[MAX_LOGS:], f"Only {MAX_LOGS} logs are read.")
        missing = {origin: faults.get(origin) or _why_missing(origin) for origin in sorted(written) if not held[origin]}
        return Around(moment, window, _most_telling(lines, moment, most), held.total(), missing)

    def _written_in(self, window: Period) -> set[str]:
        return set(map(live_path, runs.written_in(self._db, *window)))

    def _written_first(self, window: Period) -> list[str]:
        return sorted(self._cutters, key=self._written_in(window).__contains__, reverse=True)

    def _read(
        self, origins: Sequence[str], moment: float, window: Period, most: int
    ) -> tuple[list[Said], Counter[str], dict[str, str]]:
        """Also how many lines each holds in the window, and why some cannot be read."""
        outages = [(each.start - SECONDS_EACH_WAY, each.end + SECONDS_EACH_WAY) for each in self._episodes]
        outages = [outage for outage in outages if outage[0] < window[0]][-_MAX_OUTAGES:]
        lines, held, faults = list[Said](), Counter[str](), {}
        for origin in origins:
            try:
                excerpt = Excerpt(*self._cutters[origin](moment, window), service_name(origin), self._settings.rules)
            except SlsmError as error:
                faults[origin] = str(error)
                continue
            own, held[origin] = excerpt.around(moment, window, outages, most)
            lines += own
        return lines, held, faults

    def _from_journal(self, journal: JournalSettings, moment: float, window: Period) -> Cutting:
        before = read_between(journal, window[0] - _CALM_SECONDS, moment, BYTES_EACH_WAY + CALM_BYTES, last=True)
        after = read_between(journal, moment, window[1], BYTES_EACH_WAY)
        text = b"".join(dict.fromkeys(entry.line for entry in (*before, *after)))
        return Cutting(text, partial(self._reader.line_of, now=moment, dating=LOCAL))


def with_new_lines(db: Store, settings: Settings, stories: Sequence[Story]) -> list[Story]:
    """`stories` has the newest first, and only the logs of the latest are read."""
    logs = Logs(db, settings, [story.episode for story in reversed(stories)])
    latest = (story._replace(new_lines=logs.new_at(story.episode)) for story in stories[:_EPISODES_GLANCED_AT])
    return [*latest, *stories[_EPISODES_GLANCED_AT:]]


def _most_telling(lines: list[Said], moment: float, most: int) -> list[Said]:
    repeats, dullness = Counter[object](), []
    for line in lines:
        repeats[line.service, line.wording] += 1
        turn = repeats[line.service, line.wording] if line.is_new else math.inf
        dullness.append((min(turn, MAX_NEW_OF_WORDING + 1), abs(line.time - moment)))
    kept = sorted(range(len(lines)), key=dullness.__getitem__)[:most]
    return sorted((lines[index] for index in sorted(kept)), key=lambda line: line.time)


def _why_missing(origin: str) -> str:
    if os.path.isabs(origin) or origin.startswith(JournalSettings.key):
        return "Its lines of that time have been rotated away or deleted."
    return "It is no file, and cannot be read again."
