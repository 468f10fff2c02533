"""Which of an output's errors a fix is for."""

import pytest

pytestmark = pytest.mark.usefixtures("indexed")

TWO = (
    "2026-03-04T10:00:00Z FATAL ledger signature does not match its manifest\n2026-03-04T10:00:01Z INFO stopping\n"
    "2026-03-04T10:00:02Z ERROR crash report not sent: x509: certificate has expired or is not yet valid\n"
)


def run(slsm, tmp_path, output):
    (tmp_path / "out").write_text(output)
    return slsm.run("run", "--", "sh", "-c", "cat out; exit 1").stderr


def test_a_fix_stands_under_the_cause_that_it_answers_and_is_not_told_for_another(slsm, tmp_path):
    assert [(each["id"], each["line"]) for each in slsm.json("context", "-", stdin=TWO)["patterns"]] == [
        ("starter-tls-expired", 3)
    ]
    shown = slsm.run("context", "-", stdin=TWO).stdout
    assert shown.index("No pattern matches") < shown.index("line 3") < shown.index("starter-tls-expired")
    assert "failure is known" not in run(slsm, tmp_path, TWO)


def test_learn_asks_which_of_two_errors_is_meant(slsm, tmp_path):
    run(slsm, tmp_path, TWO)
    assert len(slsm.json("learn", "--fix", "Sign it", code=1)["causes"]) == 2
    assert "signature" in slsm.json("learn", "--fix", "Sign it", "--pick", 1)["cause"]


def test_learn_never_takes_an_older_failure(slsm, tmp_path):
    run(slsm, tmp_path, "Error: kiln jammed\n")
    run(slsm, tmp_path, "")
    assert "no recent failure" in slsm.json("learn", "--fix", "Create it", code=1)["error"]


def queue(slsm, *records):
    log = "".join(f"2026-03-0{day}T10:00:00Z ERROR {text}\n" for day in range(1, 6) for text in records)
    slsm.json("reflect", "-", stdin=log)
    return [each["title"] for each in slsm.json("review")["proposals"] if not each["follows"]]


def test_the_records_of_one_failure_are_led_by_the_one_with_the_reason(slsm):
    records = "Context startup is giving trouble", "java.io.IOException: ledger is sealed", "Marking it as unfit"
    assert queue(slsm, *records) == ["IOException: ledger is sealed"]


@pytest.mark.parametrize(
    "records",
    [
        ('No route matches [GET] "/a.css"', 'No route matches [GET] "/b.js"'),
        ("KeyError: 'sku'", "OSError: [Errno 28] No space left on device"),
        ("Undefined variable: total", "Undefined variable: rows"),
    ],
)
def test_faults_that_merely_come_together_stay_apart(slsm, records):
    assert len(queue(slsm, *records)) == 2


def test_a_missing_icon_does_not_top_the_queue(slsm):
    slsm.json(
        "reflect", "-", stdin="ERROR Not Found: /favicon.ico\n" * 90 + "INFO well\n" * 9 + "ERROR kiln jammed\n" * 3
    )
    assert slsm.json("review")["proposals"][0]["title"] == "Kiln jammed"
