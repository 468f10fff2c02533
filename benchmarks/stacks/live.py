"""Put the daemon on call for a stack, and judge its alerts."""

import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, NamedTuple

from record import recording
from stage import LOGS, SETTLE_SECONDS, Stack, Staged, play

HOME = Path("/srv/slsm")
INBOX = HOME / "inbox"
LEAST_ALERTED = 0.9
MOST_NEEDLESS = 0.1


class Alert(NamedTuple):
    at: float
    reason: str
    title: str
    cause: str


def alert_of(at: float, sent: dict[str, Any]) -> Alert:
    return Alert(at, sent["reason"], sent["title"], (sent.get("cause") or sent)["title"])


def received() -> list[Alert]:
    return [
        alert_of(float(message.stem), alert)
        for message in sorted(INBOX.glob("*.json"))
        for alert in json.loads(message.read_text())["alerts"]
    ]


def names_root(alert: Alert, one: Staged) -> bool:
    return bool(re.search(one.fault.root, alert.cause, re.IGNORECASE))


def pair(wanted: list[Staged], alerts: list[Alert]) -> dict[Staged, Alert]:
    """Give each fault at most one alert of its time, and each alert at most one fault."""
    candidates = [
        (one, alert)
        for one in wanted
        for alert in alerts
        if alert.reason not in ("recovered", "paused") and one.put_in <= alert.at <= one.taken_out + SETTLE_SECONDS
    ]
    # Time alone cannot tell overlapping faults apart, so alerts that name a root are placed first.
    candidates.sort(key=lambda both: (not names_root(both[1], both[0]), both[1].at))
    pairs: dict[Staged, Alert] = {}
    for one, alert in candidates:
        is_anothers = not names_root(alert, one) and any(
            names_root(alert, other) for other in wanted if other.scene == one.scene
        )
        if one not in pairs and alert not in pairs.values() and not is_anothers:
            pairs[one] = alert
    return pairs


def report(staged: list[Staged], alerts: list[Alert]) -> bool:
    wanted = [one for one in staged if not one.fault.planned]
    pairs = pair(wanted, alerts)
    firing = [alert for alert in alerts if alert.reason != "recovered"]
    needless = [alert for alert in firing if alert not in pairs.values()]
    for one in wanted:
        alert = pairs.get(one)
        outcome = f"after {alert.at - one.put_in:.0f} s, {alert.reason}: {alert.cause}" if alert else "MISSED"
        print(f"{one.fault.kind:24}{outcome}")
    for alert in needless:
        print(f"{'NEEDLESS':24}at {time.strftime('%X', time.localtime(alert.at))}, {alert.reason}: {alert.title}")
    delays = [alert.at - one.put_in for one, alert in pairs.items()]
    named = sum(names_root(alert, one) for one, alert in pairs.items())
    print(
        f"{len(pairs)} of {len(wanted)} faults alerted ({named} naming the root), {len(wanted) - len(pairs)} missed; "
        f"{len(needless)} of {len(firing)} alerts needless; {len(alerts) - len(firing)} recovered"
        + (f"; delay median {statistics.median(delays):.0f} s, worst {max(delays):.0f} s" if delays else "")
    )
    return len(pairs) >= LEAST_ALERTED * len(wanted) and len(needless) <= MOST_NEEDLESS * len(firing)


def mute(duration: str) -> None:
    if subprocess.run(["slsm", "mute", duration], capture_output=True).returncode:
        print(f"`slsm mute {duration}` failed", file=sys.stderr)


def live(stack: Stack, scenes: list[int], lead: float, quiet: float, playbook: Path | None, keep: Path | None) -> bool:
    os.environ["SLSM_HOME"] = str(HOME)
    INBOX.mkdir(parents=True)
    receiver = ["sh", "-c", 'name="$0/$(date +%s.%N)"; cat > "$name" && mv "$name" "$name.json"', str(INBOX)]
    config = {"sources": [{"path": f"{LOGS}/*.log"}], "alert": {"command": receiver}}
    (HOME / "config.yaml").write_text(json.dumps(config))
    if playbook:
        shutil.copy(playbook, HOME / "playbook.yaml")
    with (
        recording(keep or Path("/srv/recording")) as staged,
        (HOME / "daemon.err").open("w") as errors,
        subprocess.Popen(["slsm", "daemon"], stderr=errors) as daemon,
    ):
        try:
            time.sleep(lead)
            for number in scenes:
                if daemon.poll() is not None:
                    sys.exit(f"The daemon ended:\n{Path(errors.name).read_text()}")
                planned = any(fault.planned for fault in stack.scenes[number])
                if planned:
                    mute("10m")
                staged += play(number, stack.scenes[number])
                time.sleep(quiet)
                if planned:
                    mute("off")
        finally:
            daemon.terminate()
    if keep:
        shutil.copytree(HOME, keep / HOME.name, dirs_exist_ok=True)
    return report(staged, received())
