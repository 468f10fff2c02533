from slsm_reflect.events import Level
from slsm_reflect.logs.reader import Reader
from slsm_reflect.problems.cause import cause_of
from slsm_reflect.rules import NO_RULES

NOW = 1_800_000_000.0  # 2027-01-15 08:00 UTC


def events(text, lowest=Level.ERROR, rules=NO_RULES):
    block = text if isinstance(text, bytes) else text.encode()
    return Reader(rules, lowest).read(block, first_line=1, now=NOW, final=True).events


def summary(text):
    return [[event.line, event.end_line, cause_of(event.message)] for event in events(text)]
