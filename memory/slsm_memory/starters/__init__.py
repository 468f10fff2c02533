"""The patterns that ship with slsm, so that the first look-up on a new machine already has an answer."""

from pathlib import Path
from typing import Any, NamedTuple

from slsm_memory.playbook.patterns import Fix, Pattern

ID_PREFIX = "starter-"


class Starter(NamedTuple):
    pattern: Pattern
    keywords: tuple[str, ...]  # how people describe the problem when they do not paste it
    near_misses: tuple[str, ...]  # errors that look alike and need another fix
    general: bool = False  # a catch-all, which gives way to any other starter that matches


def starter_files() -> list[Path]:
    return sorted(Path(__file__).with_name("data").glob("*.yaml"))


def load_starters() -> list[Starter]:
    import yaml  # here, so that a look-up with a warm index does not pay for it

    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return [_starter(entry) for path in starter_files() for entry in yaml.load(path.read_bytes(), loader)]


def _starter(entry: dict[str, Any]) -> Starter:
    pattern = Pattern(
        id=entry["id"],
        title=entry["title"],
        pattern="|".join(entry["pattern"]),
        fingerprint=entry["id"].removeprefix(ID_PREFIX),
        severity=entry["severity"],
        category=entry["category"],
        symptoms=tuple(entry["symptoms"]),
        root_causes=tuple(entry["root_causes"]),
        fixes=tuple(Fix(**fix) for fix in entry["fixes"]),
        origin="starter",
    )
    return Starter(pattern, tuple(entry["keywords"]), tuple(entry["near_misses"]), entry.get("general", False))
