"""Following one person's shell: answering its failures, and offering to keep what ends them."""

import os
import re
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import msgspec

from slsm_cli.agents import deliveries
from slsm_cli.failures import answer_failure
from slsm_cli.shell import notes
from slsm_cli.shell.prompt import Report
from slsm_cli.shell.terminals import is_on_path, read_output
from slsm_daemon.agents.actions import Action, action_of
from slsm_daemon.agents.ledger import OPEN_SECONDS, Ledger, Solved, outcome_of
from slsm_daemon.agents.results import Call, Ending, Result
from slsm_daemon.changes.passes import remember_listing, remember_pass
from slsm_memory.config.settings import load_settings
from slsm_memory.drafts.captures import is_answered
from slsm_memory.home import Home
from slsm_memory.lookup.library import Library, Match
from slsm_memory.project.files import names_in
from slsm_memory.repo import find_repo, is_trusted
from slsm_memory.starters.values import nearly
from slsm_memory.store.lessons import Lesson, offer_lesson
from slsm_reflect.output.screen import was_interrupted
from slsm_reflect.rules import Rules
from slsm_reflect.shell.parsing import parse
from slsm_reflect.shell.programs import only_looks, read_command, says_no

_CANNOT_RUN, _NOT_FOUND = 126, 127
_MAX_AWAITED = 10


class ShellMemory(msgspec.Struct, omit_defaults=True):
    """The shell holds it in a variable, so it is never on disk, and ends with the shell."""

    ledger: Ledger = msgspec.field(default_factory=Ledger)
    awaited: list[str] = []  # the programs that failed
    given: list[str] = []  # the commands of the last fix that was shown
    open_until: float = 0


class ShellSession:
    def __init__(self, report: Report, terminal: str, now: float) -> None:
        self._report, self._terminal, self._now = report, terminal, now
        self._home, self._folder, self._script = Home.from_environment(), Path.cwd(), parse(report.command)
        self._memory, self._for_key = ShellMemory(), ""
        with suppress(msgspec.DecodeError):
            if (memory := msgspec.json.decode(report.state, type=ShellMemory)).open_until > now:
                self._memory = memory

    def follow(self) -> None:
        """Prints what there is to say."""
        report = self._report
        self._catch_up()
        if not (action := action_of(Call(report.command, cwd=report.folder), self._rules)):
            return
        if report.status == 0:
            self._passed(action)
        elif output := self._failure(action):
            self._failed(action, output)

    def reply(self) -> tuple[str, str, str]:
        memory = self._memory
        if not memory.ledger.failures:
            return "", "", self._for_key
        return "|".join(memory.awaited), msgspec.json.encode(memory).decode(), self._for_key

    def _catch_up(self) -> None:
        """With the commands that passed while slsm was not running."""
        for time, paths in self._report.listings:
            remember_listing(paths, time)
        passes = [each for each in self._report.passes if not only_looks(parse(each.command))]
        for each in {each[:2]: each for each in passes}.values():
            remember_pass(each.folder, each.command, self._now, at=each.time)
        for each in passes if self._memory.ledger.failures else ():
            if action := action_of(Call(each.command, cwd=each.folder), self._rules):
                self._memory.ledger.ran(action)

    def _failure(self, action: Action) -> str:
        """What the command printed. Empty if that cannot be seen, or is no failure to speak of."""
        report = self._report
        if report.status == _NOT_FOUND and (missing := self._missing_program()):
            is_as_typed = not report.is_unlisted or self._output is not None
            return f"{missing}: command not found" if is_as_typed else ""
        did_run = report.status not in (_CANNOT_RUN, _NOT_FOUND)
        if (did_run and action.only_shows) or (report.status == 1 and says_no(self._script)):
            return ""
        return "" if not self._output or was_interrupted(self._output) else self._output

    def _missing_program(self) -> str:
        """Each shell says so in its own words and language, and the screen may not be readable."""
        for stage in (stage for pipeline in self._script.pipelines for stage in pipeline.stages):
            name = next((word for word in stage.words if "=" not in word), "")
            if re.fullmatch(r"[\w.+-]+", name) and name not in self._report.own and not is_on_path(name):
                return name
        return ""

    def _failed(self, action: Action, output: str) -> None:
        home, folder, memory, command = self._home, self._folder, self._memory, read_command(self._script)
        answer, around = answer_failure(
            home, folder, self._trusted_repo, self._report.command, output, self._now, quoting=True
        )
        match = next(filter(notes.is_worth_showing, answer.matches), None)
        if match and self._is_typo(match):
            return
        self._for_key = notes.show_answer(match, around, self._report.key)
        if match:
            session = deliveries.day_in(folder, self._now)
            deliveries.shown(home, session, match.pattern.id, command.deciding or command.actions, self._now)
            memory.given = [fix.command or "" for fix in match.pattern.fixes]
        memory.ledger.failed(action, answer.causes)
        programs = (found[0] for line in command.actions[-1:] if (found := re.search(r"[\w.-]+", line)))
        memory.awaited = list(dict.fromkeys((*memory.awaited, *programs)))[-_MAX_AWAITED:]
        memory.open_until = self._now + OPEN_SECONDS

    def _is_typo(self, match: Match) -> bool:
        """Whoever typed `gti` needs no advice to check the spelling."""
        if match.pattern.origin != "starter" or "spelling" not in match.pattern.fixes[0].step:
            return False
        programs = [name for folder in os.get_exec_path() for name in names_in(folder)]
        return bool((missing := self._missing_program()) and nearly(missing, [*self._report.own, *programs]))

    def _passed(self, action: Action) -> None:
        report, memory = self._report, self._memory
        if report.is_unlisted and self._output is None:
            return
        output = (self._output or "") if action.hides_status else ""
        if outcome_of(action, Result(Ending.SUCCEEDED, output), self._rules) is Ending.FAILED:
            self._failed(action, output)
            return
        remember_pass(report.folder, report.command, self._now)
        if memory.given:
            session = deliveries.day_in(self._folder, self._now)
            deliveries.succeeded(self._home, session, read_command(self._script).deciding, self._now)
        if solved := next(filter(self._is_news, memory.ledger.succeeded(action)), None):
            offer_lesson(self._folder, Lesson(*solved), self._now)
            notes.show_offer(solved.fixes)

    def _is_news(self, solved: Solved) -> bool:
        if all(fix.command and fix.command in self._memory.given for fix in solved.fixes):
            return False
        with Library.open(self._home, self._trusted_repo) as library:
            return not is_answered(library.look_up(library.diagnosis(solved.cause, solved.text)))

    @cached_property
    def _output(self) -> str | None:
        return read_output(self._terminal, self._report.typed, is_unlisted=self._report.is_unlisted)

    @cached_property
    def _rules(self) -> Rules:
        return load_settings(self._home).rules

    @cached_property
    def _trusted_repo(self) -> Path | None:
        repo = find_repo(self._folder)
        return repo if is_trusted(self._home, repo) else None
