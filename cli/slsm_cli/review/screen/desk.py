"""Work on the queue, away from the thread that draws."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from slsm_cli.workspace import current_queue
from slsm_daemon.changes.proposals import findings_on
from slsm_memory.drafts.proposals import Proposal
from slsm_memory.errors import SlsmError
from slsm_memory.review.evidence import Findings
from slsm_memory.review.queue import Queue

T = TypeVar("T")

_FRESH_SECONDS = 30
# One thread keeps jobs in order, and a job that is cancelled while it waits never starts.
_THREAD = ThreadPoolExecutor(1)


class Notebook:
    """The findings on each proposal. The screen draws them every few seconds, and git is not asked as often."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, str], tuple[float, Findings]] = {}

    def find(self, queue: Queue, proposal: Proposal) -> Findings:
        self._found = {key: each for key, each in self._found.items() if each[0] > queue.now - _FRESH_SECONDS}
        if (key := (proposal.id, proposal.revision)) not in self._found:
            self._found[key] = queue.now, findings_on(queue, proposal)
        return self._found[key][1]


async def on_queue(job: Callable[[Queue], T]) -> T:
    """Each job opens the queue anew, so the screen holds no lock or snapshot while a person reads."""

    def run() -> T:
        try:
            with current_queue() as queue:
                return job(queue)
        except OSError as error:
            raise SlsmError(str(error)) from error

    return await asyncio.get_running_loop().run_in_executor(_THREAD, run)
