"""Which errors are one problem. Each case is a list of problems, and each problem a list of its messages."""

import pytest

from reflect.reading import NOW
from reflect.test_grouping import NO_PLAYBOOK, proposals
from reflect.test_places import jvm, python
from slsm_memory.playbook.regexes import compile_pattern
from slsm_memory.store.database import scratch_state
from slsm_memory.store.learner import Learner
from slsm_reflect.diagnosis.cause import find_cause
from slsm_reflect.diagnosis.traces import folded
from slsm_reflect.events import Event, Level
from slsm_reflect.rules import NO_RULES

NAMES = ("anouk", "bjorn", "chidi", "fred", "emily")
JSON = "/usr/lib/python3.11/json/decoder.decode"
GO_LOGGER = "\nmain.report\n\t/app/main.go:7"


def each(wording, values):
    return [wording.format(value) for value in values]


def apart(wording, values):
    return [[message] for message in each(wording, values)]


CASES = {
    "one message in several places": [[python("IndexError: no", at)] for at in ("cart.total", "cart.tax", "mail.tax")],
    "one place in several releases, under several callers": [
        [python("IndexError: no", f"/srv/{n}/web.{name}", f"/srv/{n}/util.initials") for n, name in enumerate(NAMES)]
    ],
    "a key that varies at one site": [[python(f"KeyError: '{name}'", "web.view", "users.tier") for name in NAMES[:2]]],
    "a word that each caller brings": [
        [python(f"RuntimeError: no value for {name}", f"web.{name}", "conf.get", "conf.find")] for name in NAMES
    ],
    "keys in closures that cannot be told apart": [
        [f"TypeError: no (reading '{name}')\n    at /app/routes.js:7:1"] for name in NAMES
    ],
    "keys under a logger's own trace": apart('no setting "{}" here' + GO_LOGGER, NAMES),
    "two failures of one function": [
        [jvm(f"java.lang.IllegalStateException: {text}", "a.Bill.settle")]
        for text in ("Invoice 7 is closed", "Invoice 7 is locked", "Invoice has a rate that nobody ever loaded for it")
    ],
    "any wording of one call into a library": [
        [python(f"ValueError: {text}", "cart.load", JSON) for text in ("Expecting value", "Extra data: invalid")]
    ],
    "bugs of an installed program": [
        [python("KeyError: 'id'", "/usr/lib/python3.11/runpy.run", f"/v/site-packages/app/web.{name}")]
        for name in NAMES[:2]
    ],
    "an outage in several places": [[python("OSError: [Errno 28] No space left on device", f"a.{n}") for n in NAMES]],
    "an outage under several wrappers": [each("{}: dial tcp 10.0.0.7:81: connection refused", ("load cart", "pay"))],
    "an outage under wrappers with values and sentences": [
        each("{}: read tcp 10.0.0.7:81: connection reset", ("load cart with kind=gift", "Pay: No card., try later"))
    ],
    "a socket's failure in the system's language, in several places": [
        [jvm("java.io.IOException: Verbindung abgelehnt", "sun.nio.ch.Net.poll", f"a.{n}.run") for n in ("Pay", "Tax")]
    ],
    "outages of two hosts": apart('Get "https://{}.example.com/v1/7": context deadline exceeded', ("pay", "tax")),
    "two folders": apart("EACCES: permission denied, open '{}/7.pdf'", ("/srv/shop", "/usr/lib")),
    "columns": apart('column "{}" does not exist', NAMES),
    "columns with digits": apart('column "line{}" does not exist', (1, 2, 3)),
    "unquoted names": apart("no such table: {}", NAMES) + apart("{}_URL could not be read", ("PAY", "TAX", "MAIL")),
    "names that are not set": apart("cannot go on, as {} is not set", NAMES),
    "modules that look like ids": apart("No module named '{}'", ("psycopg2", "boto3", "urllib3")),
    "two plain words": apart("health check failed for {}", ("billing", "ledger")),
    "three plain words": [each("no mailbox was opened for {} today", ("fred", "emily", "marion"))],
    "three everyday words": apart("the nightly {} took far longer", ("imports", "uploading", "deletion")),
    "a few subjects": apart("{} is down", NAMES[:4]),
    "many subjects": [each("{} is down", NAMES)],
    "two names after a cue": [each("login failed for user {}", ("fred", "emily", "postgres"))],
    "two inputs after a colon": [each('not a number: "{}"', ("ten", "none"))],
    "a field that is sometimes empty": [each("login was refused, ruser={} (7)", ("", "anouk"))],
    "a word more": apart("the tray is {}empty", ("", "nearly ")),
    "a short root under two wrappers": apart("{} failed\nCaused by: EOF", ("reading the order", "loading of rates")),
    "services": apart("health check failed for {}", ("mysql", "postgres", "redis", "kafka")),
    "outcomes after a cue": apart("session of user {}", ("anouk expired", "bjorn revoked", "chidi locked")),
    "telling keys": apart("payment was declined reason={}", ("fraud", "funds", "velocity")),
    "clauses": apart("the nightly sync failed: {}", ("tray jam", "toner leak", "belt snap")),
    "classes": apart("the nightly job has raised {}Error again", ("Tray", "Toner", "Belt")),
    "error codes": apart("Error: {}, Severity: 14", (18456, 9002)) + apart("call failed rc={}", (4, 8)),
    "dates and flags": [each("licence ran out, {}", ("Monday, 03-Mar-25", "March 3rd, 2025", "true", "false"))],
    "routes": [
        ["GET /products/48 → 502\n  as logged", '"GET /products/7?a=b HTTP/1.1" 502'],
        ["GET /products/7 → 500", "request completed\n  method=GET path=/products/9 status=500"],
        ["GET /products/7/reviews → 502"],
        ["POST /products/7 → 502"],
    ],
    "one status across many routes": [each("GET /{} → 502", NAMES), ["GET /anouk → 500"]],
    "units": [
        [f"{unit}.service: Main process exited, code=killed, status=11/SEGV", f"Failed to start {unit}.service - It."]
        for unit in ("mail", "php7.4-fpm", "php8.2-fpm")
    ]
    + apart("Failed to start {}.", ("Nightly backup", "Daily apt", "Log rotation")),
}


