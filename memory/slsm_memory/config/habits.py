"""What a user may state about a log, in config.yaml or by a flag: its zone and its encoding."""

import codecs
import re
from contextlib import suppress
from typing import TYPE_CHECKING

from slsm_memory.errors import SlsmError
from slsm_reflect.tuples import NamedTuple

if TYPE_CHECKING:  # the hook reads settings, and imports little
    from datetime import tzinfo

_OFFSET = r"(?:UTC|GMT)? ?([+-]?)(\d\d?)(?::?([0-5]\d))?"
_MAX_HOURS = 14
_ASCII = "\n ERROR [a-z]+"


class Habits(NamedTuple):
    """None leaves it to slsm."""

    timezone: str | None = None
    encoding: str | None = None

    def over(self, other: "Habits") -> "Habits":
        return Habits(self.timezone or other.timezone, self.encoding or other.encoding)


UNSTATED = Habits()


def zone_named(name: str) -> "tzinfo | None":
    """None is this machine's. Raises SlsmError."""
    from datetime import timedelta, timezone

    word = name.strip().upper()
    if word == "LOCAL":
        return None
    if (offset := re.fullmatch(_OFFSET, "0" if word in ("Z", "UTC") else word)) and int(offset[2]) <= _MAX_HOURS:
        ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(-ahead if offset[1] == "-" else ahead)

    from difflib import get_close_matches
    from zoneinfo import ZoneInfo, available_timezones

    with suppress(KeyError, ValueError, OSError):
        return ZoneInfo(name)
    known = {each.upper(): each for each in available_timezones()}
    if spelled := known.get(word.replace(" ", "_")):
        return ZoneInfo(spelled)
    places = [each for each in known if "/" in each]  # EST is no near miss of CEST
    nearest = [each for each in places if each.endswith(f"/{word}")] or get_close_matches(word[:60], places, 1, 0.8)
    advice = f"Did you mean `{known[nearest[0]]}`?" if nearest else "Write UTC, local, +05:30 or Europe/Berlin."
    raise SlsmError(f"`{name[:60]}` is no time zone. {advice}")


def codec_named(name: str) -> str:
    """Python's own name for it. Raises SlsmError."""
    with suppress(LookupError, ValueError):
        codec = codecs.lookup(name.strip()).name.removesuffix("-sig")
        if codec.startswith(("utf-16", "utf-32")) or _ASCII.encode().decode(codec, "replace") == _ASCII:
            return codec
    raise SlsmError(f"`{name[:60]}` is no encoding that slsm reads. Write one such as cp1251, shift_jis or gbk.")
