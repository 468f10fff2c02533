"""Keeping a rejection or a snooze whole when new rules tell apart what the old ones counted together.

Only samples can be grouped again, and they do not show every place or subject that a shape has had. So the decided
cluster lays claim to the errors that its other events may have been. It claims no error that it cannot have held.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from slsm_memory.store.database import Store
from slsm_reflect.compiling import lazy, linear
from slsm_reflect.diagnosis.shapes import Shape
from slsm_reflect.diagnosis.templates import PLACEHOLDER
from slsm_reflect.redaction import REDACTED

_PLACEHOLDER = lazy(f"({PLACEHOLDER})")
_FEWEST_LETTERS = 3  # a template with fewer fixed ones would claim errors of any kind
_QUOTES = "'\"`"


class Claim(NamedTuple):
    template: str
    signals: str
    place: str | None
    subject: str | None


def lay(db: Store, cluster_id: int, claims: Iterable[Claim]) -> None:
    laid = db.execute(f"SELECT {', '.join(Claim._fields)} FROM claims WHERE cluster_id = ?", (cluster_id,)).fetchall()
    for claim in set(claims).difference(laid):
        fixed = _PLACEHOLDER.split(claim.template)[::2]
        if claim.subject is not None or sum(map(str.isalpha, "".join(fixed))) >= _FEWEST_LETTERS:
            db.execute("INSERT INTO claims VALUES (?, ?, ?, ?, ?, ?)", (cluster_id, *claim, max(fixed, key=len)))


def claimant(db: Store, shape: Shape) -> int | None:
    """The cluster, still rejected or snoozed, whose decision holds for this new shape."""
    rows = db.execute(
        """SELECT cluster_id, claims.template, subject FROM claims CROSS JOIN clusters ON id = cluster_id
           WHERE claims.signals = :signals AND instr(:template, words) AND coalesce(claims.place, :place) = :place
             AND status IN ('rejected', 'snoozed') ORDER BY subject IS NULL, cluster_id""",
        shape._asdict(),
    )
    return next((cluster_id for cluster_id, *claimed in rows.fetchall() if fits(shape, *claimed)), None)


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
