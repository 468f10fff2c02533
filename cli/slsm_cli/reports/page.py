"""The report as one web page that loads nothing and runs nothing."""

import html
from collections.abc import Mapping, Sequence
from pathlib import Path

from slsm_cli.output import plain
from slsm_cli.reports import phrases
from slsm_cli.reports.charts import small_chart, timeline_chart
from slsm_cli.reports.lanes import lanes_chart
from slsm_cli.text import counted, share
from slsm_cli.views.around import brief, clock_of
from slsm_cli.views.episodes import delay, extent, services_of, when
from slsm_daemon.changes.wording import change_line, labelled
from slsm_memory.patterns import Fix
from slsm_memory.reports.summary import Problem, Section, Summary
from slsm_memory.reports.timeline import Story
from slsm_memory.reports.trends import DAY, HOUR
from slsm_memory.times import moment
from slsm_reflect.episodes.flares import Span

_MAX_FOLLOWERS = 15
_ROLES = {"cause": "cause", "follower": "came with it", "background": "other errors"}
_UNITS = {DAY: "day", HOUR: "hour", 60: "minute"}
_PAGE = """\
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<header><h1>{title}</h1><p>{period}</p></header>
{body}
<footer>Made by slsm. Open a row for a sample, its sources and its fix.</footer>
</body>
</html>
"""


def html_report(summary: Summary, stories: Sequence[Story], background: Sequence[Span]) -> str:
    """`background` holds all the spans of the report's time."""
    if summary.shares.total:
        sections = [_section(name, section) for name, section in summary.lists.items()]
        body = "\n".join([_episodes(stories, background), _figures(summary), _bars(summary), *sections])
    else:
        body = f"<section><p>{phrases.headline(summary).replace('`', '')}</p></section>"
    style = Path(__file__).with_name("page.css").read_text()
    return _PAGE.format(title=phrases.title(summary), period=phrases.period(summary), style=style, body=body)


def _figures(summary: Summary) -> str:
    events = summary.shares
    figures = [
        ("", f"{events.total:,}", f"errors; {phrases.comparison(summary)}"),
        ("", share(events.explained, events.total), "explained by the playbook"),
        *(
            (name if each.total else "", f"{each.total:,}", name)
            for name, each in summary.sections.items()
            if name != "top"
        ),
    ]
    items = "".join(f'<li class="{kind}"><b>{value}</b>{label}</li>' for kind, value, label in figures)
    return f'<ul class="figures">{items}</ul>'


def _episodes(stories: Sequence[Story], background: Sequence[Span]) -> str:
    if not background:
        return ""
    numbered = {f"episode-{len(stories) - index}": story for index, story in enumerate(stories)}
    layers = {"background": background, **_by_role(stories)}
    legend = "".join(f'<span><i class="{name}"></i>{label}</span>' for name, label in _ROLES.items() if layers[name])
    heading = f'<h2>{counted(len(stories), "episode") if stories else "No episodes"}</h2><p class="legend">{legend}</p>'
    chart = lanes_chart(layers, [(story.episode.start, name) for name, story in numbered.items()])
    rows = "\n".join(_episode(name, story, is_open=story is stories[0]) for name, story in numbered.items())
    return f'<section><div class="heading">{heading}</div>{chart}\n{rows}</section>'


def _by_role(stories: Sequence[Story]) -> dict[str, list[Span]]:
    roles: dict[str, list[Span]] = {"follower": [], "cause": []}
    for story in stories:
        for span in story.spans:
            roles["cause" if span.problem == story.problems[0].id else "follower"].append(span)
    return roles


