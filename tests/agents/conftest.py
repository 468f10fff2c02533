import subprocess

import pytest

from slsm_memory.store.database import open_state
from slsm_memory.store.deliveries import outcomes

PLAYBOOK = """\
patterns:
  - id: slsm-001
    title: Ledger refuses connections
    pattern: "ECONNREFUSED.*:7311"
    category: network
    symptoms: ["ECONNREFUSED 10.0.0.9:7311"]
    root_causes: [The ledger is not running]
    fixes:
      - {step: Start the ledger, command: make ledger-up}
    feedback: {helpful: 11, harmful: 1}
  - id: slsm-002
    title: Widget registry is frozen
    pattern: widget registry is frozen
"""


@pytest.fixture
def playbook(home):
    home.playbook.write_text(PLAYBOOK)
    return home.playbook


@pytest.fixture
def repo(tmp_path):
    subprocess.run(["git", "init", "-q", "-b", "trunk", tmp_path / "shop"], check=True)
    return tmp_path / "shop"


@pytest.fixture
def deliveries(home):
    """How often slsm-001 was shown, and how often the command then succeeded."""

    def count():
        with open_state(home) as db:
            return outcomes(db, "slsm-001")

    return count
