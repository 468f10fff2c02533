"""`slsm run`: a command, and the known fix if it fails."""

import errno
import os
import shlex
import shutil
import signal
import sys
import time
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path

import click

from slsm_cli import output
from slsm_cli.agents import deliveries
from slsm_cli.around import NOTHING, Around
from slsm_cli.commands.base import Command
from slsm_cli.commands.run.passthrough import Finished, run_through
from slsm_cli.failures import answer_failure
from slsm_cli.views.answers import around_json, match_json, shortened, show_match, show_section, show_suspect
from slsm_cli.views.patterns import is_untrusted, warn_if_untrusted
from slsm_daemon.changes.passes import remember_pass
from slsm_memory.errors import SlsmError
from slsm_memory.home import Home
from slsm_memory.lookup.library import Answer
from slsm_memory.repo import find_repo
from slsm_reflect.diagnosis.faults import Fault

# A command that one of these ends was told to stop, and has no error to look up.
_STOPS = (signal.SIGINT, signal.SIGQUIT, signal.SIGTERM, signal.SIGHUP, signal.SIGPIPE)
_MARK = "\n[slsm] "
_NO_FIX = "No known fix. Once you have one: slsm learn --fix STEP --command COMMAND"


@click.command(
    cls=Command,
    context_settings={"allow_interspersed_args": False},
    examples=["slsm run -- npm test", "slsm run -- sh -c 'make && make install'"],
)
@click.argument("command", nargs=-1, required=True, type=click.UNPROCESSED)
def run(command: tuple[str, ...]) -> int:
    """Run a command, and show the known fix if it fails.

    Its input, output and exit code pass through, and the fix goes to stderr. With --json, so does its output.
    """
    finished = _start(command)
    if finished.code == -signal.SIGINT:  # a shell leaves its loop only if we die of it too
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        os.kill(os.getpid(), signal.SIGINT)
    answer, around = _follow_up(command, finished)
    code = 128 - finished.code if finished.code < 0 else finished.code
    if finished.write_error:
        output.warn(f"some of the output was lost: {finished.write_error.strerror}")
        code = code or 1

    def render() -> None:
        with redirect_stdout(sys.stderr):
            _show(answer, around, shlex.join(command), finished.output)

    failure = {"success": False, "error": f"the command exited with code {code}."} if code else {}
    patterns = [match_json(match) | {"untrusted": is_untrusted(match.pattern)} for match in answer.matches]
    output.reply({**failure, "exitCode": code, "patterns": patterns, **around_json(around)}, render)
    return code


def _show(answer: Answer, around: Around, command: str, printed: str) -> None:
    """What is known of this project comes before a starter."""
    _show_known(answer, starters=False)
    for suspect in around.suspects:
        show_suspect(suspect, _MARK)
    for section in around.docs[:1]:
        show_section(section, _MARK)
    _show_known(answer, starters=True)
    is_answered = answer.matches or around.docs or any(suspect.fix for suspect in around.suspects)
    if not is_answered and any(cause.diagnosis.fault is not Fault.ASSERTION for cause in answer.causes[:1]):
        from slsm_memory.starters.toolchain import unmet_wish

        if fix := unmet_wish(Path(), command, printed):
            output.say(f"{_MARK}This may be why: {fix.step}", "yellow")
            output.say(f"      $ {fix.command}", "cyan")
        output.say(f"[slsm] {_NO_FIX}", "dim")


def _show_known(answer: Answer, *, starters: bool) -> None:
    for match in answer.matches:
        if (match.pattern.origin == "starter") == starters:
            output.say(f"{_MARK}This failure is known:", "yellow")
            if match.cause and len(answer.causes) > 1:
                output.say(f"Cause: {shortened(match.cause.message)}", "bold")
            show_match(match)
            warn_if_untrusted(match.pattern)


def _start(command: Sequence[str]) -> Finished:
    """Run it, and stand in for the shell, which is what reports a missing program or a crash."""
    try:
        finished = run_through(command, stdout=2 if output.wants_json() else 1, stderr=2)
    except OSError as error:
        if error.errno == errno.ENOEXEC:  # a shell runs a script that has no #! line, and refuses any other file
            return _start(["/bin/sh", "-c", 'exec "$@"', "sh", *command])
        output.warn(report := f"{command[0]}: {_why_not_started(command[0], error)}")
        return Finished(127 if isinstance(error, FileNotFoundError) else 126, report)
    if finished.code < 0 and -finished.code not in _STOPS:
        report = f"{command[0]}: {signal.strsignal(-finished.code)}"
        output.warn(report)
        return finished._replace(output=f"{finished.output}\n{report}")
    return finished


def _why_not_started(program: str, error: OSError) -> str | None:
    """In bash's words, which the starters know."""
    if not isinstance(error, FileNotFoundError):
        return error.strerror
    if shutil.which(program):  # so it is the interpreter that is missing
        return "cannot execute: required file not found"
    return error.strerror if "/" in program else "command not found"


def _follow_up(command: Sequence[str], finished: Finished) -> tuple[Answer, Around]:
    """What is known about a failure. Keeps count of the fixes shown, and of the successes that follow."""
    home, now, line = Home.from_environment(), time.time(), [" ".join(command)]
    try:
        session = deliveries.day_in(Path(), now)
        if finished.code == 0:
            deliveries.succeeded(home, session, line, now)
            remember_pass(".", shlex.join(command), now)
        if finished.code == 0 or -finished.code in _STOPS:
            return Answer([], []), NOTHING
        folder, occasion = Path.cwd(), deliveries.occasion_of(session, line)
        return answer_failure(
            home, folder, find_repo(folder), shlex.join(command), finished.output, now, quoting=True, occasion=occasion
        )
    except (SlsmError, OSError) as error:  # the exit code stays the command's
        output.warn(str(error))
        return Answer([], []), NOTHING
