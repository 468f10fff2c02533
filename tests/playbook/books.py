"""Playbooks to test on."""

import yaml

HAND_WRITTEN = """\
# Mine. Keep it tidy.
owner: platform
patterns:
  # Databases
  - id: slsm-001
    title: PostgreSQL is down   # again
    pattern: "ECONNREFUSED.*:5432"
    severity: high
    category: database
    ticket: OPS-12
    fixes:
      - {step: Start it, command: sudo systemctl start postgresql, os: linux}
    feedback: {helpful: 2, harmful: 0}

  # The rest
  - id: slsm-002
    title: no
    pattern: quota of \\d+ exceeded
"""


def entries(path):
    """As another program would read them."""
    return {entry["id"]: entry for entry in yaml.safe_load(path.read_bytes())["patterns"]}
