import os
import subprocess
import sys
from pathlib import Path

DEMO = Path(__file__).parents[2] / "examples/demo.sh"


def test_the_demo_delivers_both_fixes_and_leaves_the_users_home_alone(home):
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    done = subprocess.run([DEMO], env=os.environ | {"PATH": path}, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    first, second = (answer.split("==")[0] for answer in done.stdout.split("$ slsm context")[1:])
    assert "sudo systemctl enable --now pgbouncer" in first
    assert "Refill the label tray" in second
    assert "example-token" not in done.stdout
    assert list(home.root.iterdir()) == []
