"""Runs in the guest, in a login on a serial port: a line of JSON brings a command, and another takes its result back."""

import json
import subprocess
import sys
import tty

tty.setraw(0)
print("\nagent ready", flush=True)
while (command := json.loads(sys.stdin.readline())) is not None:
    done = subprocess.run(command, shell=True, stdin=subprocess.DEVNULL, capture_output=True, errors="replace")
    print("result", json.dumps([done.returncode, done.stdout, done.stderr]), flush=True)
