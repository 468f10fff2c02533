"""The queue of the user who runs the command."""

import time
from contextlib import AbstractContextManager
from pathlib import Path

from slsm_memory.home import Home
from slsm_memory.queue.listing import Queue, open_queue
from slsm_memory.repo import find_repo


def current_queue() -> AbstractContextManager[Queue]:
    return open_queue(Home.from_environment(), find_repo(Path.cwd()), time.time())
