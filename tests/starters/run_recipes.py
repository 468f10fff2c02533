"""Try starters with the real tools: provoke the error, follow the fix that slsm gives, and see the command pass.

Each recipe runs in two unlike settings. Usage: run_recipes.py [STARTER-OR-AREA...].
The outcome goes into the starters' verified.json. A recipe has these keys:

tools         the programs that it needs; the first one's version is recorded
given         shell that sets the scene, with the functions of helpers.sh
run           the command that must fail
fix           the first words of each step to follow, with any work to do by hand; the default is the first step
knows         values for placeholders that only the user can know
then          what must fail before the fix and pass after it; the default is `run`
asked         true to take the fix from `context`, which shows destructive steps, and not from `run`
unprivileged  true if it must not run as root

One that needs `knows` or work by hand, or that skips a step, must still pass but verifies nothing.
"""

import hashlib
import importlib.util
import json
import os
import re
import select
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from unittest.mock import patch

import yaml

from slsm_memory.home import Home
from slsm_memory.lookup.library import Library
from slsm_memory.starters import ID_PREFIX, VERIFIED_FILE, load_starters

RECIPES = Path(__file__).with_name("recipes")
STEP_SECONDS = 400
NOBODY = 65534
VERSION_OPTIONS = {"go": "version", "openssl": "version", "ssh": "-V", "nginx": "-v", "perl": "-e 'print $^V'"}
# The rest of the environment is left out, so that no setting or credential of the user's reaches a recipe.
INHERITED = re.compile(r"(?i).*(_proxy|_cert|cert_file|cert_dir|ca_certs|ca_bundle|index_url|_registry)")
# What helpers.sh and the recipes vary. The odd one also has uncommitted work in each clone, and another Python.
SETTINGS = {
    "usual": {"FOLDER": "work", "REMOTE": "origin", "BRANCH": "main", "VENV": ".venv", "SRC": ".", "ODD": ""},
    "odd": {"FOLDER": "my work", "REMOTE": "backup", "BRANCH": "trunk", "VENV": "venv", "SRC": "src", "ODD": "1"},
}
PYENV_ROOT = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))


class Failed(Exception):
    pass


def load_recipes():
    """Each starter's recipes, by its id."""
    recipes = {}
    for path in sorted(RECIPES.glob("*.yaml")):
        for recipe in yaml.load(path.read_bytes(), yaml.CSafeLoader):
            recipes.setdefault(ID_PREFIX + recipe["starter"], []).append({"area": path.stem} | recipe)
    return recipes


def digest(pattern, recipes):
    """Changes with anything that a run has vouched for."""
    tried = [pattern.pattern, pattern.values, pattern.variants or pattern.fixes, recipes]
    return hashlib.sha256(json.dumps(tried, sort_keys=True).encode()).hexdigest()[:12]


