"""Redraws docs/review.svg: the review screen on the example logs, as it looks just after they were written."""

import asyncio
import os
import re
import tempfile
import time
from contextlib import chdir
from datetime import UTC, datetime
from pathlib import Path
from unittest.mock import patch

from slsm_cli.review.screen.app import ReviewApp
from slsm_cli.routing import run

DOCS = Path(__file__).resolve().parent
LOGS = sorted(str(log) for log in (DOCS.parent / "examples").glob("*.log"))
END_OF_THE_LOGS = datetime(2026, 12, 22, 15, 59, tzinfo=UTC)


async def screenshot() -> str:
    app = ReviewApp()
    async with app.run_test(size=(120, 36)) as pilot, asyncio.timeout(60):
        while "Suggested" not in app.export_screenshot():
            await pilot.pause(0.1)
        await pilot.pause()
        return app.export_screenshot(simplify=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch), patch("time.time", END_OF_THE_LOGS.timestamp):
        os.environ |= {"SLSM_HOME": scratch, "TZ": "UTC"}
        os.environ.pop("NO_COLOR", None)
        time.tzset()
        if code := run(["reflect", *LOGS]):
            raise SystemExit(code)
        picture = re.sub(r"@font-face \{[^}]*\}", "", asyncio.run(screenshot()))  # so that it fetches nothing
        (DOCS / "review.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    main()
