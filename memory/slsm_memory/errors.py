"""The one kind of failure that users see."""

import sys


class SlsmError(Exception):
    """A failure that the user can mend. Its message is one line: what is wrong, where, and the remedy.

    `details` become further keys of the JSON reply.
    """

    def __init__(self, message: str, **details: object) -> None:
        super().__init__(message)
        self.details = details


def notify(text: str) -> None:
    """Say what slsm has had to do by itself, whichever command it was that met the need."""
    print(f"slsm: {text}", file=sys.stderr, flush=True)
