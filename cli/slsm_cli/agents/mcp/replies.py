"""The tools' output schemas. They name the keys to rely on; the commands' other JSON keys pass through."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

Severity = Literal["low", "medium", "high"]  # for pydantic, which could not read that of `patterns`


class _Open(BaseModel):
    model_config = ConfigDict(extra="allow", serialize_by_alias=True)


class _Reply(_Open):
    success: bool = True


class Votes(_Open):
    helpful: int
    harmful: int


class Step(_Open):
    step: str = Field(description="What to do. `command` runs it, and `destructive` means: ask the user first.")


class _Named(_Open):
    id: str
    title: str


class ScoredPattern(_Named):
    score: int = Field(description="0 to 100")
    why: str
    severity: Severity
    category: str
    symptoms: list[str]
    root_causes: list[str]
    fixes: list[Step]
    feedback: Votes
    confirmed: bool = Field(description="False for a pattern that an agent added and no person has checked")


class CapturedFix(_Named):
    fixes: list[Step]
    sessions: int = Field(description="In how many sessions the failed command passed after these steps")
    confirmed: bool = Field(description="Always false: no person has checked the steps")


class LoggedIncident(_Open):
    ts: str
    type: str
    symptom: str
    cause: str
    fix: str
    tags: list[str]
    branch: str


class CauseLine(_Open):
    line: int = Field(description="The line that says what went wrong, counting from 1")
    start_line: int = Field(alias="startLine")
    end_line: int = Field(alias="endLine")
    message: str


class SuspectedChange(_Open):
    kind: str = Field(description="package, commit, file or service")
    what: str
    at: str
    why: str = Field(description="What ties it to the error")


class DocsSection(_Open):
    path: str
    line: int
    heading: str
    text: str


class Context(_Reply):
    query: str
    causes: list[CauseLine] = Field(description="What went wrong in the text, best first")
    match_count: int = Field(alias="matchCount")
    patterns: list[ScoredPattern] = Field(description="Confident matches, best first")
    possible: list[ScoredPattern] = Field(description="Weaker matches, which may be another problem")
    unconfirmed: list[CapturedFix] = Field(description="What ended this failure here before. Check each step first")
    suspects: list[SuspectedChange] = Field(description="Recent changes that are tied to the error, best first")
    docs: list[DocsSection] = Field(description="Sections of the repository's docs that quote the error")
    incidents: list[LoggedIncident] = Field(description="The repository's incidents that speak of this error")
    faults: list[str] = Field(description="Patterns and incidents that could not be read")


class Search(_Reply):
    query: str
    match_count: int = Field(alias="matchCount")
    matches: list[ScoredPattern]


class AddedPattern(_Named):
    fingerprint: str
    confirmed: bool


class PatternAdded(_Reply):
    message: str
    pattern: AddedPattern


class VotedPattern(_Named):
    feedback: Votes
    helpful_ratio: str = Field(alias="helpfulRatio", description="Such as 92%")


class Voted(_Reply):
    message: str
    pattern: VotedPattern


class ListedProposal(_Named):
    template: str
    pattern: str
    occurrences: int
    first_seen: str = Field(alias="firstSeen")
    last_seen: str = Field(alias="lastSeen")


class Proposals(_Reply):
    total: int
    proposals: list[ListedProposal]


class ProposalShown(_Reply):
    proposal: ListedProposal
    suspects: list[SuspectedChange] = Field(description="Changes that may have begun it, best first")
    ended_by: list[SuspectedChange] = Field(alias="endedBy", description="Changes that may have ended it")
    docs: list[DocsSection] = Field(description="Sections of the project's docs that quote it")


class FixSuggested(_Reply):
    message: str


class Incidents(_Reply):
    incidents: list[LoggedIncident]
    faults: list[str] = Field(description="Lines of the log that could not be read")


class IncidentAdded(_Reply):
    message: str
    incident: LoggedIncident
