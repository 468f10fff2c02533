import pytest
import yaml

from slsm_memory.lookup.library import Library


@pytest.fixture
def write_playbook(home, indexed):
    """Write patterns, given as dictionaries that need only a `pattern`, as the playbook. Ids count from slsm-001."""

    def write(*patterns, path=home.playbook, **sections):
        entries = [{"id": f"slsm-{n:03}", "title": "Untitled", **entry} for n, entry in enumerate(patterns, 1)]
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(yaml.safe_dump({"patterns": entries, **sections}))

    return write


@pytest.fixture
def look_up(home, write_playbook):
    def look_up(text, repo=None, **options):
        with Library.open(home, repo) as library:
            return library.look_up(text, **options)

    return look_up


@pytest.fixture
def own_matches(look_up):
    """The ids of the confident matches that are not starters."""

    def own_matches(text, **options):
        return [match.pattern.id for match in look_up(text, **options).matches if match.pattern.origin != "starter"]

    return own_matches
