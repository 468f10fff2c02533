"""What is kept out of the files that a team commits: who met an error, and where."""

import os
import re
from collections.abc import Iterable

from slsm_reflect.diagnosis.faults import is_environmental
from slsm_reflect.redaction.personal import ADDRESSES, Detail, details_in, whole


def to_mask(errors: Iterable[str], remarks: Iterable[str], fix: str, subjects: str) -> dict[str, Detail]:
    """The details of `errors`, which come from logs, and the addresses in `remarks`, which are people's prose.

    What the `fix` names stays. So does a host among the `subjects` that was asked for something or could not be
    reached, since the fix may be wrong for any other.
    """
    details = {value: kind for text in remarks for value, kind in details_in(text).items() if kind in ADDRESSES}
    error, machine = "\n".join(errors), os.uname().nodename
    if not machine.isalpha() and machine in error:
        details[machine] = Detail.HOST if "." in machine else Detail.MACHINE
    details |= details_in(error)

    def is_subject(value: str) -> bool:
        if value in fix and whole([value]).search(fix):
            return True
        if details[value] is Detail.USER:  # a database's role is a person only if it is named after this one
            is_role = re.search(rf"""(?i)(?<![a-z])role\W{{1,4}}{re.escape(value)}(?![\w-])""", error)
            return bool(is_role) and value != os.environ.get("USER")
        is_host = details[value] is not Detail.EMAIL and value in subjects
        return is_host and (f"://{value}" in error or is_environmental(error))

    return {value: kind for value, kind in details.items() if not is_subject(value)}
