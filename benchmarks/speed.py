"""Reading and look-up, beside grep and Drain3. Each time is the best of several whole processes."""

import json
import shutil
import sys
from pathlib import Path

import logs
from measuring import SLSM, Run, measure, scratch, show, succeeded

PEER = f"{sys.executable} {Path(__file__).with_name('peer.py')}"


def best(command: str, runs: int = 3) -> float:
    return min(succeeded(measure(command)).seconds for _ in range(runs))


def reflect(log: Path, errors: int, runs: int = 3, patterns: int = 0) -> Run:
    results = []
    for _ in range(runs):
        with scratch() as home:
            if patterns:
                logs.write_playbook(home / "playbook.yaml", patterns)
                succeeded(measure(f"{SLSM} stats"))  # which waits for the index
            results.append(succeeded(measure(f"{SLSM} --json reflect {log}")))
        if (kept := json.loads(results[-1].output)["events"]) != errors:
            sys.exit(f"{log} holds {errors} errors, but {kept} were counted")
    return min(results)


def beside_the_peer(name: str, log: Path, errors: int) -> None:
    ours, grep = reflect(log, errors).seconds, f"LC_ALL=C grep -E 'ERROR|FATAL' {log}"
    theirs, floor = best(f"{grep} | {PEER}"), best(f"{grep} | wc -l")
    show(name, f"slsm {ours:.2f} s, grep | Drain3 {theirs:.2f} s, grep alone {floor:.2f} s")


def reading(folder: Path) -> None:
    log = folder / "app.log"
    beside_the_peer("1,000,000 JSON lines, 2% errors", log, logs.write_log(log, 1_000_000, 0.02, logs.JSON))
    beside_the_peer("100,000 syslog lines, 2% errors", log, logs.write_log(log, 100_000, 0.02, logs.SYSLOG))
    beside_the_peer("100,000 lines, all errors", log, logs.write_log(log, 100_000, 1))
    errors = logs.write_log(log, 1_000_000, 0.02)
    beside_the_peer("1,000,000 lines, 2% errors", log, errors)
    show("The same, with 5,000 patterns", f"{reflect(log, errors, patterns=5000).seconds:.2f} s")
    for count in (5_000, 50_000):
        logs.write_distinct(log, count)
        show(f"{count:,} distinct errors", f"{reflect(log, count).seconds:.2f} s")


def memory(folder: Path) -> None:
    part, log = folder / "part.log", folder / "large.log"
    errors = logs.write_log(part, 1_300_000, 0.02)
    for copies in (1, 10):
        with log.open("wb") as whole:
            for _ in range(copies):
                with part.open("rb") as source:
                    shutil.copyfileobj(source, whole)
        run = reflect(log, errors * copies, runs=1)
        show(f"A log of {log.stat().st_size / 1e6:,.0f} MB", f"{run.seconds:.1f} s, at most {run.peak_mb:.0f} MB")


def look_up() -> None:
    with scratch() as home:
        logs.write_playbook(home / "playbook.yaml", 5000)
        error = next(logs.sentences(1))
        call = {"hook_event_name": "PostToolUseFailure", "tool_name": "Bash", "tool_input": {"command": "make"}}
        (home / "event.json").write_text(json.dumps(call | {"session_id": "s", "error": f"error: {error}"}))
        show("First look-up among 5,000 patterns", f"{best(f'{SLSM} context {error}', 1):.2f} s")
        show("Then, until they are indexed", f"{best(f'{SLSM} stats', 1):.2f} s")
        show("context on 5,000 patterns", f"{best(f'{SLSM} context {error}', 15) * 1000:.0f} ms")
        show("hook on 5,000 patterns", f"{best(f'{SLSM} hook < {home}/event.json', 15) * 1000:.0f} ms")
        show("A bare interpreter", f"{best(f'{sys.executable} -c pass', 15) * 1000:.0f} ms")


if __name__ == "__main__":
    with scratch() as folder:
        reading(folder)
        memory(folder)
    look_up()
