# apt and dpkg.

- id: starter-apt-lock
  title: apt is locked by another process
  category: apt
  severity: low
  pattern:
    - 'Could not get lock /var/(lib|cache)/(dpkg|apt)|dpkg frontend lock.{0,60}another process'
  symptoms:
    - 'E: Could not get lock /var/lib/dpkg/lock-frontend. It is held by process 1423 (unattended-upgr)'
    - 'E: Unable to acquire the dpkg frontend lock (/var/lib/dpkg/lock-frontend), is another process using it?'
  near_misses:
    - 'E: Unable to acquire the dpkg frontend lock (/var/lib/dpkg/lock-frontend), are you root?'
  keywords: [dpkg lock held, another apt is running]
  values:
    - '^\$ .*apt(?:-get)? (?:-\S+ )*install (?:-\S+ )*(?P<package>[a-z][\w.+-]*)$'
  root_causes:
    - Another apt is running, often unattended-upgrades after a boot
  fixes:
    - step: See what holds it; do not remove the lock file
      command: pgrep -a 'apt|dpkg|unattended'
    - step: Wait for it
      command: sudo apt-get -o DPkg::Lock::Timeout=300 install <package>

- id: starter-apt-not-root
  title: apt needs root
  category: apt
  severity: low
  pattern:
    - 'Could not open lock file /var/lib/(dpkg|apt)|lock\S*\), are you root|requested operation requires superuser privilege'
  symptoms:
    - 'E: Could not open lock file /var/lib/dpkg/lock-frontend - open (13: Permission denied)'
    - 'E: Unable to acquire the dpkg frontend lock (/var/lib/dpkg/lock-frontend), are you root?'
  near_misses:
    - 'E: Could not get lock /var/lib/dpkg/lock-frontend. It is held by process 1423'
  keywords: [apt permission denied, apt without sudo]
  root_causes:
    - The command runs as an ordinary user
  fixes:
    - step: Run it with sudo; in a Dockerfile, install before the USER line

- id: starter-apt-no-package
  title: apt cannot find the package
  category: apt
  severity: low
  pattern:
    - '(^|E: |Error: )(?-i:Unable to locate package [a-z]\S*)(\s*$|\n)|has no installation candidate|E: Version ''[^'']+'' for ''[^'']+'' was not found'
    - 'maybe run apt(-get)? update or try with --fix-missing'
  symptoms:
    - 'E: Unable to locate package libpq-dev'
    - "E: Package 'python' has no installation candidate"
    - 'E: Unable to fetch some archives, maybe run apt-get update or try with --fix-missing?'
  near_misses:
    - Unable to locate credentials
    - Unable to locate package 1Z999 in the warehouse
  keywords: [apt package not found, apt lists out of date]
  values:
    - 'locate package (?P<name>\S+)|(?:Package|for) ''(?P<name_>[^'']+)'' (?:has|was)'
  root_causes:
    - The package lists are empty or old, as in a fresh image, or this release has another name for it
  fixes:
    - step: Update the lists and search; in a Dockerfile, update and install in one RUN
      command: sudo apt-get update && apt-cache search <name>

- id: starter-apt-key
  title: An apt repository's key is missing or expired
  category: apt
  severity: medium
  pattern:
    - 'NO_PUBKEY|EXPKEYSIG|The following signatures (couldn''t be verified|were invalid)|The repository ''[^'']+'' is not signed'
  symptoms:
    - "W: GPG error: https://apt.example.com stable InRelease: The following signatures couldn't be verified because the public key is not available: NO_PUBKEY 7EA0A9C3F273FCD8"
    - "E: The repository 'https://apt.example.com stable InRelease' is not signed."
  near_misses:
    - 'error: gpg failed to sign the data'
  keywords: [apt gpg error, repository signing key]
  values:
    - '(?:GPG error: |repository '')https?://(?P<host>[\w.-]+)'
  root_causes:
    - The publisher changed its key, or the key was never installed
  fixes:
    - step: Find the source and its signed-by path
      command: grep -r <host> /etc/apt/sources.list /etc/apt/sources.list.d
    - step: Put the publisher's current key at that path, after checking its fingerprint

- id: starter-apt-broken
  title: Packages are half installed or conflict
  category: apt
  severity: medium
  several: true
  pattern:
    - 'dpkg was interrupted|you have held broken packages|packages have unmet dependencies|apt --fix-broken install|Sub-process /usr/bin/dpkg returned an error'
  symptoms:
    - "E: dpkg was interrupted, you must manually run 'sudo dpkg --configure -a' to correct the problem."
    - 'E: Unable to correct problems, you have held broken packages.'
    - 'E: Sub-process /usr/bin/dpkg returned an error code (1)'
  near_misses:
    - 'E: Unable to locate package libpq-dev'
  keywords: [apt unmet dependencies, dpkg broken install]
  values:
    - '(?P<interrupted>dpkg was interrupted)'
  root_causes:
    - An install was cut short, a package's script failed, or sources of different releases are mixed
  fixes:
    - step: See what is unfinished or held
      when: '!interrupted'
      command: dpkg --audit; apt-mark showhold
    - step: Finish the install
      command: sudo dpkg --configure -a
    - step: Let apt repair it, after reading what it would remove
      command: sudo apt --fix-broken install
      destructive: true
