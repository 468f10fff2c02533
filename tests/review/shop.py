"""A log that tests append to, and the queue that comes of it."""

import contextlib
import io
import json
import time
from datetime import datetime

import yaml

from slsm_cli.routing import run
from slsm_memory.times import iso

DAY = 86400

PRINTER = "label printer rejected order {}: tray is empty"
PRINTER_REWORDED = "label printer has rejected order {}: tray is empty"
LEDGER = "ledger export aborted for batch {}, checksum differs"
POSTGRES = "Error: connect ECONNREFUSED 10.0.3.{}:5432"
REDIS = "Error: connect ECONNREFUSED 10.0.3.{}:6379"
HOSTILE = "gizmo [red]hot[/] [/] [@click=app.quit]x <script>alert()</script> \x07\x9b2J\u202e exploded in bay {}"
SERVER = "too many clients already for the orders pool"
CLIENT = f"DatabaseError: {SERVER}"
PROXY = "upstream timed out while reading response header from upstream"
NAMES = ["alice", "bob", "carol", "dave", "erin", "frank", "grace", "heidi"]


class Shop:
    """Runs commands in this process, which is quicker for setting the scene and for reading the outcome."""

    def __init__(self, home):
        self.home = home
        self.path = home.root.parent / "shop.log"
        self._number = 100

    def json(self, *args, code=0):
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            assert run(["--json", *map(str, args)]) == code, printed.getvalue()
        return json.loads(printed.getvalue())

    def review(self, *args):
        return self.json("review", *args)

    def refusal(self, *args):
        return self.json("review", *args, code=1)["error"]

    def log(self, *messages, times=3, days_ago=0):
        """Log each message that often, with another number in it each time, and read the log."""
        stamp = datetime.fromtimestamp(time.time() - days_ago * DAY).astimezone().isoformat(timespec="seconds")
        with self.path.open("a", encoding="utf-8") as file:
            for message in messages:
                for _ in range(times):
                    self._number += 1
                    file.write(f"{stamp} ERROR {message.format(self._number)}\n")
        self.json("reflect", self.path)

    def propose(self, message, **options):
        """Log the message, and return the id of the proposal that this adds."""
        before = set(self.waiting())
        self.log(message, **options)
        [added] = set(self.waiting()) - before
        return added

    def outage(self, minutes_ago, **messages):
        """Each service logs its message twenty times in ten seconds. Returns the proposals by their service."""
        start, paths = time.time() - minutes_ago * 60, [self.path.with_stem(service) for service in messages]
        for delay, (path, message) in enumerate(zip(paths, messages.values(), strict=True)):
            with path.open("a") as log:
                log.writelines(f"{iso(start + n / 2 + delay / 10)} ERROR {message.format(n)}\n" for n in range(20))
        self.json("reflect", *paths)
        return {proposal["services"][0]: proposal for proposal in self.review()["proposals"]}

    def log_refusals(self, names):
        self.log(*(f"badge reader denied entry to {name} at the loading dock" for name in names), times=1)

    def waiting(self):
        return [proposal["id"] for proposal in self.review()["proposals"]]

    def patterns(self, path=None):
        path = path or self.home.playbook
        return (yaml.safe_load(path.read_text())["patterns"] or []) if path.exists() else []

    def add_as_agent(self):
        entry = {"id": "slsm-001", "title": "Gizmo lease lapsed", "pattern": "gizmo lease lapsed"}
        entry |= {"fixes": [{"step": "Renew it", "command": "gizmo renew"}], "added_by": "agent", "confirmed": False}
        self.home.playbook.write_text(yaml.safe_dump({"patterns": [entry]}, sort_keys=False))

    def regress(self):
        """Make slsm-001 a pattern whose error is back after twenty days."""
        self.review("accept", self.propose(PRINTER, days_ago=20), "--fix", "Refill the tray")
        self.log(PRINTER, times=2)