def _episode(name: str, story: Story, *, is_open: bool) -> str:
    episode, cause = story.episode, story.problems[0]
    terms = {"Cause": f"<pre>{_text(cause.samples[0].cause)}</pre>" if cause.samples else _text(cause.title)}
    for label, suspects in labelled(story.changes).items():
        terms[label] = "<br>".join(
            f"{_text(change_line(each.change))} <small>{_text(each.why)}</small>" for each in suspects
        )
    if cause.pattern and cause.pattern.fixes:
        steps = "".join(map(_fix, cause.pattern.fixes))
        terms["Fix"] = f"<ol>{steps}</ol><small>From {_text(cause.pattern.id)}</small>"
    if followers := list(zip(episode.parts, story.problems, strict=True))[1:_MAX_FOLLOWERS]:
        terms["With it"] = "<br>".join(
            f"{_text(problem.title)} <small>{part.events:,}× in {_text(', '.join(services_of(part)))}, "
            f"{delay(episode, part)}</small>"
            for part, problem in followers
        )
    if story.new_lines:
        width = max(len(line.service) for line in story.new_lines)
        lines = (_text(f"{clock_of(line)}  {line.service:{width}}  {brief(line)}") for line in story.new_lines)
        terms["New lines"] = "<pre>{}</pre>".format("\n".join(lines))
    facts = f"{when(episode)} · {extent(story)} · cause in {_text(', '.join(services_of(episode.cause)))}"
    return (
        f'<details class="episode" id="{name}"{" open" * is_open}>'
        f'<summary><span class="number">{name.rpartition("-")[2]}</span>'
        f'<div class="what"><b>{_text(cause.title)}</b><small>{facts}</small></div>'
        f"<small>{'has a fix' if 'Fix' in terms else 'no fix'}</small></summary>"
        f"{lanes_chart(_by_role([story]))}{_terms(terms)}</details>"
    )


def _bars(summary: Summary) -> str:
    layers = {name: series for name, series in summary.timeline.items() if any(series.counts)}
    step = next(iter(layers.values())).step
    length = next(counted(step // unit, name) for unit, name in _UNITS.items() if step % unit == 0)
    legend = "".join(f'<span><i class="{name}"></i>{sum(each.counts):,} {name}</span>' for name, each in layers.items())
    heading = f'<h2>Errors per {length.removeprefix("1 ")}</h2><p class="legend">{legend}</p>'
    return f'<section><div class="heading">{heading}</div>{timeline_chart(layers)}</section>'


def _section(name: str, section: Section) -> str:
    heading = f'<h2 class="{name}">{phrases.heading(name, section)}</h2><p>{phrases.MEANINGS[name]}</p>'
    rows = "\n".join(map(_row, section.problems))
    return f'<section><div class="heading">{heading}</div>\n{rows}</section>'


def _row(problem: Problem) -> str:
    activity = problem.activity
    chart = small_chart("explained" if problem.status == "known" else "unexplained", activity.series)
    facts = f"{_text(problem.id)} · {phrases.state(problem)} · last seen {moment(activity.last_seen)}"
    return (
        f'<details><summary><div class="what"><b>{_text(problem.title)}</b><small>{facts}</small></div>{chart}'
        f'<div class="count"><b>{activity.events:,}</b><small>{phrases.change(problem)}</small></div></summary>'
        f"{_evidence(problem)}</details>"
    )


def _evidence(problem: Problem) -> str:
    terms = {
        "Sample": f"<pre>{_text(problem.sample)}</pre>",
        "Sources": "<br>".join(f"{_text(source)} ({count:,})" for source, count in problem.sources.items()),
        "First seen": moment(problem.activity.first_seen),
    }
    if problem.pattern and problem.pattern.fixes:
        terms["Fix"] = f"<ol>{''.join(map(_fix, problem.pattern.fixes))}</ol>"
    elif problem.status == "pending":
        terms["Next"] = f"<code>slsm review show {problem.id}</code>"
    return _terms(terms)


def _terms(terms: Mapping[str, str]) -> str:
    return f"<dl>{''.join(f'<dt>{term}</dt><dd>{value}</dd>' for term, value in terms.items())}</dl>"


def _fix(fix: Fix) -> str:
    warning = ' <b class="regressed">(destructive)</b>' if fix.destructive else ""
    command = f"<pre>{_text(fix.command)}</pre>" if fix.command else ""
    return f"<li>{_text(fix.step)}{warning}{command}</li>"


def _text(text: str) -> str:
    return html.escape(plain(text))
