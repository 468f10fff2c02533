"""What reading the project adds to a look-up: the CPU time of fitting one starter's fixes, in a fresh process."""

import json
import pickle
import subprocess
import sys
import tempfile
from pathlib import Path

from slsm_memory.starters import load_starters
from slsm_memory.starters.situation import Situation

RUNS = 7
PACKAGES = 1500
IN_FLASK = '\n  File "/srv/.venv/lib/python3.12/site-packages/flask/app.py", line 1, in <module>'
FAILURES = {
    "git-no-upstream": "fatal: The current branch main has no upstream branch.",
    "command-not-found": "./autogen.sh: 4: aclocal: not found",
    "python-module-not-found": "ModuleNotFoundError: No module named 'ledger'",
    "python-collections-abc": f"ImportError: cannot import name 'Mapping' from 'collections'{IN_FLASK}",
    "node-module-not-found": "Error: Cannot find module 'ledger'",
    "node-openssl": "code: 'ERR_OSSL_EVP_UNSUPPORTED'\nNode.js v20.11.0",
}
# A look-up has loaded the library and RE2 by the time that it fits a fix.
TIMING = """
import pickle, sys, time, re2, slsm_memory.lookup.library
from slsm_memory.starters.situation import Situation, tailored
pattern, situation = pickle.load(sys.stdin.buffer)
start = time.process_time()
tailored(pattern, situation)
print(1000 * (time.process_time() - start))
"""


def large_project(root):
    names = [f"package-{number}" for number in range(PACKAGES)]
    entries = {f"node_modules/{name}": {"version": "1.0.0", "integrity": "x" * 500} for name in [*names, "webpack"]}
    files = {
        ".git/config": '[remote "origin"]',
        "pyproject.toml": f"[project]\ndependencies = {json.dumps(names[:60], indent=2)}",
        "requirements.txt": "\n".join(f"{name}==1.0.0" for name in ["flask", *names[:150]]),
        "poetry.lock": "".join(f'[[package]]\nname = "{name}"\nversion = "1"\n#{"x" * 2000}\n' for name in names[:150]),
        "package.json": json.dumps({"dependencies": dict.fromkeys(["webpack", *names[:80]], "^1.0.0")}),
        "package-lock.json": json.dumps({"packages": entries}, indent=2),
    } | {f"src/part{number % 30}/file{number}.py": "" for number in range(1000)}
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def milliseconds(pattern, situation):
    given = pickle.dumps((pattern, situation))
    return min(float(subprocess.check_output([sys.executable, "-c", TIMING], input=given)) for _ in range(RUNS))


def main():

    patterns = {starter.pattern.fingerprint: starter.pattern for starter in load_starters()}
    with tempfile.TemporaryDirectory() as scratch:
        large_project(Path(scratch))
        for name, cause in FAILURES.items():
            without, within = (
                milliseconds(patterns[name], Situation(cause, folder=at)) for at in (None, Path(scratch))
            )
            print(f"{name}: {within:.1f} ms, of which {within - without:.1f} for the project")


if __name__ == "__main__":
    main()
