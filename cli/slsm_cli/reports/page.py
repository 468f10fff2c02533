"""The report as one web page that loads nothing and runs nothing."""

import html
from pathlib import Path

from slsm_cli.output import plain
from slsm_cli.reports import phrases
from slsm_cli.reports.charts import small_chart, timeline_chart
from slsm_cli.text import counted, share
from slsm_memory.playbook.patterns import Fix
from slsm_memory.reports.summary import Problem, Section, Summary
from slsm_memory.reports.trends import DAY, HOUR
from slsm_memory.times import moment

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


def html_report(summary: Summary) -> str:
    if summary.shares.total:
        sections = [_section(name, section) for name, section in summary.sections.items() if section.total]
        body = "\n".join([_figures(summary), _timeline(summary), *sections])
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


def _timeline(summary: Summary) -> str:
    layers = {name: series for name, series in summary.timeline.items() if any(series.counts)}
    step = next(iter(layers.values())).step
    length = counted(step // DAY, "day") if step % DAY == 0 else counted(step // HOUR, "hour")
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
        "First seen": f"{moment(problem.activity.first_seen)} UTC",
    }
    if problem.pattern and problem.pattern.fixes:
        terms["Fix"] = f"<ol>{''.join(map(_fix, problem.pattern.fixes))}</ol>"
    elif problem.status == "pending":
        terms["Next"] = f"<code>slsm review show {problem.id}</code>"
    return f"<dl>{''.join(f'<dt>{term}</dt><dd>{value}</dd>' for term, value in terms.items())}</dl>"


def _fix(fix: Fix) -> str:
    warning = ' <b class="regressed">(destructive)</b>' if fix.destructive else ""
    command = f"<pre>{_text(fix.command)}</pre>" if fix.command else ""
    return f"<li>{_text(fix.step)}{warning}{command}</li>"


def _text(text: str) -> str:
    return html.escape(plain(text))