def grouped(messages, seconds_apart=0):
    events = [Event(1, 1, NOW + seconds_apart * n, Level.ERROR, message) for n, message in enumerate(messages)]
    with scratch_state() as db:
        shape_ids = Learner(db, NO_RULES, NO_PLAYBOOK).learn("app.log", events)
        clusters = dict(db.execute("SELECT id, cluster_id FROM shapes"))
    groups = {}
    for message, shape_id in zip(messages, shape_ids, strict=True):
        groups.setdefault(clusters[shape_id], []).append(message)
    return list(groups.values())


@pytest.mark.parametrize("problems", CASES.values(), ids=CASES)
def test_one_cluster_for_each_problem(problems):
    assert grouped([message for problem in problems for message in problem]) == problems


def test_routes_that_fail_hours_apart_are_one_problem_only_if_they_differ_in_a_slug():
    assert len(grouped(each("GET /api/{} → 500", NAMES), seconds_apart=3600)) == len(NAMES)
    assert len(grouped(each("GET /products/{}-mug → 500", NAMES), seconds_apart=3600)) == 1


@pytest.mark.parametrize(
    ("messages", "title", "matched", "spared"),
    [
        (["GET /products/7 → 502"], "GET /products/<id> → 502", "GET /products/9 → 502", "GET /products/9 → 200"),
        (each("GET /{} → 502", NAMES), "Many routes → 502", "POST /a/b → 502", "GET /a → 504"),
        (
            each("EACCES: permission denied, open '/srv/shop/receipts/{}.pdf'", (1, 2, 3)),
            "EACCES: permission denied, open '/srv/shop/receipts/…'",
            "EACCES: permission denied, open '/srv/shop/receipts/a.txt'",
            "EACCES: permission denied, open '/srv/shop/logs/1.pdf'",
        ),
        (
            each("cannot parse the rates in /srv/releases/{}/conf/rates.json", (101, 102, 103)),
            "Cannot parse the rates in …/conf/rates.json",
            "cannot parse the rates in /srv/releases/104/conf/rates.json",
            "cannot parse the rates in /srv/releases/104/conf/zones.json",
        ),
        (
            ["nobody listens at 10.0.0.7:4100"] * 3,
            "Nobody listens at 10.0.0.7:4100",
            "nobody listens at ::1:4100",
            "listens",
        ),
        (["Cannot open /srv/a.txt"], "Cannot open /srv/a.txt", "Cannot open /srv/a.txt", "Cannot open /srv/b.txt"),
        (each("FAIL src/{}.js", "ab"), "FAIL src/a.js and the like", "FAIL src/b.js", "FAIL src/c.js"),
        (each('no such size: "{}"', ("big", "vast")), "No such size", 'no such size: "tiny"', "no such colour"),
        (["KeyError"], "KeyError", "KeyError", "handled a KeyError"),
        (["<div> cannot be in <p>"], "<div> cannot be in <p>", "<div> cannot be in <p>", "<ul> cannot be in <p>"),
        (["<num> is no tag"], "<num> is no tag", "<num> is no tag", "7 is no tag"),
        (["tray is empty", "job failed: tray is empty"], "Tray is empty", "job failed: tray is empty", "tray is full"),
        (["tray is empty", "tray is empty or jammed"], "Tray is empty", "tray is empty", "tray is empty or jammed"),
    ],
)
def test_a_proposal_says_what_it_is_about_and_no_more(messages, title, matched, spared):
    proposal = proposals(messages)[0]
    search = compile_pattern(proposal.pattern).search
    assert (proposal.title, bool(search(matched)), bool(search(spared))) == (title, True, False)
    assert "(?" not in proposal.pattern


def test_a_long_trace_is_stored_with_its_place():
    spring = ["org.springframework.aop.framework.ReflectiveMethodInvocation.proceed"] * 100
    trace = jvm("java.lang.Error: no", *spring, "a.Cart.total", *spring, "a.Web.view", *spring)
    [proposal] = proposals([trace])
    assert find_cause(proposal.samples[0].text) == find_cause(trace)
    assert folded(trace).count("… 100 library frames") == 3
