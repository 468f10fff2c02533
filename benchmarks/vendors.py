"""Which of gitleaks' rules find a token that slsm leaves. Give it the path of gitleaks' `config/gitleaks.toml`.

It makes tokens from each rule that knows one by its own form, and tries them with nothing around that gives them away.
"""

import random
import re
import string
import sys
import tomllib
from pathlib import Path
from re import _parser

from measuring import show
from slsm_reflect.redaction import redact
from slsm_reflect.rules import NO_RULES

TOKENS_PER_RULE = 50
SIGNS = string.ascii_letters + string.digits + "_-+/=.|%~"
NEEDS_A_LABEL = ("{0,50}?", "curl", "kind:", "<add ", "secret_key")


def made_from(nodes: list, chance: random.Random) -> str:
    text = ""
    for node in nodes:
        match node[0].name, node[1]:
            case "LITERAL", code:
                text += chr(code)
            case "IN" | "ANY", _:
                fits = re._compiler.compile(_parser.SubPattern(_parser.State(), [node])).match
                text += chance.choice([sign for sign in SIGNS if fits(sign)] or [" "])
            case "SUBPATTERN", (*_, inner):
                text += made_from(inner, chance)
            case "BRANCH", (_, branches):
                text += made_from(chance.choice(branches), chance)
            case "MAX_REPEAT" | "MIN_REPEAT", (least, most, inner):
                text += "".join(made_from(inner, chance) for _ in range(chance.randint(least, min(most, least + 12))))
    return text


def missed_share(regex: str) -> float:
    in_python = regex.replace("(?i)", "").replace(r"\z", "$").replace("[[:alnum:]]", "[a-zA-Z0-9]")
    in_python = in_python.replace("[a-z", "[A-Za-z") if "(?i" in regex else in_python
    nodes, chance = _parser.parse(in_python), random.Random(1)
    tokens = [made_from(nodes, chance).strip() for _ in range(TOKENS_PER_RULE)]
    return sum(token in redact(f"refused {token} today", NO_RULES) for token in tokens) / len(tokens)


if __name__ == "__main__":
    rules = tomllib.loads(Path(sys.argv[1]).read_text())["rules"]
    own_form = [rule for rule in rules if "regex" in rule and not any(map(rule["regex"].__contains__, NEEDS_A_LABEL))]
    missed = {rule["id"]: missed_share(rule["regex"]) for rule in own_form}
    for name, share in missed.items():
        if share:
            show(name, f"{share:.0%} missed")
    show(f"Tokens of {len(missed)} rules", f"{sum(missed.values()) / len(missed):.1%} missed")
