"""Work on the queue, away from the thread that draws."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from slsm_cli.workspace import current_queue
from slsm_memory.errors import SlsmError
from slsm_memory.review.queue import Queue

T = TypeVar("T")

# One thread keeps jobs in order, and a job that is cancelled while it waits never starts.
_THREAD = ThreadPoolExecutor(1)


async def on_queue(job: Callable[[Queue], T]) -> T:
    """Each job opens the queue anew, so the screen holds no lock or snapshot while a person reads."""

    def run() -> T:
        try:
            with current_queue() as queue:
                return job(queue)
        except OSError as error:
            raise SlsmError(str(error)) from error

    return await asyncio.get_running_loop().run_in_executor(_THREAD, run)
