"""Secrets in the forms that programs print, and look-alikes that hold none. All are model-written and model-labelled.

In a form, `§KIND§` or `§KIND:LENGTH§` stands for a made-up value. A line that slsm gets wrong starts with `? `.
"""

import random
import re
import string
import uuid
from functools import cache
from pathlib import Path

CHOICES = {
    "pw": "hunter2 Tr0ub4dor!3 Summer2024! s3cr3tpass swordfish Zq8vT3kLm9Xw Winter-Lake-77 kT9#mQ2x blue_Falcon42",
    "word": "swordfish hunter2hunter Winter2026 opensesame s3cr3tpass",
    "words": "correct-horse-battery my_dev_access purple.monkey.dishwasher letmeinplease super-secret-token",
    "card": "4012888888881881 5555555555554444 6011111111111117 2223003122003222 378282246310005",
}
ALPHANUMERIC = string.ascii_letters + string.digits
ALPHABETS = {
    "hex": "0123456789abcdef",
    "HEX": "0123456789ABCDEF",
    "digits": string.digits,
    "letters": string.ascii_letters,
    "lower": string.ascii_lowercase + string.digits,
    "alnum": ALPHANUMERIC,
    "b64": ALPHANUMERIC + "+/",
    "url": ALPHANUMERIC + "-_",
    "BASE32": string.ascii_uppercase + "234567",
}


@cache
def forms(name):
    """Each line of the file, and whether slsm gets it wrong."""
    lines = Path(__file__).with_name(f"{name}.txt").read_text().splitlines()
    return {line.removeprefix("? "): line.startswith("? ") for line in lines}


def filled(form, seed=0):
    """The text, and the longest of its values, which is the secret."""
    chance = random.Random(f"{form}{seed}")
    values = {slot: made_up(*slot.split(":"), chance=chance) for slot in re.findall("§(.+?)§", form)}
    return re.sub("§(.+?)§", lambda slot: values[slot[1]], form), max(values.values(), key=len)


def made_up(kind, length=0, *, chance):
    if kind == "uuid":
        return str(uuid.UUID(int=chance.getrandbits(128), version=4))
    if kind in CHOICES:
        return chance.choice(CHOICES[kind].split())
    return "".join(chance.choices(ALPHABETS[kind], k=int(length)))
