"""Following one agent session: answering its failures, and keeping what ends them."""

import os
from functools import cached_property
from pathlib import Path

from slsm_cli.agents import deliveries
from slsm_cli.agents.clients import Client
from slsm_cli.agents.hook import notes
from slsm_cli.around import captured_for
from slsm_cli.failures import OPEN_SECONDS, answer_failure
from slsm_daemon.agents.actions import Action, action_of
from slsm_daemon.agents.ledger import Ledger, Solved, outcome_of
from slsm_daemon.agents.results import Call, Ending, Json, Result
from slsm_daemon.agents.stored import as_json, ledger_from
from slsm_daemon.changes.passes import remember_pass
from slsm_memory.config.settings import load_settings
from slsm_memory.home import Home
from slsm_memory.lookup.library import Answer, Library
from slsm_memory.repo import find_repo, is_trusted
from slsm_memory.store import sessions
from slsm_memory.store.database import open_state, transaction
from slsm_reflect.diagnosis.masks import mask
from slsm_reflect.rules import Rules
from slsm_reflect.shell.parsing import parse
from slsm_reflect.shell.programs import read_command

_MAX_REMEMBERED = 200
_KEEPING_PATIENCE_SECONDS = 5.0  # a fix is worth waiting for the daemon to finish a batch


class SessionMemory:
    def __init__(self, stored: Json) -> None:
        self.told = _texts(stored.get("told"))  # the patterns and causes that the model has had a note about
        self.asked = _texts(stored.get("asked"))  # the fixes that it was asked to explain
        self.ledger = ledger_from(stored.get("ledger"))
        self.awaits_success = bool(stored.get("awaits_success"))  # of a command that it was given a fix for
        self.open_until = sessions.open_until(stored)  # until then, every call matters


class AgentSession:
    def __init__(self, client: Client, session: str, listener: str, folder: str, now: float) -> None:
        self._client, self._session, self._listener, self._now = client, session, listener, now
        self._home, self._folder = Home.from_environment(), Path(folder).absolute()
        self._memory = SessionMemory({})

    def after(self, call: Call, result: Result) -> str:
        action = action_of(call._replace(cwd=os.path.join(self._folder, call.cwd)), self._rules)
        if action is None:
            return ""
        outcome = outcome_of(action, result, self._rules)
        with sessions.changing(self._listener) as stored:
            self._memory = memory = SessionMemory(stored)
            note = ""
            if memory.open_until <= self._now:
                memory.ledger = Ledger()
            if outcome is Ending.SUCCEEDED:
                note = self._succeeded(call, action)
            elif outcome is Ending.UNKNOWN:
                memory.ledger.ran(action)
            elif not action.only_shows:
                note = self._failed(call, action, result.output)
                memory.open_until = self._now + OPEN_SECONDS
            if not (memory.ledger.failures or memory.awaits_success):
                memory.open_until = 0
            stored.clear()
            stored.update({name: as_json(value) for name, value in vars(memory).items() if value})
        return note

    def _failed(self, call: Call, action: Action, output: str) -> str:
        command = read_command(parse(call.command))
        occasion = deliveries.occasion_of(self._listener, command.deciding or command.actions)
        answer, around = answer_failure(
            self._home, self._folder, self._trusted_repo, call.command, output, self._now, occasion=occasion
        )
        self._memory.ledger.failed(action, answer.causes)
        pattern, said = next((match.pattern for match in answer.matches), None), []
        notes_around = [*map(notes.upgrade_note, around.suspects[:1]), *map(notes.docs_note, around.docs[:1])]
        said += [note for note in notes_around if _is_news(self._memory.told, note)]
        if answer.causes and (pattern is None or pattern.origin == "starter"):
            said.append(self._unconfirmed(answer))
        if pattern and _is_news(self._memory.told, pattern.id):
            self._memory.awaits_success = True
            said.append(notes.fix_note(self._client, pattern))
        return "\n".join(filter(None, said))

    def _unconfirmed(self, answer: Answer) -> str:
        """What was found in this repository comes before a starter's general advice."""
        cause = answer.causes[0]
        with Library.open(self._home, self._trusted_repo, only_for=cause.text) as library:
            matches = library.look_up(cause.diagnosis, folder=self._folder).matches
        fix = any(not match.pattern.confirmed and not match.warning for match in matches)
        fix = fix or bool(captured_for(self._home, self._folder, answer))
        incident = self._has_incident(cause.text)
        if (fix or incident) and _is_news(self._memory.told, cause.diagnosis.wording.template):
            return notes.unconfirmed_note(self._client, fix=fix, incident=incident)
        return ""

    def _succeeded(self, call: Call, action: Action) -> str:
        memory = self._memory
        remember_pass(str(self._folder), call.command, self._now)
        if memory.awaits_success:
            deciding = read_command(parse(call.command)).deciding
            memory.awaits_success = deliveries.succeeded(self._home, self._listener, deciding, self._now)
        kept = [solved for solved in memory.ledger.succeeded(action) if self._keep(solved, Path(action.root))]
        unexplained = [solved for solved in kept if not self._has_incident(solved.text)]
        if [each for each in unexplained if _is_news(memory.asked, mask(each.cause, self._rules))]:
            return notes.request_note(self._client, in_repo=bool(find_repo(self._folder)))
        return ""

    def _keep(self, solved: Solved, folder: Path) -> bool:
        """Returns whether it now waits for review."""
        from slsm_memory.drafts import captures

        with Library.open(self._home, self._trusted_repo, only_for=solved.text) as library:
            if library.look_up(library.diagnosis(solved.cause, solved.text), folder=folder).has_own_fix:
                return False
        with open_state(self._home, _KEEPING_PATIENCE_SECONDS) as db, transaction(db):
            return captures.keep(db, captures.Rescue(*solved, folder, self._session, self._now), self._rules)

    def _has_incident(self, error: str) -> bool:
        from slsm_memory.incidents.log import IncidentLog

        return bool(IncidentLog.of(self._home, self._folder).search(error, 1).incidents)

    @cached_property
    def _rules(self) -> Rules:
        return load_settings(self._home).rules

    @cached_property
    def _trusted_repo(self) -> Path | None:
        repo = find_repo(self._folder)
        return repo if is_trusted(self._home, repo) else None


def _texts(stored: object) -> list[str]:
    return list(map(str, stored)) if isinstance(stored, list) else []


def _is_news(remembered: list[str], subject: str) -> bool:
    """True only the first time."""
    if subject in remembered:
        return False
    remembered[:] = [*remembered, subject][-_MAX_REMEMBERED:]
    return True
