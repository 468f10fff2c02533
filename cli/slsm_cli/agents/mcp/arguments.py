"""The tools' argument types. Their descriptions are all that a model knows about how to fill them in."""

from typing import Annotated

from pydantic import BaseModel, Field, StringConstraints

from slsm_memory.playbook.patterns import Fix

MAX_TEXT_CHARS = 10_000
MAX_ITEMS = 50
MAX_RESULTS = 100

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_TEXT_CHARS)]
Texts = Annotated[tuple[Text, ...], Field(max_length=MAX_ITEMS)]
Limit = Annotated[int, Field(ge=1, description=f"Return at most this many; never more than {MAX_RESULTS}")]


class NewFix(BaseModel):
    step: Text = Field(description="What to do, in one sentence")
    command: str | None = Field(None, max_length=MAX_TEXT_CHARS, description="The shell command that does it")
    destructive: bool = Field(False, description="True if it deletes data or stops a service")

    def to_fix(self) -> Fix:
        return Fix(self.step, self.command or None, self.destructive)
