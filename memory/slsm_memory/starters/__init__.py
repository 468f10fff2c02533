"""The patterns that ship with slsm, so that the first look-up on a new machine already has an answer."""

from pathlib import Path

from slsm_memory.patterns import Fix, Pattern, Variant
from slsm_reflect.hints import Any
from slsm_reflect.tuples import NamedTuple

ID_PREFIX = "starter-"
CASE_MARK = "\n=> "  # in `values`, between a case's regex and the values that it stands for, as JSON
VERIFIED_FILE = Path(__file__).with_name("data") / "verified.json"  # written by `make test-starters`


class Starter(NamedTuple):
    pattern: Pattern
    keywords: tuple[str, ...]  # how people describe the problem when they do not paste it
    near_misses: tuple[str, ...]  # errors that look alike and need another fix
    general: bool = False  # a catch-all, which gives way to any other starter that matches


def starter_files() -> list[Path]:
    return sorted(Path(__file__).with_name("data").glob("*.yaml"))


def load_starters() -> list[Starter]:
    import json

    import yaml  # here, so that a look-up with a warm index does not pay for it

    verified = json.loads(VERIFIED_FILE.read_bytes())
    entries = (entry for path in starter_files() for entry in yaml.load(path.read_bytes(), yaml.CSafeLoader))
    return [_starter(entry, verified.get(entry["id"], {}).get("with", "")) for entry in entries]


def fitting(variants: tuple[Variant, ...], facts: set[str]) -> tuple[Fix, ...]:
    return tuple(
        Fix(step, command, destructive)
        for when, step, command, destructive in variants
        if all((fact.removeprefix("!") in facts) != fact.startswith("!") for fact in when.split())
    )


def _starter(entry: dict[str, Any], verified: str) -> Starter:
    variants = tuple(Variant(**{"when": ""} | fix) for fix in entry["fixes"])
    general, cases = entry.get("general", False), entry.get("cases", {})
    pattern = Pattern(
        id=entry["id"],
        title=entry["title"],
        pattern="|".join([*entry.get("pattern", ()), *cases]),
        fingerprint=entry["id"].removeprefix(ID_PREFIX),
        severity=entry["severity"],
        category=entry["category"],
        symptoms=tuple(entry["symptoms"]),
        root_causes=tuple(entry["root_causes"]),
        fixes=fitting(variants, set()),
        origin="starter",
        values=(*entry.get("values", ()), *_constants(entry)),
        variants=variants if any(variant.when for variant in variants) else (),
        verified=verified,
        plain_bug=entry.get("plain_bug", False),
        in_code=entry.get("in_code", entry.get("plain_bug", False)),
        several=entry.get("several", general),
    )
    return Starter(pattern, tuple(entry["keywords"]), tuple(entry["near_misses"]), general)


def _constants(entry: dict[str, Any]) -> list[str]:
    import json

    always = {"": {"toolchain": entry["toolchain"]}} if "toolchain" in entry else {}
    return [regex + CASE_MARK + json.dumps(values) for regex, values in (entry.get("cases", {}) | always).items()]
