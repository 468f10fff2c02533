"""What ties a file that was written to an error, when nothing is known of what it held before."""

from slsm_reflect.changes.change import Reason, Tie
from slsm_reflect.changes.leads import Leads, holds, is_named, services_in
from slsm_reflect.compiling import lazy
from slsm_reflect.identity.relate import quoted

_SETTINGS = lazy(r"\.(?:ya?ml|toml|json|ini|cfg|cnf|conf|properties|xml|env|service)$ | /[^./]++$")
_OWNING_FOLDERS = 3  # as in postgresql/15/main/pg_hba.conf


def tie_by_path(path: str, leads: Leads) -> Reason | None:
    if any(is_named(path, name) for name in leads.files):
        return Reason(Tie.NAMED, "is named in the error")
    for trace in leads.traces:
        for depth, spot in enumerate(spot for spot in trace if spot.is_own):
            if is_named(path, spot.path):
                return Reason(Tie.CALLED, "is in the trace") if depth else Reason(Tie.RAISED_IN, "raises the error")
    return None


def tie_by_text(text: str, leads: Leads) -> Reason | None:
    """Only the error's own value is quoted, so nothing that the file holds can get out."""
    value = next((value for value in leads.rare_values if holds(text, value)), None)
    is_a_log = any(message in text for message in leads.said.split("\n"))
    return Reason(Tie.NEAR, f"holds {quoted(value)}, which the error names") if value and not is_a_log else None


def tie_by_service(path: str, leads: Leads) -> Reason | None:
    if leads.traces or not _SETTINGS.search(path):
        return None
    parts = path.lower().split("/")[-1 - _OWNING_FOLDERS :]
    owners = {part.partition(".")[0] for part in parts}
    if service := next((each for each in leads.services if each.lower().partition(".")[0] in owners), None):
        return Reason(Tie.NEAR, f"holds settings of {service}, which logged the error")
    if called := leads.called & services_in(" ".join(parts)):
        return Reason(Tie.NEAR, f"holds settings of {min(called)}, which the error is about")
    return None
