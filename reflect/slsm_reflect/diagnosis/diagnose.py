"""What went wrong, worked out once from an event or a command's output."""

from functools import cached_property

from slsm_reflect.diagnosis.cause import find_cause
from slsm_reflect.diagnosis.faults import Fault, Kind, Kinds, as_known, fault_of, no_kinds
from slsm_reflect.diagnosis.sites import NO_SITE, Site
from slsm_reflect.hints import TYPE_CHECKING
from slsm_reflect.redaction import redact
from slsm_reflect.rules import NO_RULES, Rules

if TYPE_CHECKING:
    from slsm_reflect.diagnosis.wording import Wording


class Diagnosis:
    """Each part is worked out when it is first asked for, since most look-ups need few of them."""

    def __init__(
        self,
        message: str,
        text: str = "",
        rules: Rules = NO_RULES,
        kinds: Kinds = no_kinds,
        reported: Fault | None = None,
    ) -> None:
        """`message` is the causal line, and `text` that with its trace. Both are redacted already.

        `reported` is the sort of fault as far as a tool's report shows it.
        """
        self.message, self.text = message, text or message
        self._rules, self._kinds, self._reported = rules, kinds, reported

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Diagnosis) and (self.message, self.text) == (other.message, other.text)

    def __hash__(self) -> int:
        return hash(self.message)

    def __repr__(self) -> str:
        return f"Diagnosis({self.message!r})"

    @cached_property
    def wording(self) -> "Wording":
        from slsm_reflect.diagnosis.wording import as_the_user_masks, wording_of

        return wording_of(as_the_user_masks(self.message, self._rules))

    @cached_property
    def site(self) -> Site:
        return find_cause(self.text).site

    @cached_property
    def kind(self) -> Kind | None:
        return self._kinds(self.message)

    @cached_property
    def fault(self) -> Fault:
        return as_known(self._reported or fault_of(self.message), self.kind)

    @property
    def place(self) -> str:
        """Empty for a fault of the environment, which is one problem wherever it surfaces."""
        return self.site.place if self.site is not NO_SITE and self.fault is not Fault.ENVIRONMENT else ""


def diagnose(text: str, rules: Rules = NO_RULES, kinds: Kinds = no_kinds) -> Diagnosis:
    """Of an event's message, or of any one error without its log's header."""
    cause = find_cause(text)
    diagnosis = Diagnosis(redact(cause.text, rules), redact(text, rules), rules, kinds)
    diagnosis.site = cause.site
    return diagnosis
