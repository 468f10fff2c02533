"""Keeping a rejection or a snooze whole when new rules tell apart what the old ones counted together.

Only samples can be grouped again, and they do not show every place or subject that a shape has had. So the decided
cluster lays claim to the errors that its other events may have been. It claims no error that it cannot have held.
"""

import re
from collections.abc import Iterable

from slsm_memory.store.database import Store
from slsm_reflect.compiling import lazy, linear
from slsm_reflect.diagnosis.shapes import Shape
from slsm_reflect.diagnosis.templates import PLACEHOLDER
from slsm_reflect.hints import Self
from slsm_reflect.redaction import REDACTED
from slsm_reflect.tuples import NamedTuple

_PLACEHOLDER = lazy(f"({PLACEHOLDER})")
_FEWEST_LETTERS = 3  # a template with fewer fixed ones would claim errors of any kind
_QUOTES = "'\"`"


class Claim(NamedTuple):
    template: str
    signals: str
    place: str | None
    subject: str | None
    line: str = ""  # in place of all that, what a line of the error ends with

    @classmethod
    def on_line(cls, line: str) -> Self:
        return cls("", "", None, None, line)


def lay(db: Store, cluster_id: int, claims: Iterable[Claim]) -> None:
    laid = set(db.execute("SELECT * FROM claims WHERE cluster_id = ?", (cluster_id,)))
    for template, signals, place, subject, line in claims:
        fixed = [line] if line else _PLACEHOLDER.split(template)[::2]
        row = cluster_id, template, signals, place, subject, max(fixed, key=len)
        is_narrow = (template and subject is not None) or sum(map(str.isalpha, "".join(fixed))) >= _FEWEST_LETTERS
        if is_narrow and row not in laid:
            laid.add(row)
            db.execute("INSERT INTO claims VALUES (?, ?, ?, ?, ?, ?)", row)


def claimant(db: Store, shape: Shape, text: str) -> int | None:
    """The cluster, still rejected or snoozed, whose decision holds for this new shape, of which `text` is an event."""
    rows = db.execute(
        """SELECT cluster_id, claims.template, subject FROM claims CROSS JOIN clusters ON id = cluster_id
           WHERE claims.signals IN (:signals, '') AND status IN ('rejected', 'snoozed')
             AND iif(claims.template = '', instr(:text, words || char(10)), claims.signals = :signals
                     AND instr(:template, words) AND coalesce(claims.place, :place) = :place)
           ORDER BY claims.template = '', subject IS NULL, cluster_id""",
        shape._asdict() | {"text": f"{text}\n".encode(errors="replace").decode()},
    )
    return next(
        (each for each, template, subject in rows.fetchall() if not template or fits(shape, template, subject)), None
    )


def fits(shape: Shape, template: str, subject: str | None = None) -> bool:
    if subject is not None:
        return (template, subject) == (shape.template, shape.subject)
    parts = _PLACEHOLDER.split(template)
    regex = re.escape(parts[0])
    for before, placeholder, after in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
        if after and after[0] in _QUOTES and before.endswith(after[0]) and placeholder != REDACTED:
            regex += f"[^{after[0]}]*"
        else:  # earlier rules of redaction may have eaten several words
            regex += ".{1,60}" if after and placeholder == REDACTED else r"\S+"
        regex += re.escape(after)
    return bool(linear(regex).fullmatch(shape.template))
