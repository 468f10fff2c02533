"""How the changes of several sources become one answer."""

from slsm_daemon.changes.explain import weigh
from slsm_daemon.changes.wording import change_line, explanation_json
from slsm_reflect.changes.change import Change, Explanation, Step, Suspect, Tie, Trouble


class Listed:
    def __init__(self, *suspects):
        self._suspects = suspects

    def suspects(self, trouble):
        return [each for each in self._suspects if each.change.at <= trouble.began]

    def ended_by(self, trouble, ended):
        return [each for each in self._suspects if each.change.at >= ended]


def edit(name, at, tie=Tie.NEAR):
    return Suspect(Change("file", name, at), tie, "It holds `shop`.")


def names(suspects):
    return [each.change.what for each in suspects]


def test_the_closest_tie_comes_first_and_then_the_nearest_in_time():
    sources = [Listed(edit("old", 10), edit("new", 90)), Listed(edit("named", 5, Tie.NAMED), edit("oldest", 1))]
    assert names(weigh(sources, Trouble([], 100)).suspects) == ["named", "new", "old"]


def test_nothing_ended_a_problem_whose_log_stopped_with_it():
    sources = [Listed(edit("mended", 201))]
    assert names(weigh(sources, Trouble([], 100, 200, log_went_on=True)).ended_by) == ["mended"]
    assert not weigh(sources, Trouble([], 100, 200)).ended_by


def test_a_package_is_shown_with_its_versions():
    upgrade = Suspect(Change("package", "tariff", 0, "1.4.2", "2.0.0"), Tie.RAISED_IN, "Why.", fix=Step("Go back"))
    assert explanation_json(Explanation([upgrade])) == {
        "suspects": [
            {
                "kind": "package",
                "what": "tariff",
                "at": "1970-01-01T00:00:00.000Z",
                "why": "Why.",
                "before": "1.4.2",
                "after": "2.0.0",
                "fix": {"step": "Go back", "command": None},
            }
        ],
        "endedBy": [],
    }
    assert change_line(upgrade.change).startswith("tariff 1.4.2 → 2.0.0, at 19")
