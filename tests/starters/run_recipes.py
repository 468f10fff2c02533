"""Try starters with the real tools: provoke the error, follow the fix that slsm gives, and see the command pass.

Usage: run_recipes.py [STARTER-OR-AREA...]. The outcome goes into the starters' verified.json.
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

import yaml

from slsm_memory.home import Home
from slsm_memory.lookup.library import Library
from slsm_memory.starters import ID_PREFIX, VERIFIED_FILE, load_starters

RECIPES = Path(__file__).with_name("recipes")
STEP_SECONDS = 180
NOBODY = 65534
VERSION_OPTIONS = {"go": "version", "openssl": "version", "ssh": "-V", "nginx": "-v", "perl": "-e 'print $^V'"}
# The rest of the environment is left out, so that no setting or credential of the user's reaches a recipe.
INHERITED = re.compile(r"(?i).*(_proxy|_cert|cert_file|cert_dir|ca_certs|ca_bundle|index_url|_registry)")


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

    def __init__(self, root, caches, unprivileged):
        self._output, self.folder = root / "output", root / "work"
        for name in ("work", "home", "tmp", "bin"):
            (root / name).mkdir()
        as_nobody = unprivileged and os.geteuid() == 0
        if as_nobody:
            for path in (root, *root.iterdir()):
                os.chown(path, NOBODY, NOBODY)
        else:  # never the interpreter of slsm's own environment, into which a fix might install
            (root / "bin" / "python3").symlink_to(Path(sys.executable).resolve())
        root.chmod(0o755)
        self._bash = subprocess.Popen(
            ["bash"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            cwd=self.folder,
            env=_environment(root, root / "home" if as_nobody else caches),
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


def _environment(root, caches):
    with socket.create_server(("127.0.0.1", 0)) as first, socket.create_server(("127.0.0.1", 0)) as second:
        ports = {"PORT": str(first.getsockname()[1]), "PORT2": str(second.getsockname()[1])}
    return {name: value for name, value in os.environ.items() if INHERITED.fullmatch(name)} | ports | {
        "HOME": f"{root}/home", "TMPDIR": f"{root}/tmp", "PATH": f"{root}/bin:{os.environ['PATH']}", "LANG": "C.UTF-8",
        "UV_CACHE_DIR": f"{caches}/uv", "npm_config_cache": f"{caches}/npm", "GOCACHE": f"{caches}/go",
        "RUSTUP_HOME": os.environ.get("RUSTUP_HOME", str(Path.home() / ".rustup")),
        "PIP_PACKAGE": str(Path(importlib.util.find_spec("pip").origin).parent),
    }  # fmt: skip


def try_recipe(recipe, pattern, library, shell):
    """The tool and its version. Raises Failed."""
    tool = recipe["tools"].split()[0]
    version = re.search(r"\d+(\.\d+)+", shell.run(f"{tool} {VERSION_OPTIONS.get(tool, '--version')}")[1])[0]
    shell.must(recipe.get("given", ":"))
    command = shell.must(f"cat <<END\n{recipe['run']}\nEND").strip()  # with its variables spelled out
    status, output = shell.run(f"bash -c {shlex.quote(command)}")
    passes = f"bash -c {shlex.quote(recipe.get('then', command))}"
    if not status or ("then" in recipe and not shell.run(passes)[0]):
        raise Failed(f"it passes without the fix:\n{output}")
    folder = Path(shell.must("pwd").strip())
    if pattern.plain_bug or recipe.get("asked"):  # as `slsm context` answers
        matches = library.look_up(output, folder=folder).matches
    else:  # as `slsm run` does
        matches = library.unasked(output, command, folder, quoting=True).matches
    if [match.pattern.id for match in matches[:1]] != [pattern.id]:
        raise Failed(f"slsm answered {[match.pattern.id for match in matches]} to:\n{output}")
    for step in recipe["fix"]:
        _follow(step, matches[0].pattern.fixes, recipe.get("knows", {}), shell)
    status, output = shell.run(passes)
    if status:
        raise Failed(f"it still fails after the fix:\n{output}")
    return f"{tool} {version}"


def _follow(step, fixes, known, shell):
    """A step is the first words of a fix, perhaps with what a person does by hand. With `!`, it may exit with 1 or 2."""
    words, by_hand = next(iter(step.items())) if isinstance(step, dict) else (step, None)
    fix = next((fix for fix in fixes if fix.step.startswith(words.rstrip("!"))), None)
    if not fix:
        raise Failed(f"no step starts with {words!r}: {fixes}")
    shell.must(by_hand or ":")
    command = re.sub(r"<(\w+)>", lambda name: str(known.get(name[1], name[0])), fix.command or ":")
    if re.search(r"<\w+>|\bsudo\b|\bapt\b", command):
        raise Failed(f"`{command}` lacks a value, or would change this machine")
    status, output = shell.run(command)
    if status > (2 if words.endswith("!") else 0):
        raise Failed(f"`{command}` exited with {status}:\n{output}")


def try_starter(pattern, recipes, library, scratch):
    versions = []
    for recipe in recipes:
        root = Path(tempfile.mkdtemp(dir=scratch))
        with closing(Shell(root, scratch / "caches", recipe.get("unprivileged"))) as shell:
            versions.append(try_recipe(recipe, pattern, library, shell))
        shutil.rmtree(root, ignore_errors=True)
    return {"with": ", ".join(dict.fromkeys(versions)), "digest": digest(pattern, recipes)}


def record(name, outcome):
    verified = json.loads(VERIFIED_FILE.read_text()) | {name: outcome}
    lines = [f"{json.dumps(name)}: {json.dumps(outcome)}" for name, outcome in sorted(verified.items()) if outcome]
    VERIFIED_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def main(names):
    patterns = {starter.pattern.id: starter.pattern for starter in load_starters()}
    counts = {"passed": 0, "failed": 0, "skipped": 0}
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
                        verdict, detail = "passed", outcome["with"]
                    except Failed as failure:
                        outcome, verdict, detail = None, "failed", str(failure).strip().replace("\n", "\n    ")
                    record(name, outcome)
                counts[verdict] += 1
                print(f"{verdict} {name}: {detail}", flush=True)
    print(", ".join(f"{count} {verdict}" for verdict, count in counts.items()))
    return 1 if counts["failed"] or not any(counts.values()) else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
