import os
import subprocess
import sys
from pathlib import Path

DEMO = Path(__file__).parents[2] / "examples/demo.sh"


def test_the_demo_tells_its_story_and_leaves_the_users_home_alone(home):
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    elsewhere = {"PATH": path, "TZ": "America/New_York"}  # the example logs were written in UTC
    done = subprocess.run([DEMO], env=os.environ | elsewhere, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    steps = done.stdout.split("\n== ")[1:]
    assert "pip install pyyaml" in steps[0]
    assert steps[1].count("Cause    sorry, too many clients already") == 1
    assert sum(line.startswith("p-") and "accepted" not in line for line in steps[2].splitlines()) == 1
    assert all("restart shop-export" in step for step in steps[3:])
    assert list(home.root.iterdir()) == []
