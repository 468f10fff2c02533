"""Scratch repositories, and incidents to put in them."""

import json
import subprocess
from pathlib import Path
from typing import NamedTuple

STORY = {
    "type": "osgi-resolved-bundle",
    "symptom": "Bundle stuck in RESOLVED state",
    "cause": "Missing dependency",
    "fix": "deploy, then refresh",
}
FLAGS = [word for name, value in STORY.items() for word in (f"--{name}", value)]


def incident(day=8, **changes):
    return {"ts": f"2026-04-{day:02}T10:00Z", **STORY, "tags": ["osgi", "deploy"], "branch": "main", **changes}


def line(day=8, **changes):
    return json.dumps(incident(day, **changes), ensure_ascii=False) + "\n"


class Repo(NamedTuple):
    root: Path

    @classmethod
    def create(cls, root):
        root.mkdir()
        cls(root).git("init", "--initial-branch", "feature/x")
        return cls(root)

    @property
    def log(self):
        return self.root / ".ldev/memory/incidents.jsonl"

    def git(self, *args):
        command = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com", *map(str, args)]
        return subprocess.run(command, cwd=self.root, check=True, capture_output=True, text=True).stdout

    def commit(self):
        self.git("add", ".")
        self.git("commit", "--allow-empty", "--message", "Record incidents")

    def write(self, *lines):
        self.log.parent.mkdir(parents=True, exist_ok=True)
        self.log.write_bytes(b"".join(each.encode() if isinstance(each, str) else each for each in lines))

    def records(self):
        return [json.loads(each) for each in self.log.read_text().splitlines()]
