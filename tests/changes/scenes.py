"""Repositories, environments and problems to weigh changes in."""

import json
import os
import shutil
import subprocess
import time

from slsm_daemon.changes.explain import explain
from slsm_daemon.changes.failures import suspects_of_failure
from slsm_reflect.changes.change import DAY, Trouble
from slsm_reflect.diagnosis.diagnose import diagnose
from slsm_reflect.output.causes import causes_in
from slsm_reflect.rules import NO_RULES

CART = "def total(row):\n    return {}\n\n\ndef count(rows):\n    return {}\n".format
WORKING, BROKEN = CART("row.get('sku')", "len(rows)"), CART("row['sku']", "len(rows)")


def write(root, files, ago=0):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
        if ago:
            os.utime(root / name, (time.time() - ago,) * 2)
    return root


def git(root, *arguments, ago=0):
    env = os.environ | dict.fromkeys(("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"), f"{int(time.time() - ago)} +0000")
    command = ["git", "-c", "user.name=a", "-c", "user.email=a@example.com", *map(str, arguments)]
    return subprocess.run(command, cwd=root, env=env, check=True, capture_output=True, text=True).stdout.strip()


def commit(root, files, ago=30 * DAY, subject="Start"):
    write(root, files, ago)
    if not (root / ".git").exists():
        git(root, "init", "-q", "-b", "main")
    git(root, "add", "-A")
    git(root, "commit", "-qm", subject, ago=ago)
    return root


def traceback(*frames, error="KeyError: 'sku'"):
    """Each frame is a path, a line and a function, outermost first."""
    lines = [f'  File "{path}", line {line}, in {function}' for path, line, function in frames]
    return "\n".join(["Traceback (most recent call last):", *lines, error])


def in_log(home, error, *, named=(), folder=None, began=3600, ended=None, service="shop"):
    """The explanation of a problem that began and ended so many seconds ago."""
    home.config.write_text(json.dumps({"changes": list(map(str, named))}))
    now = time.time()
    trouble = Trouble([diagnose(error)], now - began, ended and now - ended, True, [service], pace=10)
    return explain(home, trouble, folder)


def of_command(home, folder, output, command="python app.py"):
    return suspects_of_failure(home, folder, causes_in(output, NO_RULES), time.time(), command)


def subjects(suspects):
    return [
        each.change.what.split(" ", 1)[-1] if each.change.kind == "commit" else each.change.what for each in suspects
    ]


def site_packages(root):
    return root / ".venv/lib/python3.11/site-packages"


def pip_install(root, name, version, code="", module=None, ago=0):
    site, module = site_packages(root), module or name
    for old in site.glob(f"{name}-*.dist-info"):
        shutil.rmtree(old)
    write(root, {".venv/pyvenv.cfg": "version = 3.11.0\n"})
    write(site, {f"{module}/__init__.py": code, f"{name}-{version}.dist-info/RECORD": f"{module}/__init__.py,,\n"})
    if ago:
        os.utime(site / f"{name}-{version}.dist-info", (time.time() - ago,) * 2)


def npm_install(root, name, version):
    write(root, {f"node_modules/{name}/package.json": json.dumps({"name": name, "version": version})})
