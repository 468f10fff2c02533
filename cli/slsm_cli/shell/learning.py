"""What mended a failure, by the agents' ledger. It is worked out only at a retry, so a failure does not wait for it."""

from pathlib import Path

from slsm_cli.shell.journal import Journal
from slsm_daemon.agents.actions import action_of
from slsm_daemon.agents.ledger import Ledger, Solved
from slsm_daemon.agents.results import Call
from slsm_memory.lookup.kinds import kind_of
from slsm_memory.lookup.library import Library
from slsm_reflect.diagnosis.diagnose import Diagnosis
from slsm_reflect.diagnosis.faults import Fault
from slsm_reflect.output.causes import Cause


def mended(journal: Journal, library: Library) -> tuple[Solved | None, Journal]:
    """What the journal's last command has ended, if that is news, and the journal if a failure is still open."""
    ledger, rules, solved = Ledger(), library.rules, list[Solved]()
    for entry in journal.entries:
        action, solved = action_of(Call(entry.command, cwd=entry.folder), rules), []
        if action and entry.causes:
            seen = (Diagnosis(message, text, rules, kind_of, Fault[fault]) for message, text, fault in entry.causes)
            ledger.failed(action, [Cause(1, 1, 1, each, True, True, True) for each in seen])
        elif action:
            solved = ledger.succeeded(action)
    news = (each for each in solved if _is_news(each, journal, library))
    return next(news, None), journal if ledger.failures else Journal()


def _is_news(solved: Solved, journal: Journal, library: Library) -> bool:
    if all(fix.command in journal.given for fix in solved.fixes):
        return False
    folder = Path(journal.entries[-1].folder)
    return not library.look_up(library.diagnosis(solved.cause, solved.text), folder=folder).has_own_fix
