#!/usr/bin/env bash
# Builds, in the given folder, a Debian disk image with this checkout's slsm. It needs root, for chroot.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/../.." && pwd)
python=$checkout/.venv/bin/python
for tool in qemu-system-x86_64 mmdebstrap mkfs.ext4; do
    command -v $tool >/dev/null || { echo "$tool is missing. Install qemu-system-x86, mmdebstrap and e2fsprogs." >&2; exit 1; }
done
[ "$(id -u)" = 0 ] || { echo "Building the guest needs root." >&2; exit 1; }
mkdir -p "$1"
cd "$1"

# This part is slow and does not depend on slsm, so it is kept.
if [ ! -d debian ]; then
    rm -rf debian.partial
    packages=systemd,systemd-sysv,udev,dbus,dbus-user-session,libpam-systemd,python3,python3-venv,logrotate,procps
    mmdebstrap --mode=root --variant=apt --skip=chroot/mount --include=$packages,linux-image-cloud-amd64 bookworm debian.partial
    mv debian.partial debian
fi

rm -rf root slsm wheels/slsm-*.whl # pip would take the last build for this one, and miss a new dependency
cp -a debian root
(cd "$checkout" && "$python" -m hatchling build --target wheel --directory "$OLDPWD/slsm")
"$python" -m pip download --quiet --disable-pip-version-check --python-version 3.11 --only-binary :all: --dest wheels slsm/*.whl
cp -a wheels root/wheels
cp "$checkout/tests/guest/agent.py" root/opt/agent.py

echo guest > root/etc/hostname
echo 0123456789abcdef0123456789abcdef > root/etc/machine-id
echo '/dev/vda / ext4 defaults 0 0' > root/etc/fstab
mkdir -p root/var/log/journal # so that the journal outlasts a reboot, and each user has one
# A login on each of two serial ports. systemd's own getty waits for udev, which is slow under emulation.
cat > root/etc/systemd/system/port@.service <<'UNIT'
[Unit]
After=systemd-user-sessions.service systemd-logind.service
[Service]
ExecStart=/sbin/agetty --noclear --noissue 115200 %I dumb
Restart=always
[Install]
WantedBy=multi-user.target
UNIT
chroot root sh -e <<'GUEST'
python3 -m venv /opt/slsm
/opt/slsm/bin/pip install --quiet --no-index --find-links /wheels slsm
rm -r /wheels
useradd --create-home --shell /bin/sh dev
passwd --quiet --delete dev
passwd --quiet --delete root
mkdir -p /home/dev/.local/bin
ln -s /opt/slsm/bin/slsm /home/dev/.local/bin/slsm
chown -R dev: /home/dev
systemctl --quiet enable port@ttyS1 port@ttyS2
GUEST

cp root/boot/vmlinuz-* vmlinuz
cp root/boot/initrd.img-* initrd
rm -f disk.img
mkfs.ext4 -q -d root disk.img 2G
rm -rf root
