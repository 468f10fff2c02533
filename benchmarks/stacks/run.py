"""Stage faults in a stack of real programs, to record its logs or to try the daemon's alerts on it."""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

import mail
import sensors
import wiki
from live import live
from record import label, record
from stage import SETTLE_SECONDS, Stack, running, shell

STACKS = {stack.name: stack for stack in (wiki.STACK, mail.STACK, sensors.STACK)}
PROGRAMS = Path(os.environ.get("STACK_PROGRAMS", Path(__file__).parent)).resolve()
# unshare ignores SIGTERM, so it is tied to the life of this process.
ISOLATE = "setpriv --pdeathsig KILL unshare --net --mount --uts --pid --mount-proc --kill-child"


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    verbs = parser.add_subparsers(dest="verb", required=True)
    install = verbs.add_parser("install", help="install the stack's programs")
    recording = verbs.add_parser("record", help="write the logs and truth.json to a new folder")
    labelling = verbs.add_parser("label", help="write a recording's truth.json again, and check it")
    on_call = verbs.add_parser("live", help="run the slsm on PATH, and judge its alerts")
    replaying = verbs.add_parser("replay", help="judge the alerts that a recording would bring")
    for verb in (install, recording, labelling, on_call, replaying):
        verb.add_argument("stack", choices=STACKS)
    for verb in (recording, labelling, replaying):
        verb.add_argument("folder", type=Path)
    for verb in (recording, on_call):
        verb.add_argument("--faults", nargs="+", metavar="KIND", help="stage only the first scene of each")
        verb.add_argument("--lead", type=float, default=360, help="seconds of normal running at first (%(default)s)")
        verb.add_argument("--quiet", type=float, default=160, help="seconds after each scene (%(default)s)")
    for verb in (on_call, replaying):
        verb.add_argument("--playbook", type=Path, help="start with these patterns accepted")
    on_call.add_argument("--keep", type=Path, dest="folder", help="record here, with the alerts and slsm's home")
    return parser.parse_args()


def choose(stack: Stack, kinds: list[str] | None) -> list[int]:
    first: dict[str, int] = {}
    for number, scene in enumerate(stack.scenes):
        for fault in scene:
            first.setdefault(fault.kind, number)
    if unknown := set(kinds or ()) - set(first):
        sys.exit(f"{stack.name} has no fault {min(unknown)}. It has: {' '.join(first)}")
    return list(dict.fromkeys(first[kind] for kind in kinds) if kinds else range(len(stack.scenes)))


def isolate(args: argparse.Namespace) -> None:
    """Start again as the first process of new namespaces, where the only network is loopback."""
    if os.geteuid():
        sys.exit("Run this as root: it makes namespaces and mounts.")
    if args.quiet < SETTLE_SECONDS:
        sys.exit(f"--quiet must be at least {SETTLE_SECONDS}, or one fault's errors count for the next.")
    if args.verb == "live" and not shutil.which("slsm"):
        sys.exit("There is no slsm on PATH.")
    if args.folder and any(args.folder.glob("*.log")):
        sys.exit(f"{args.folder} already holds logs. Name a new folder.")
    environment = os.environ | {"TZ": "UTC", "STACK_ISOLATED": "1"}
    sys.exit(subprocess.call([*ISOLATE.split(), sys.executable, *sys.argv], env=environment))


def main() -> bool:
    args = arguments()
    stack = STACKS[args.stack]
    if args.verb == "install":
        PROGRAMS.mkdir(parents=True, exist_ok=True)
        shell(f"export DEBIAN_FRONTEND=noninteractive\n{stack.install}", PROGRAMS)
        return True
    if args.verb == "label":
        return label(stack, args.folder)
    if args.verb == "replay":
        from replay import replay  # it alone needs slsm in this environment

        return replay(stack, args.folder, args.playbook)
    scenes = choose(stack, args.faults)
    if "STACK_ISOLATED" not in os.environ:
        isolate(args)
    with running(stack, PROGRAMS):
        if args.verb == "live":
            return live(stack, scenes, args.lead, args.quiet, args.playbook, args.folder)
        record(stack, scenes, args.folder, args.lead, args.quiet)
    return label(stack, args.folder)


if __name__ == "__main__":
    sys.exit(not main())
