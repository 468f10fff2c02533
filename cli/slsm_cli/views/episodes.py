"""Episodes as replies show them."""

from collections import Counter
from collections.abc import Sequence

from slsm_cli.output import say
from slsm_cli.text import counted
from slsm_cli.views.columns import show_columns
from slsm_cli.views.patterns import hanging
from slsm_daemon.changes.wording import change_line, explanation_json, labelled
from slsm_memory.reports.timeline import Description, Story
from slsm_memory.times import ago, duration, iso, moment
from slsm_reflect.changes.change import Suspect
from slsm_reflect.episodes.episodes import Episode, Part
from slsm_reflect.signs.kinds import Sign

_FOLLOWERS_SHOWN = 8
_STEPS_SHOWN = 2
_MARGIN = " " * 11


def episode_json(story: Story) -> dict[str, object]:
    start, end, parts = story.episode
    described = [_problem_json(*each) for each in zip(parts, story.problems, strict=True)]
    fix = story.problems[0].pattern
    advice: dict[str, object] = {
        "fixFrom": fix.id if fix else None,
        "root_causes": list(fix.root_causes) if fix else [],
        "fixes": [each._asdict() for each in fix.fixes] if fix else [],
    }
    found = {"start": iso(start), "end": iso(end), "cause": described[0] | advice, "problems": described}
    return found | explanation_json(story.changes) | {"docs": [section._asdict() for section in story.docs]}


def _problem_json(part: Part, problem: Description) -> dict[str, object]:
    return {
        "id": problem.id,
        "title": problem.title,
        "samples": list(dict.fromkeys(sample.cause for sample in problem.samples)),
        "occurrences": part.events,
        "services": services_of(part),
        "known": problem.id if problem.is_known else None,
        "start": iso(part.first),
    }


def services_of(part: Part) -> list[str]:
    return [service for service, _ in part.services.most_common()]


def when(episode: Episode) -> str:
    return moment(episode.start, "%Y-%m-%d %H:%M:%S %Z")


def extent(story: Story) -> str:
    """Such as `42 errors in 3 services over 11 s`."""
    episode, kinds = story.episode, Counter[Sign | None]()
    for part, problem in zip(episode.parts, story.problems, strict=True):
        kinds[problem.sign] += part.events
    warnings = kinds[Sign.WARNING] + kinds[Sign.NOTICE]
    events = counted(kinds[None], "error") if kinds[None] else counted(warnings, "warning") if warnings else "silence"
    services = counted(len({service for part in episode.parts for service in part.services}), "service")
    length = f" over {duration(episode.end - episode.start)}" if episode.end - episode.start >= 1 else ""
    return f"{events} in {services}{length}"


def delay(episode: Episode, part: Part) -> str:
    return f"+{duration(part.first - episode.start)}"


def show_stories(stories: Sequence[Story], now: float) -> None:
    for number, story in enumerate(stories):
        if number:
            say()
        episode, cause = story.episode, story.problems[0]
        say(f"{when(episode)} ({ago(episode.start, now)}): {extent(story)}", "bold")
        say(f"  Cause    {cause.title}", "red")
        where = ", ".join(services_of(episode.cause))
        say(f"{_MARGIN}{cause.id} in {where}, {counted(episode.cause.events, 'time')}", "dim")
        for label, suspects in labelled(story.changes).items():
            _show_changes(f"  {label:9}", suspects)
        for section in story.docs[:1]:
            say(f"  Docs     {section.path}:{section.line}, {section.heading}", "cyan")
        _show_fix(cause)
        _show_followers(story)


def _show_changes(label: str, suspects: Sequence[Suspect]) -> None:
    for number, suspect in enumerate(suspects):
        say(f"{_MARGIN if number else label}{change_line(suspect.change)}", "yellow")
        say(f"{_MARGIN}{suspect.why}", "dim")


def _show_fix(cause: Description) -> None:
    if not (cause.pattern and cause.pattern.fixes):
        command = f"playbook edit {cause.id}" if cause.is_known else f"review accept {cause.id}"
        say(f"  Fix      None known. Add one: slsm {command} --fix STEP", "dim")
        return
    for number, fix in enumerate(cause.pattern.fixes[:_STEPS_SHOWN]):
        say(hanging(_MARGIN if number else "  Fix      ", fix.step + " (destructive)" * fix.destructive))
        if fix.command:
            say(hanging(f"{_MARGIN}$ ", fix.command), "cyan")
    if not cause.is_known or len(cause.pattern.fixes) > _STEPS_SHOWN:
        say(f"{_MARGIN}More: slsm playbook get {cause.pattern.id}", "dim")


def _show_followers(story: Story) -> None:
    followers = list(zip(story.episode.parts, story.problems, strict=True))[1:]
    rows = [
        (delay(story.episode, part), ", ".join(services_of(part)), f"{part.events:,}×", problem.id, problem.title)
        for part, problem in followers[:_FOLLOWERS_SHOWN]
    ]
    if rows:
        show_columns(("With it", *rows[0]), [("", *row) for row in rows[1:]], header_style=None, indent=2)
    if more := len(followers[_FOLLOWERS_SHOWN:]):
        say(f"{_MARGIN}and {more:,} more, which --json lists", "dim")
