"""What a source of changes has to do."""

from collections.abc import Iterable

from slsm_reflect.changes.change import Suspect, Trouble
from slsm_reflect.hints import Protocol


class ChangeSource(Protocol):
    """Gives only changes that something besides their time ties to the problem. Each kind has its own "shortly"."""

    def suspects(self, trouble: Trouble) -> Iterable[Suspect]:
        """Those that came shortly before it began."""

    def ended_by(self, trouble: Trouble, ended: float) -> Iterable[Suspect]:
        """Those that came as it stopped. Asked only if its log went on."""
