import time
from collections import defaultdict

import pytest

from slsm_memory.times import iso


class Stack:
    """Logs of the last hour. Times are in seconds ago."""

    def __init__(self, slsm, folder):
        self.now, self.folder, self._slsm, self._lines = int(time.time()), folder, slsm, defaultdict(list)
        folder.mkdir()

    def log(self, service, text, start, end=None, every=1):
        for ago in range(start, start - 1 if end is None else end, -every):
            self._lines[service].append((self.now - ago, text))

    def routine(self, *services, start=1200, end=0):
        for service in services:
            self.log(service, "INFO served a request", start, end, every=2)

    def read(self):
        for service, lines in self._lines.items():
            ordered = sorted(lines, key=lambda line: line[0])
            (self.folder / f"{service}.log").write_text("".join(f"{iso(at)} {text}\n" for at, text in ordered))
        self._slsm.json("reflect", self.folder)

    def causes(self):
        """The titles, oldest first."""
        self.read()
        return [each["cause"]["title"] for each in reversed(self._slsm.json("timeline")["episodes"])]

    def decisions(self):
        return [each["title"] for each in self._slsm.json("review")["proposals"] if not each["follows"]]


@pytest.fixture
def stack(slsm, indexed, tmp_path):
    return Stack(slsm, tmp_path / "logs")
