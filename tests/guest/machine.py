"""A Debian guest in qemu, and logins on its serial ports."""

import json
import socket
import subprocess
import time

PATIENCE_SECONDS = 600  # the guest is emulated, and its clock runs on however little CPU it gets
PORTS = {"root": 1, "dev": 2}


def until(condition, what):
    deadline = time.monotonic() + PATIENCE_SECONDS / 2
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(1)
    return result


class Login:
    """A real PAM session, and so a user manager."""

    def __init__(self, path, user):
        self._user, self._heard = user, b""
        self._port = socket.socket(socket.AF_UNIX)
        until(lambda: self._port.connect_ex(str(path)) == 0, "qemu")

    def enter(self, nudge=True):
        self._heard = b""
        self._hear(b"login: ", nudge)
        self._port.sendall(f"{self._user}\n".encode())
        self._hear(b"# " if self._user == "root" else b"$ ")
        self._port.sendall(b"PATH=$HOME/.local/bin:$PATH exec python3 /opt/agent.py\n")
        self._hear(b"agent ready")
        return self

    def leave(self):
        self.send(None)

    def send(self, command):
        self._port.sendall(json.dumps(command).encode() + b"\n")

    def run(self, command):
        self.send(command)
        self._hear(b"result ")
        return subprocess.CompletedProcess(command, *json.loads(self._hear(b"\n")))

    def __call__(self, command):
        done = self.run(command)
        assert done.returncode == 0, done
        return done.stdout.strip()

    def _hear(self, end, nudge=False):
        """qemu drops what it prints while nobody listens, so a prompt may have to be asked for again."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        self._port.settimeout(10)
        while end not in self._heard:
            assert time.monotonic() < deadline, f"The guest never said {end}. It last said {self._heard[-500:]}."
            try:
                data = self._port.recv(65536)
            except TimeoutError:
                self._port.sendall(b"\n" if nudge else b"")
            else:
                assert data, "qemu has ended."
                self._heard += data
        text, _, self._heard = self._heard.partition(end)
        return text


class Machine:
    """What it writes outlasts its reboots, and never reaches the image."""

    def __init__(self, image, scratch):
        kernel = "root=/dev/vda rw console=ttyS0 quiet mitigations=off fsck.mode=skip systemd.show_status=1"
        command = ["qemu-system-x86_64", "-accel", "tcg", "-m", "1024", "-nic", "none", "-device", "virtio-rng-pci"]
        command += ["-display", "none", "-vga", "none", "-monitor", "none", "-serial", f"file:{scratch}/console.log"]
        command += ["-kernel", image / "vmlinuz", "-initrd", image / "initrd", "-append", kernel]
        command += ["-drive", f"file={image}/disk.img,format=raw,if=virtio,snapshot=on"]
        for port in PORTS.values():
            command += ["-serial", f"unix:{scratch}/tty{port},server=on,wait=off"]
        self._qemu = subprocess.Popen(command)
        self.root, self.dev = (Login(scratch / f"tty{port}", user) for user, port in PORTS.items())

    def restart(self, command):
        """Afterwards only root is logged in."""
        self.root.send(f"{command}; sleep 999")
        self.root.enter(nudge=False)

    def close(self):
        self._qemu.kill()
        self._qemu.wait()
