"""Deciding on alerts: one when an outage starts, and one when it is over. All that it knows is in the store."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from slsm_daemon.service.outages import Outage, Scene
from slsm_memory.store.mutes import ALL_SERVICES
from slsm_memory.store.pages import Page
from slsm_reflect.episodes.blame import Part
from slsm_reflect.episodes.episodes import CASUALTY_SECONDS, Episode
from slsm_reflect.episodes.flares import MINUTE, SIZEABLE
from slsm_reflect.episodes.traits import Remoteness
from slsm_reflect.tuples import NamedTuple

GATHER_SECONDS = 3.0  # for the other logs to show the same outage

_SLACK_SECONDS = 10.0
_MAX_MEMBERS = 20
_STILL_FIRING = 0.25  # of the quiet that would end it, since a mute is often lifted the moment that the work is done
_STOPPED = 0.5  # of that quiet


class Change(NamedTuple):
    """A page as it is to be saved, and whether that is an alert."""

    page: Page
    outage: Outage | None = None
    is_alert: bool = False


class Pager:
    """One look at a scene. It changes nothing itself."""

    def __init__(
        self, scene: Scene, pages: list[Page], mutes: Mapping[str, float], now: float, *, is_behind: bool
    ) -> None:
        """While some log has lines unread, nothing is known to be over."""
        self._scene, self._mutes, self._now, self._is_behind = scene, mutes, now, is_behind
        self._before, self._book = pages, [Change(page) for page in pages]
        self._episodes = [each for outage in scene.episodes() for each in self._parted_by_mute(outage)]
        self._gathering: list[Outage] = []
        self.next_look = math.inf  # when something is due although no further error comes

    def changes(self) -> list[Change]:
        for episode in sorted(self._episodes, key=lambda each: self._are_statuses(each.problems)):
            self._follow_episode(episode)
        strays = self._scene.strays()
        for stray in strays:
            self._follow_stray(stray, strays)
        for index, (page, outage, is_alert) in enumerate(self._book):
            if page.state != "over" and not is_alert:
                self._book[index] = self._settled(page, outage)
        return [each for each in self._book if each.page not in self._before]

    def _parted_by_mute(self, outage: Outage) -> list[Outage]:
        """That a crash is part of an outage is a guess. It may save a second alert, but must not cost the only one."""
        if ALL_SERVICES in self._mutes or not (crashes := self._scene.lone_crashes(outage.episode)):
            return [outage]
        rest = self._scene.without(outage, crashes)
        was_told = any(page.state == "firing" and rest.problems[0] in page.members for page in self._before)
        is_muted = self._is_muted(rest) and not was_told
        apart = defaultdict(list)
        for crash in crashes:
            if (is_muted and crash.services.keys() - self._mutes) or self._was_told_alone(crash, outage):
                apart[frozenset(crash.services)].append(crash)
        episodes = [Episode(own[0].first, max(part.last for part in own), own) for own in apart.values()]
        rest = self._scene.without(outage, [part for each in episodes for part in each.parts])
        return [rest, *(Outage(each, each.over_at) for each in episodes)]

    def _was_told_alone(self, crash: Part, outage: Outage) -> bool:
        """It keeps its own page when the mute ends."""
        return any(
            crash.problem in page.members
            and outage.episode.start < page.first <= crash.first <= page.over_at
            and self._scene.timeline.traits(page.members[0]).ends_program
            for page in self._before
        )

    def _follow_episode(self, outage: Outage) -> None:
        if (index := self._page_of(outage)) is None:
            if not (self._is_hindsight(outage) or self._only_echoes(outage)):
                self._open(outage)
            return
        (page, seen, is_alert), episode = self._book[index], outage.episode
        if page.state == "over":
            if episode.cause.last > page.over_at:  # it had only paused
                self._open(outage)
        elif not seen or episode.end > seen.episode.end:
            last, over_at = episode.end, outage.over_at
            page = page._replace(first=min(page.first, episode.start), last=last, over_at=over_at)
            if (cause := episode.cause.problem) not in page.leaders and all(map(self._is_symptom, page.leaders)):
                page = page._replace(leaders=[*page.leaders, cause], members=[*page.members, cause])
            self._book[index] = Change(page, outage, is_alert)

    def _follow_stray(self, stray: Outage, all_strays: list[Outage]) -> None:
        run = stray.episode.cause
        for index, (page, outage, _) in reversed(list(enumerate(self._book))):
            if run.problem in page.members and run.first <= page.over_at and run.last >= page.first:
                if page.state == "muted" and not outage:
                    self._book[index] = Change(page, stray)
                return
        if all(self._is_another_fault(run, problems) for problems in self._going_on_at(run)):
            together = (each.episode.cause for each in all_strays if each is not stray)
            others = [each for each in together if abs(each.first - run.first) <= _SLACK_SECONDS]
            parts = [run, *(each for each in others if not self._is_another_fault(each, [run.problem]))]
            self._open(stray._replace(episode=stray.episode._replace(parts=parts)))

    def _page_of(self, outage: Outage) -> int | None:
        """The latest that is about this episode, which may have grown, split or found another cause since."""
        for index, (page, _, _) in reversed(list(enumerate(self._book))):
            # A few stray errors must not swallow the outage that follows them.
            is_like = 2 * outage.quiet > page.over_at - page.last
            until = page.over_at if is_like else page.last + _SLACK_SECONDS
            for part in outage.episode.parts:
                if part.first <= until and part.last >= page.first and self._stands_for(page, part, outage):
                    return index
        return None

    def _stands_for(self, page: Page, part: Part, outage: Outage) -> bool:
        if part is (cause := outage.episode.cause):
            return part.problem in page.leaders or (part.problem in page.members and not self._has_split(page, outage))
        if part.problem not in page.leaders:
            return False
        is_bystander = part.events < SIZEABLE and not self._is_symptom(part.problem)
        return not is_bystander or self._scene.are_tied(part.problem, cause.problem)

    def _has_split(self, page: Page, outage: Outage) -> bool:
        """Whether what an alert listed among the consequences has turned out to be a fault of its own."""
        cause = outage.episode.cause
        is_led_elsewhere = any(
            part.problem in page.leaders and part.first <= page.last and part.last >= page.first
            for other in self._episodes
            if other is not outage
            for part in other.episode.parts
        )
        was_parted = abs(cause.first - page.first) <= _SLACK_SECONDS  # only evidence parts what began together
        return is_led_elsewhere and (was_parted or self._is_another_fault(cause, list(page.leaders)))

    def _only_echoes(self, outage: Outage) -> bool:
        """Failed requests, with no word of why, are no second fault beside an outage that began with them."""
        is_status, is_symptom = self._are_statuses(outage.problems), self._is_symptom(outage.episode.cause.problem)
        told = [(page.first, page.last, page.members) for page, _, _ in self._book if page.members]
        told += [(each.episode.start, each.episode.end, each.problems) for each in self._gathering]
        return any(
            (is_status or (is_symptom and self._are_statuses(problems)))
            and abs(outage.episode.start - first) <= 2 * _SLACK_SECONDS
            and outage.episode.end <= last + MINUTE
            for first, last, problems in told
        )

    def _are_statuses(self, problems: Iterable[str]) -> bool:
        scene = self._scene
        return all(scene.remoteness(each) is Remoteness.ANSWERED and not scene.reason_of(each) for each in problems)

    def _is_hindsight(self, outage: Outage) -> bool:
        """More history may show that some unknown errors stood out, when they have stopped and nobody can act."""
        if self._now <= outage.episode.end + _STOPPED * outage.quiet:
            return False
        return all(
            self._scene.was_seen(part) and not self._scene.reason_of(part.problem) for part in outage.episode.parts
        )

    def _going_on_at(self, run: Part) -> Iterator[list[str]]:
        """The problems of each outage that could account for it, by its time."""
        for page, outage, _ in self._book:
            is_then = page.first - _SLACK_SECONDS <= run.first <= page.last + MINUTE
            if is_then and not self._crashed_apart(run, page, outage):
                yield list(page.members)
        for outage in self._gathering:
            if outage.episode.start - _SLACK_SECONDS <= run.first:
                yield outage.problems

    def _crashed_apart(self, run: Part, page: Page, outage: Outage | None) -> bool:
        """As episodes and mutes have it, for a crash that has come too often to make an episode."""
        if self._scene.reason_of(run.problem) != "fatal":
            return False
        if page.state != "muted" and run.first <= page.first + CASUALTY_SECONDS:
            return False
        parts = outage.episode.parts if outage else [self._scene.part_of(each, page.first) for each in page.members]
        return self._scene.is_lone_crash(run, parts[:_MAX_MEMBERS])

    def _is_another_fault(self, run: Part, problems: list[str]) -> bool:
        if run.problem in problems:
            return False
        if self._scene.reason_of(run.problem) == "returned":
            return True
        is_tied = any(self._scene.are_tied(run.problem, other) for other in problems[:_MAX_MEMBERS])
        return not (is_tied or self._is_symptom(run.problem) or self._scene.reason_of(run.problem) == "fatal")

    def _is_symptom(self, problem: str) -> bool:
        """Of a wording that any fault may bring about. A warning that the playbook knows stands for itself."""
        if self._scene.timeline.traits(problem).sign and self._scene.reason_of(problem) == "known":
            return False
        return self._scene.remoteness(problem) >= Remoteness.STALLED

    def _open(self, outage: Outage) -> None:
        episode = outage.episode
        shown = self._now if self._scene.has_just_gone_silent(episode) and not self._is_behind else episode.start
        if 0 <= self._now - shown < GATHER_SECONDS:
            self._gathering.append(outage)
            self._look_at(shown + GATHER_SECONDS)
            return
        change = self._told(None, outage)
        if self._is_muted(outage):
            change = Change(change.page._replace(state="muted"), outage)
        for index, (earlier, _, is_alert) in enumerate(self._book):
            if earlier.state != "over" and earlier.leaders[:1] == change.page.leaders[:1] and not is_alert:
                self._book[index] = Change(earlier._replace(state="over"))  # the end of this one speaks for both
        self._book.append(change)

    def _told(self, number: int | None, outage: Outage) -> Change:
        episode = outage.episode
        leaders = list(dict.fromkeys((self._scene.subject_of(outage).problem, episode.cause.problem)))
        members = list(dict.fromkeys((*leaders, *outage.problems)))[:_MAX_MEMBERS]
        self._look_at(outage.over_at)
        return Change(
            Page(number, "firing", episode.start, episode.end, outage.over_at, leaders, members), outage, True
        )

    def _settled(self, page: Page, outage: Outage | None) -> Change:
        """It may be over by now, or no longer muted."""
        if not page.leaders:  # its errors have been forgotten or ignored, but a receiver may hold it open
            return Change(page._replace(state="over"), is_alert=page.state == "firing")
        still_fires = outage and self._now <= outage.episode.end + _STILL_FIRING * outage.quiet
        if page.state == "muted" and outage and still_fires and not self._is_muted(outage):
            return self._told(page.number, outage)
        last, over_at = page.last, page.over_at
        if not outage or outage.is_stray:  # errors that no longer stand out have not stopped for that
            last = max(last, self._scene.part_of(page.leaders[0], page.last).last)
            over_at += last - page.last
        if self._now < over_at or self._is_behind:
            self._look_at(max(over_at, self._now + _SLACK_SECONDS * self._is_behind))
            return Change(page, outage)
        return Change(page._replace(state="over", last=last, over_at=over_at), outage, page.state == "firing")

    def _is_muted(self, outage: Outage) -> bool:
        return ALL_SERVICES in self._mutes or outage.episode.cause.services.keys() <= self._mutes.keys()

    def _look_at(self, time: float) -> None:
        self.next_look = min(self.next_look, time)
