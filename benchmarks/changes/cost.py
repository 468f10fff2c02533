"""What looking for changes adds to a command, in a repository of 100,000 commits with 200 packages.

Each figure is processor time, git's included: the least of several runs, less the least with the looking taken out.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

COMMITS, FILES, PACKAGES, RUNS = 100_000, 2_000, 200, 9
COMMITS_A_DAY = 50
BUDGETS_MS = {
    "a command that passes": 5,
    "the same, through the hook": 5,
    "a command that fails": 50,
    "one that has never passed": 50,
    "review show": 300,
}

SLSM = "from slsm_cli.entry import main; main()"
BLIND = """
import sys, types
def stub(name, **members):
    sys.modules[name] = types.ModuleType(name)
    vars(sys.modules[name]).update(members)
def no_findings(*_):
    from slsm_memory.review.evidence import Findings
    return Findings()
stub("slsm_daemon.changes.passes", remember_pass=lambda *_: None)
stub("slsm_daemon.changes.failures", suspects_of_failure=lambda *_, **__: [])
stub("slsm_daemon.changes.proposals", findings_on=no_findings)
stub("slsm_memory.lookup.pages", sections_for=lambda *_: [], Section=None)
"""
CART = "def total(row):\n    return {}\n\n\nprint(total({{}}))\n".format


def write_history(repo: Path, now: int) -> None:
    def commit(ago: int, path: str, text: str) -> str:
        head = f"commit refs/heads/main\ncommitter a <a@example.com> {now - ago} +0000\ndata 4\nEdit\n"
        return f"{head}M 644 inline {path}\ndata {len(text)}\n{text}\n"

    stream = [commit(COMMITS * 86400 // COMMITS_A_DAY + 9000, "cart.py", CART("row.get('sku')"))]
    for left in range(COMMITS, 0, -1):
        text = "".join(f"def step_{n}(row):\n    return row + {left * (n == 3)}\n\n" for n in range(8))
        stream.append(commit(left * 86400 // COMMITS_A_DAY + 7500, f"src/{left % 40}/m{left % FILES}.py", text))
    stream.append(commit(7500, "cart.py", CART("row['sku']")))
    subprocess.run(["git", "init", "-q", "-b", "main", repo], check=True)
    subprocess.run(["git", "fast-import", "--quiet"], cwd=repo, input="".join(stream), text=True, check=True)
    subprocess.run(["git", "reset", "-q", "--hard"], cwd=repo, check=True)
    time.sleep(1)  # git reads again every file that is as new as its index
    subprocess.run(["git", "update-index", "-q", "--really-refresh"], cwd=repo, check=True)


def write_surroundings(repo: Path, now: int) -> None:
    for number in range(PACKAGES):
        (record := repo / f".venv/lib/python3.11/site-packages/p{number}-1.0.dist-info").mkdir(parents=True)
        (record / "RECORD").write_text(f"p{number}/__init__.py,,\n")
    (repo / ".venv/pyvenv.cfg").write_text("version = 3.11.0\n")
    (repo / "FAQ.md").write_text("".join(f"## Case {n}\n\n`LedgerError: batch is sealed ({n})`\n\n" for n in range(30)))
    bug = "ERROR failed\nTraceback (most recent call last):\n  File \"/app/cart.py\", line 2, in total\nKeyError: 'sku'"
    stamps = ((time.strftime("%FT%TZ", time.gmtime(now - ago)), ago) for ago in range(9000, 0, -60))
    (repo / "shop.log").write_text("".join(f"{at} {bug if 5400 <= ago <= 7200 else 'INFO ok'}\n" for at, ago in stamps))


def run(program: str, arguments: list[str], stdin: str = "") -> tuple[float, str]:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = subprocess.run([sys.executable, "-c", program, *arguments], input=stdin, capture_output=True, text=True)
    if "slsm_" in done.stderr:
        sys.exit(done.stderr)
    return 1000 * (sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before), done.stdout + done.stderr


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        repo, now = Path(folder, "shop"), int(time.time())
        os.environ["SLSM_HOME"] = f"{folder}/home"
        write_history(repo, now)
        write_surroundings(repo, now)
        os.chdir(repo)
        run(SLSM, ["reflect", "shop.log"])
        Path("check.sh").write_text("true\n")
        run(SLSM, ["run", "--", "sh", "check.sh"])
        Path("check.sh").write_text(f"{sys.executable} -S cart.py\n")
        Path("cart.py").write_text(CART("row['sku'] + 1"))
        event = {"hook_event_name": "PostToolUse", "session_id": "a", "cwd": str(repo), "tool_name": "Bash"}
        event |= {"tool_input": {"command": "make"}, "tool_response": {"stdout": "ok", "stderr": ""}}
        commands = [
            (["run", "--", "true"], "", ""),
            (["hook"], json.dumps(event), ""),
            (["run", "--", "sh", "check.sh"], "", "`total` in cart.py"),
            (["run", "--", sys.executable, "-S", "cart.py"], "", "`total` in cart.py"),
            (["review", "show", "p-1"], "", "`total` in cart.py"),
        ]
        for (name, budget), (arguments, stdin, wanted) in zip(BUDGETS_MS.items(), commands, strict=True):
            pairs = [(run(SLSM, arguments, stdin), run(BLIND + SLSM, arguments, stdin)) for _ in range(RUNS)]
            (seeing, said), (blind, _) = map(min, zip(*pairs, strict=True))
            if wanted not in said:
                sys.exit(f"The commit was not found:\n{said}")
            print(f"{name:30}{seeing - blind:5.1f} ms more, of {seeing:.0f} ms (at most {budget} more)", flush=True)


if __name__ == "__main__":
    main()
