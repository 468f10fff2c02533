import pytest

from slsm_memory.errors import SlsmError
from slsm_memory.lookup.coverage import Coverage
from slsm_memory.repo import team_playbook


def covering(home, cause, text=None):
    with Coverage.open(home, None) as coverage:
        return coverage.covering(cause, text or cause)


def test_a_starter_covers_nothing_so_that_its_error_is_still_proposed(home, write_playbook):
    assert covering(home, "listen EADDRINUSE :::3000") is None
    write_playbook({"pattern": "alpha jammed"})
    assert covering(home, "listen EADDRINUSE :::3000") is None


def test_the_regex_that_matches_the_cause_wins_and_then_the_longer(home, write_playbook):
    write_playbook(
        {"pattern": "the export could not be finished"}, {"pattern": "KeyError"}, {"pattern": "KeyError: 'sku'"}
    )
    assert covering(home, "KeyError: 'sku'", "the export could not be finished\nKeyError: 'sku'") == "slsm-003"
    assert covering(home, "OSError: gone", "the export could not be finished\nOSError: gone") == "slsm-001"


def test_a_symptom_covers_its_own_shape_but_not_what_is_only_alike(home, write_playbook):
    write_playbook({"pattern": "E_STALL", "symptoms": ["shard 12 stalled for 300 ms"]})
    assert covering(home, "shard 7 stalled for 41 ms") == "slsm-001"
    assert covering(home, "shard 7 stalled during compaction for 41 ms") is None


def test_a_symptom_does_not_cover_a_value_that_the_regex_rules_out(home, write_playbook):
    write_playbook({"pattern": "shard 12 stalled", "symptoms": ["shard 12 stalled for 300 ms"]})
    assert covering(home, "shard 7 stalled for 41 ms") is None


def test_it_knows_when_the_playbook_has_been_made_changed_or_removed(home, write_playbook):
    digests = []
    for change in (
        lambda: write_playbook({"pattern": "alpha"}),
        lambda: write_playbook({"pattern": "a longer one"}),
        home.playbook.unlink,
    ):
        with Coverage.open(home, None) as coverage:
            digests.append(coverage.digest)
            assert not coverage.stale()
            change()
            assert coverage.stale()
    assert len(set(digests)) == 3


def test_a_vote_does_not_change_what_is_covered(home, write_playbook):
    digests = set()
    for helpful in (0, 1):
        write_playbook({"pattern": "alpha jammed", "feedback": {"helpful": helpful, "harmful": 0}})
        with Coverage.open(home, None) as coverage:
            digests.add(coverage.digest)
    assert len(digests) == 1


def test_it_goes_on_without_a_broken_team_playbook_but_not_without_the_personal_one(tmp_path, home, write_playbook):
    write_playbook({"pattern": "alpha jammed"})
    write_playbook(path=team_playbook(tmp_path))
    team_playbook(tmp_path).write_text("patterns: [\n")
    with Coverage.open(home, tmp_path) as coverage:
        assert coverage.covering("alpha jammed", "alpha jammed") == "slsm-001"
    home.playbook.write_text("patterns: [\n")
    with pytest.raises(SlsmError, match=r"playbook\.yaml, line"):
        Coverage.open(home, None)


def test_a_pattern_that_names_services_covers_only_their_errors(home, write_playbook):
    write_playbook({"pattern": "alpha jammed", "symptoms": ["shard 1 stalled"], "services": ["API", "worker"]})
    with Coverage.open(home, None) as coverage:
        for error in ("alpha jammed", "shard 2 stalled"):
            assert [coverage.covering(error, error, name) for name in ("api", "cron", "")] == ["slsm-001", None, None]


def test_a_pattern_with_a_place_covers_only_errors_there(home, write_playbook):
    write_playbook(*({"pattern": "KeyError: 'sku'", "place": place} for place in ("cart.total", "stock.reserve")))
    trace = "Traceback (most recent call last):\n  File \"/srv/stock.py\", line 2, in reserve\nKeyError: 'sku'"
    assert covering(home, "KeyError: 'sku'", trace) == "slsm-002"
    assert covering(home, "KeyError: 'sku'", trace.replace("reserve", "release")) is None
    assert covering(home, "KeyError: 'sku'") is None
