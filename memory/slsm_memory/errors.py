"""The one kind of failure that users see."""


class SlsmError(Exception):
    """A failure that the user can mend. Its message is one line: what is wrong, where, and the remedy.

    `details` become further keys of the JSON reply.
    """

    def __init__(self, message: str, **details: object) -> None:
        super().__init__(message)
        self.details = details