class Shell:
    """One bash for a whole recipe, so that a fix's `export` or `ulimit` lasts. Its servers end with it."""

    def __init__(self, root, caches, unprivileged, setting):
        self._output, self.folder = root / "output", root / setting["FOLDER"]
        for name in (setting["FOLDER"], "home", "tmp", "bin"):
            (root / name).mkdir()
        as_nobody = unprivileged and os.geteuid() == 0
        if as_nobody:
            for path in (root, *root.iterdir()):
                os.chown(path, NOBODY, NOBODY)
        else:  # never the interpreter of slsm's own environment, into which a fix might install
            (root / "bin" / "python3").symlink_to(_python(is_other=bool(setting["ODD"])))
        root.chmod(0o755)
        self._bash = subprocess.Popen(
            ["bash"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            cwd=self.folder,
            env=_environment(root, root / "home" if as_nobody else caches) | setting,
            start_new_session=True,
            **({"user": NOBODY, "group": NOBODY, "extra_groups": []} if as_nobody else {}),
        )
        self.must((RECIPES / "helpers.sh").read_text())

    def run(self, script):
        self._bash.stdin.write(f"eval {shlex.quote(script)} >{self._output} 2>&1 </dev/null; echo $?\n")
        self._bash.stdin.flush()
        answered = select.select([self._bash.stdout], [], [], STEP_SECONDS)[0]
        status = self._bash.stdout.readline() if answered else ""
        output = self._output.read_text(errors="replace")
        self._output.unlink()  # a server may still be writing to it
        if not status:
            raise Failed(f"`{script}` broke off or hung:\n{output}")
        return int(status), output

    def must(self, script):
        return self.run(f"set -e\n{script}\nset +e")[1]

    def close(self):
        with suppress(OSError, Failed):
            self.run("clean_up")
        with suppress(ProcessLookupError):
            os.killpg(self._bash.pid, signal.SIGTERM)
        self._bash.wait()


def _python(is_other):
    others = sorted(PYENV_ROOT.glob("versions/3.1[2-9].*/bin/python3")) if is_other else []
    return next(
        (path for path in others if path.resolve() != Path(sys.executable).resolve()), Path(sys.executable).resolve()
    )


def _environment(root, caches):
    with socket.create_server(("127.0.0.1", 0)) as first, socket.create_server(("127.0.0.1", 0)) as second:
        ports = {"PORT": str(first.getsockname()[1]), "PORT2": str(second.getsockname()[1])}
    return {name: value for name, value in os.environ.items() if INHERITED.fullmatch(name)} | ports | {
        "HOME": f"{root}/home", "TMPDIR": f"{root}/tmp", "PATH": f"{root}/bin:{os.environ['PATH']}", "LANG": "C.UTF-8",
        "UV_CACHE_DIR": f"{caches}/uv", "npm_config_cache": f"{caches}/npm", "GOCACHE": f"{caches}/go",
        "RUSTUP_HOME": os.environ.get("RUSTUP_HOME", str(Path.home() / ".rustup")),
        "PYENV_ROOT": str(PYENV_ROOT), "CONDA_PKGS_DIRS": f"{caches}/conda", "PIP_CACHE_DIR": f"{caches}/pip",
        "PIP_PACKAGE": str(Path(importlib.util.find_spec("pip").origin).parent),
    }  # fmt: skip


def try_recipe(recipe, pattern, library, shell):
    """The tool and its version, and whether slsm's commands alone cleared the error. Raises Failed."""
    tool = recipe["tools"].split()[0]
    shell.must(recipe.get("given", ":"))
    version = re.search(r"\d+(\.\d+)+", shell.run(f"{tool} {VERSION_OPTIONS.get(tool, '--version')}")[1])
    command = shell.must(f"cat <<END\n{recipe['run']}\nEND").strip()  # with its variables spelled out
    status, output = shell.run(f"bash -c {shlex.quote(command)}")
    passes = f"bash -c {shlex.quote(recipe.get('then', command))}"
    if not status or ("then" in recipe and not shell.run(passes)[0]):
        raise Failed(f"it passes without the fix:\n{output}")
    folder = Path(shell.must("pwd").strip())
    environment = dict(each.split("=", 1) for each in shell.must("/usr/bin/env -0").split("\0") if each)
    with patch.dict(os.environ, environment, clear=True):
        if pattern.plain_bug or recipe.get("asked"):  # as `slsm context` answers
            matches = library.look_up(output, folder=folder).matches
        else:  # as `slsm run` does
            matches = library.unasked(output, command, folder, quoting=True).matches
    if [match.pattern.id for match in matches[:1]] != [pattern.id]:
        raise Failed(f"slsm answered {[match.pattern.id for match in matches]} to:\n{output}")
    fixes, steps = matches[0].pattern.fixes, recipe.get("fix", [""])
    followed = [_follow(step, fixes, recipe.get("knows", {}), shell) for step in steps]
    status, output = shell.run(passes)
    if status:
        raise Failed(f"it still fails after {followed}:\n{output}")
    needed_help = "knows" in recipe or any(isinstance(step, dict) for step in steps)
    return f"{tool} {version[0]}" if version else tool, not needed_help and tuple(followed) == fixes[: len(followed)]


def _follow(step, fixes, known, shell):
    """A step is the first words of a fix, perhaps with what a person does by hand. With `!`, it may exit with 1 or 2."""
    words, by_hand = next(iter(step.items())) if isinstance(step, dict) else (step, None)
    fix = next((fix for fix in fixes if fix.step.startswith(words.rstrip("!"))), None)
    if not fix:
        raise Failed(f"no step starts with {words!r}: {fixes}")
    shell.must(by_hand or ":")
    command = re.sub(r"<(\w+)>", lambda name: str(known.get(name[1], name[0])), fix.command or ":")
    if re.search(r"<\w+>|\b(sudo|apt|dnf|pacman|brew)\b", command):
        raise Failed(f"`{command}` lacks a value, or would change this machine")
    status, output = shell.run(command)
    if status > (2 if words.endswith("!") else 0):
        raise Failed(f"`{command}` exited with {status}:\n{output}")
    return fix


def try_starter(pattern, recipes, library, scratch):
    """What to record of it: nothing, if all its recipes needed a person's help. Raises Failed."""
    versions = []
    for recipe in recipes:
        outcomes = []
        for name, setting in SETTINGS.items():
            root = Path(tempfile.mkdtemp(dir=scratch))
            with closing(Shell(root, scratch / "caches", recipe.get("unprivileged"), setting)) as shell:
                try:
                    outcomes.append(try_recipe(recipe, pattern, library, shell))
                except Failed as failure:
                    raise Failed(f"in the {name} setting, {failure}") from None
            shutil.rmtree(root, ignore_errors=True)
        versions += [version for version, _ in outcomes] * all(as_printed for _, as_printed in outcomes)
    return {"with": ", ".join(dict.fromkeys(versions)), "digest": digest(pattern, recipes)} if versions else None


def record(name, outcome):
    verified = json.loads(VERIFIED_FILE.read_text()) | {name: outcome}
    kept = sorted(name for name in load_recipes() if verified.get(name))
    lines = [f"{json.dumps(name)}: {json.dumps(verified[name])}" for name in kept]
    VERIFIED_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def main(names):
    patterns = {starter.pattern.id: starter.pattern for starter in load_starters()}
    counts = {"verified": 0, "passed": 0, "failed": 0, "skipped": 0}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        os.chmod(scratch, 0o755)
        home = Home(Path(scratch, "slsm"))
        home.create()
        with Library.open(home, None) as library:
            for name, recipes in load_recipes().items():
                if names and not {name, recipes[0]["starter"], recipes[0]["area"]} & set(names):
                    continue
                if missing := [tool for each in recipes for tool in each["tools"].split() if not shutil.which(tool)]:
                    verdict, detail = "skipped", f"{missing[0]} is not installed"
                else:
                    try:
                        outcome = try_starter(patterns[name], recipes, library, Path(scratch))
                        verdict, detail = (
                            ("verified", outcome["with"]) if outcome else ("passed", "with a person's help")
                        )
                    except Failed as failure:
                        outcome, verdict, detail = None, "failed", str(failure).strip().replace("\n", "\n    ")
                    record(name, outcome)
                counts[verdict] += 1
                print(f"{verdict} {name}: {detail}", flush=True)
    print(", ".join(f"{count} {verdict}" for verdict, count in counts.items()))
    return 1 if counts["failed"] or not any(counts.values()) else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
