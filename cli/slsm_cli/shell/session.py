"""Following one person's shell: answering its failures, and offering to keep what ends them."""

import os
import re
from functools import cached_property
from pathlib import Path

from slsm_cli.agents import deliveries
from slsm_cli.failures import answer_failure
from slsm_cli.shell import notes
from slsm_cli.shell.journal import Journal
from slsm_cli.shell.prompt import Report
from slsm_cli.shell.terminals import is_on_path, read_output
from slsm_daemon.changes.passes import remember_listing, remember_pass
from slsm_memory.home import Home
from slsm_memory.lookup.library import Library, Match
from slsm_memory.project.files import names_in
from slsm_memory.repo import find_repo, is_trusted
from slsm_memory.starters.values import nearly
from slsm_reflect.output.causes import reads_as_error
from slsm_reflect.output.screen import ends_a_session, was_interrupted
from slsm_reflect.shell.parsing import parse
from slsm_reflect.shell.programs import only_looks, read_command, says_no

_CANNOT_RUN, _NOT_FOUND = 126, 127


class ShellSession:
    def __init__(self, report: Report, terminal: str, now: float) -> None:
        self._report, self._terminal, self._now = report, terminal, now
        self._home, self._folder, self._script = Home.from_environment(), Path.cwd(), parse(report.command)
        self._command = read_command(self._script)
        self._journal, self._for_key = Journal.read(report.state, now), ""

    def follow(self) -> None:
        """Prints what there is to say."""
        self._catch_up()
        if "slsm" in map(os.path.basename, self._programs):  # which has said its own piece
            return
        if self._report.status == 0:
            self._passed()
        elif output := self._failure():
            self._failed(output)

    def reply(self) -> tuple[str, str, str]:
        return "|".join(self._journal.awaited), self._journal.state, self._for_key

    def _catch_up(self) -> None:
        """With the commands that passed while slsm was not running."""
        for time, paths in self._report.listings:
            remember_listing(paths, time)
        passes = [each for each in self._report.passes if not only_looks(parse(each.command))]
        for each in passes:
            self._journal = self._journal.passed(each.folder, each.command)
        for each in {each[:2]: each for each in passes}.values():
            remember_pass(each.folder, each.command, self._now, at=each.time)

    def _failure(self) -> str:
        """What the command printed. Empty if that cannot be seen, or is no failure to speak of."""
        report = self._report
        if self._missing_program:
            is_as_typed = not report.is_unlisted or self._output is not None
            return f"{self._missing_program}: command not found" if is_as_typed else ""
        did_run = report.status not in (_CANNOT_RUN, _NOT_FOUND)
        if (did_run and self._command.only_shows) or (report.status == 1 and says_no(self._script)):
            return ""
        output = self._output or ""
        return "" if was_interrupted(output) or ends_a_session(output) else output

    def _failed(self, output: str) -> None:
        report, command, now = self._report, self._command, self._now
        answer, around = answer_failure(
            self._home, self._folder, self._trusted_repo, report.command, output, now, quoting=True
        )
        match = next(filter(notes.is_worth_showing, answer.matches), None)
        if match and self._is_typo(match):
            return
        self._for_key = notes.show_answer(match, around, report.key)
        if answer.causes and not command.only_shows:
            lines = (*command.actions[-1:], report.typed)  # the second may start with an alias
            programs = [found[1] for line in lines if (found := re.match(r"(?:\S*/)?(?!cd )([\w.-]+)", line))]
            self._journal = self._journal.failed(report.folder, report.command, answer.causes, programs, now)
        if match:
            session = deliveries.day_in(self._folder, now)
            deliveries.shown(self._home, session, match.pattern.id, command.deciding or command.actions, now)
            self._journal = self._journal._replace(given=[fix.command for fix in match.pattern.fixes if fix.command])

    def _is_typo(self, match: Match) -> bool:
        """Whoever typed `gti` needs no advice to check the spelling."""
        if match.pattern.origin != "starter" or "spelling" not in match.pattern.fixes[0].step:
            return False
        programs = [name for folder in os.get_exec_path() for name in names_in(folder)]
        return bool(self._missing_program and nearly(self._missing_program, [*self._report.own, *programs]))

    def _passed(self) -> None:
        from slsm_cli.shell.learning import mended
        from slsm_memory.store.lessons import Lesson, offer_lesson

        report, command = self._report, self._command
        if report.is_unlisted and self._output is None:
            return
        with Library.open(self._home, self._trusted_repo, only_for=self._journal.errors) as library:
            output = self._output if command.hides_failure and command.speaks_for_itself else None
            if output and reads_as_error(output, library.rules):
                self._failed(output)
                return
            remember_pass(report.folder, report.command, self._now)
            if self._journal.given:
                session = deliveries.day_in(self._folder, self._now)
                deliveries.succeeded(self._home, session, command.deciding, self._now)
            solved, self._journal = mended(self._journal.passed(report.folder, report.command), library)
        if solved:
            offer_lesson(self._folder, Lesson(*solved), self._now)
            notes.show_offer(solved.fixes)

    @cached_property
    def _programs(self) -> list[str]:
        stages = (stage for pipeline in self._script.pipelines for stage in pipeline.stages)
        return [next((word for word in stage.words if "=" not in word), "") for stage in stages]

    @cached_property
    def _missing_program(self) -> str:
        """Each shell says so in its own words and language, and the screen may not be readable."""
        if self._report.status != _NOT_FOUND:
            return ""
        names = (name for name in self._programs if re.fullmatch(r"[\w.+-]+", name))
        return next((name for name in names if name not in self._report.own and not is_on_path(name)), "")

    @cached_property
    def _output(self) -> str | None:
        return read_output(self._terminal, self._report.typed, is_unlisted=self._report.is_unlisted)

    @cached_property
    def _trusted_repo(self) -> Path | None:
        repo = find_repo(self._folder)
        return repo if is_trusted(self._home, repo) else None
