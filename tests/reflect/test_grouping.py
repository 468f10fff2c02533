"""Messages in, proposals out."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reflect.reading import NOW
from slsm_memory.drafts.proposals import load_proposal, pending_ids
from slsm_memory.home import Home
from slsm_memory.playbook.regexes import compile_pattern
from slsm_memory.store import learner
from slsm_memory.store.clusters import Threshold, promote
from slsm_memory.store.coverage import CombinedCoverage
from slsm_memory.store.database import scratch_state
from slsm_reflect.events import Event, Level
from slsm_reflect.rules import NO_RULES

NO_PLAYBOOK = CombinedCoverage(Home(Path("/nonexistent")))

APART = [
    ("connect ECONNREFUSED 10.0.0.7:5432", "connect ECONNREFUSED 10.0.0.7:6379"),
    ("write failed: [Errno 28] on disk", "write failed: [Errno 13] on disk"),
    ("KeyError: bad input from the user", "ValueError: bad input from the user"),
    ("upstream answered with HTTP 502", "upstream answered with HTTP 503"),
    ("query failed (SQLSTATE 23505)", "query failed (SQLSTATE 40001)"),
    ("Accepted password for root from 10.0.0.7", "Failed password for root from 10.0.0.7"),
    ("job 7 failed\nKeyError: 'id'", "job 7 failed\nOSError: disk is full"),
]
TOGETHER = [
    [f"no mailbox for user {name} on this host" for name in ("anouk", "bjorn", "chidi")],
    ['no product named "Blue mug, large"', 'no product named "Tea set 4"'],
    ["cannot open /srv/a.pdf: busy", "cannot open /srv/My Reports/q1 final.pdf: busy"],
    ["no route to 10.0.0.7 from here", "no route to 2001:db8::7 from here"],
    ["orders 1, 2 are missing", "orders 7, 8, 9, 10, 11 are missing"],
    ["job 7 failed\nKeyError: 'id'", "import stopped\nKeyError: 'id'\n  at a (node:fs:1:2)"],
]
EVERYTHING = [message for group in (*APART, *TOGETHER) for message in group]


def learn(db, messages, min_count=1, time=NOW):
    found = [Event(1, 1, time, Level.ERROR, message) for message in messages]
    shape_ids = learner.Learner(db, NO_RULES, NO_PLAYBOOK).learn("app.log", found)
    promote(db, shape_ids, Threshold(min_count), time)
    return shape_ids


def proposals(*batches):
    with scratch_state() as db:
        for messages in batches:
            learn(db, messages)
        return [load_proposal(db, cluster_id) for cluster_id in pending_ids(db)]


@pytest.mark.parametrize("pair", APART)
def test_other_problems_stay_apart_and_so_do_their_regexes(pair):
    found = proposals(pair)
    matches = [[bool(compile_pattern(proposal.pattern).search(message)) for message in pair] for proposal in found]
    assert matches == [[True, False], [False, True]]


@pytest.mark.parametrize("messages", TOGETHER)
def test_variants_of_one_problem_are_one_proposal(messages):
    assert [proposal.occurrences for proposal in proposals(messages)] == [len(messages)]


@pytest.mark.parametrize(
    ("message", "title"),
    [
        ("Error: connect ECONNREFUSED 10.0.0.7:5432", "Connect ECONNREFUSED port 5432"),
        ("java.io.IOException: No space left on device", "IOException: No space left on device"),
        ("index out of bounds: the index is 7", "Index out of bounds: the index is …"),
        ("gave up after 7 attempts (char 7)", "Gave up after … attempts"),
        (
            "CRASH REPORT Process mailer with 7 neighbours crashed with reason: {badmatch,{error,no_such_mailbox}} now",
            "CRASH REPORT … {badmatch,{error,no_such_mailbox}} now",
        ),
        ("printer jammed on job 7", "Printer jammed on job …"),
        (
            "fatal: unable to access 'https://example.com/a.git/': Failed to connect",
            "Unable to access 'https://example.com…': Failed to connect",
        ),
    ],
)
def test_a_title_reads_as_a_person_would_write_it(message, title):
    variant = message.replace("7", "8").replace("a.git", "b.git")
    assert [proposal.title for proposal in proposals([message, variant])] == [title]


def test_a_regex_forgives_a_run_of_spaces_only_where_there_is_one():
    assert proposals(["no rule to make it.  Stop"])[0].pattern == r"no rule to make it\.\s+Stop"


def test_a_regex_never_ends_in_the_middle_of_a_number():
    message = f"{'7' * 130}device"
    assert compile_pattern(proposals([message])[0].pattern).search(message)


@settings(max_examples=15)
@given(st.permutations(EVERYTHING), st.integers(1, 9))
def test_batches_give_the_same_proposals_as_one_go(messages, size):
    assert proposals(*(messages[at : at + size] for at in range(0, len(messages), size))) == proposals(messages)


@given(st.lists(st.lists(st.sampled_from([*" ".join(EVERYTHING).split(), *"\\([{*+?|^$é\t"]), min_size=2), max_size=6))
def test_a_proposed_regex_matches_its_samples(sentences):
    for proposal in proposals([f"jam {' '.join(words)}" for words in sentences]):
        assert all(compile_pattern(proposal.pattern).search(sample.cause) for sample in proposal.samples)


def test_an_address_that_varies_leaves_no_gap_in_the_title():
    causes = {f'connection to server at "10.0.0.{n}", port 5432 failed: timeout expired': 2 for n in (1, 2)}
    assert [proposal.title for proposal in proposals(list(causes))] == [
        "Connection to server, port 5432 failed: timeout expired"
    ]
