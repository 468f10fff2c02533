"""A known problem and its fix."""

from typing import Literal, NamedTuple

Severity = Literal["low", "medium", "high"]
Origin = Literal["personal", "repo", "starter"]

SEVERITIES: tuple[Severity, ...] = ("low", "medium", "high")


class Fix(NamedTuple):
    step: str
    command: str | None = None
    destructive: bool = False


class Pattern(NamedTuple):
    id: str  # empty until a playbook gives it one
    title: str
    pattern: str  # a regex, searched without regard to case
    fingerprint: str = ""
    severity: Severity = "medium"
    category: str = "general"
    symptoms: tuple[str, ...] = ()
    root_causes: tuple[str, ...] = ()
    fixes: tuple[Fix, ...] = ()
    helpful: int = 0
    harmful: int = 0
    origin: Origin = "personal"
    added_by: str | None = None  # "agent" for a pattern that came through MCP
    confirmed: bool = True  # false until a person has confirmed an agent's pattern
    place: str = ""  # in the user's code, such as cart.total; it is sure only of errors there
    services: tuple[str, ...] = ()  # it covers only errors of these; with none, of any

    def is_in(self, category: str | None) -> bool:
        """With no category, true of every pattern."""
        return not category or self.category.casefold() == category.casefold()
