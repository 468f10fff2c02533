# Settings for slsm. Every key is optional, and `slsm doctor` checks this file.
# After an edit, tell the service: slsm service reload

# What the daemon and a bare `slsm reflect` read. `slsm watch add` and `slsm watch remove` edit this list.
sources:
#  - path: ~/apps/**/*.log                  # a file, a folder or a glob
#    timezone: Europe/Berlin                # of times that name none, if slsm does not work it out
#    encoding: shift_jis                    # if it is not UTF-8, UTF-16 or Windows-1252
#  - journal: {user: true}                  # also: system, units, directory
#  - sls: ~/.sls/sls.db
#  - agents: true                           # failed commands in coding agents' transcripts

# Repositories, folders and files whose changes may explain an error. slsm keeps no copy of them.
#changes:
#  - ~/apps/shop
#  - /etc/nginx

# How often an error must occur before it is proposed. While this is not set, one that ends a program is enough.
#min_count: 3

# How many days counts and one-off errors are kept. Decisions are kept for ever.
#keep_days: 90

# A command to run when there are new proposals. No shell is involved.
# {count}, {id} and {title} are filled in, and the details arrive as JSON on stdin.
#notify:
#  command: [notify-send, 'slsm: {count} to review', '{title}']
#  min_interval_seconds: 300

# Whom to tell when an outage starts and when it is over. `slsm mute` keeps them quiet during planned work.
# The command gets JSON on stdin. The URLs are Apprise's: Slack, ntfy, mail and many more.
#alert:
#  command: [my-pager]
#  urls: [ntfy://example.com/ops]
#  per_hour: 30

# The four lists below hold regexes in RE2 syntax. Single quotes keep their backslashes as they are.

# Errors to leave out.
#ignore:
#  - 'favicon\.ico'

# Secrets beyond the usual ones. The first group, or else the whole match, is redacted.
#secrets:
#  - 'licence=(\S+)'

# Parts that vary within one error, and the name of their placeholder.
#masks:
#  - {name: tenant, pattern: 'tenant-[a-z]+'}

# Line layouts that slsm does not know. The groups are message, and optionally level and time.
#formats:
#  - '(?P<time>\S+) ~ (?P<level>\w+) ~ (?P<message>.*)'

# Where `slsm memory` keeps its incidents, from the root of each repository.
#incident_log: .ldev/memory/incidents.jsonl
