"""Whether a command deletes, overwrites, resets, drops, migrates, stops something or writes to a remote.

It is judged by its words alone, whoever wrote it. What an installer or a formatter replaces can be had again, and
does not count.
"""

import re
from itertools import pairwise

from slsm_reflect.compiling import built_in, lazy
from slsm_reflect.shell.calls import SHELLS, Call, calls_in
from slsm_reflect.shell.parsing import PLACEHOLDER

DATABASE_CLIENTS = frozenset({
    "psql", "mysql", "mariadb", "sqlite3", "duckdb", "sqlcmd", "sqlplus", "cqlsh", "clickhouse-client", "mongo",
    "mongosh", "redis-cli", "valkey-cli",
})  # fmt: skip

_ALWAYS = """
    rm rmdir unlink shred srm rimraf del-cli truncate dd wipefs mkswap fdisk sfdisk parted blkdiscard lvremove vgremove
    kill pkill killall reboot shutdown poweroff halt userdel groupdel deluser delgroup dropdb dropuser pg_restore
    pg_resetwal mongorestore mongoimport mysqlimport ansible-playbook sendmail
"""
# Their arguments are text, names or things to install, whatever they spell.
_HARMLESS = """
    echo printf cat head tail less grep egrep rg ls cd test [ which type man file stat namei wc diff jq export unset
    mkdir touch journalctl pgrep ps lsof ping dig getent sleep apt-cache apt-file pytest jest vitest mocha rspec gcc cc
    sudo doas env xargs time timeout nice nohup ssh eval watch npx createdb createuser pg_dump mysqldump
"""
_INTERPRETERS = ("python", "node", "ruby", "php", "tsx", "ts-node", "deno", "source", ".", *SHELLS)
_FLAG = r"(?:^|\ )"
_UNINSTALLS = r"^(?:-\S+\ )*(?:\w*remove|purge|erase|uninstall|del|rm|clean\w*|autoclean|(?:dist|full)-upgrade)\b"
_SENDS = rf"""{_FLAG} (?: -[a-zA-Z]*X\ ?|--request[ =]|--method[ =]) (?i:POST|PUT|PATCH|DELETE)"""
# For these programs only the forms here do harm. Each is searched in the arguments, with a subcommand first.
_FORMS = {
    "git": r"""^(?: push | clean | rm | prune | filter-\w+ | update-ref | send-email | reset\ .*--(?:hard|merge|keep)
        | reset\ .*(?:[~^]|\w/\w|\b[0-9a-f]{7}) | restore(?!\ --staged\ (?!.*(?:-W|--worktree)))
        | checkout\ (?!-b)(?:.*\ )?(?:--|\.|-f|-B|--force|--ours|--theirs|\S+\.[a-z]+)
        | switch\ (?:.*\ )?(?:-f|-C|--force\S*|--discard-changes) | stash\ (?:drop|clear) | reflog\ (?:expire|delete)
        | (?:branch|tag)\ (?:.*\ )?(?:-[a-z]*[dDfM]|--delete|--force) | (?:remote|worktree)\ (?:remove|rm)
        | (?:fetch|pull|submodule)\ (?:.*\ )?(?:-f|--force) | submodule\ deinit | lfs\ (?:migrate|prune|push)
        | gc\ .*--prune\S* | commit\ .*--amend | \S+\ --abort ) (?:\ |$) | ^reset\ .*[~^/]""",
    "docker podman": r"""^(?:(?:container|image|volume|network|system|builder|buildx|stack|service|secret)\ )?
        (?: rm | rmi | remove | prune | kill | stop | push | reset | deploy )\b | \ --push\b""",
    "docker-compose": r"^(?:down|rm|kill|stop|push)\b | --force-recreate | --renew-anon-volumes | --remove-orphans",
    "kubectl oc": r"""^(?: delete | apply | create | replace | patch | edit | set | scale | drain | cordon | taint | cp
        | label | annotate | rollout\ (?:undo|restart) | config\ (?:delete|unset) )\b""",
    "helm": r"^(?:install|upgrade|uninstall|delete|rollback|push)\b",
    "terraform tofu terragrunt pulumi": r"""^(?:-\S+\ )*(?:run-all\ )? (?: apply | up | destroy | import | taint
        | force-unlock | (?:state|workspace|stack)\ (?:rm|mv|push|delete)
        | init\ .*-(?:migrate-state|force-copy) )\b""",
    "aws gcloud az gsutil gh glab doctl": r"""^(?:\S+\ ){0,5}? (?: delete | remove | rm | rb | mv | cp | r?sync | put
        | create | update | modify | terminate | stop | reboot | reset | deploy | merge | close | edit | upload | purge
        | send | publish | (?:secret|variable)\ set | set-\S+ | restore | deregister | revoke )\b
        | -X\ ?(?:POST|PUT|PATCH|DELETE) | --method[ =](?:POST|PUT|PATCH|DELETE) | ^api\ .*\ -[fF]\ """,
    "curl": rf"""{_SENDS} | {_FLAG} (?: -[sSfLkiv]*[dFT] | --data | --form | --json | --upload-file
        | (?:-[sSfLkiv]*o|--output)\ (?!/dev/|/tmp/|-) )""",
    "wget": rf"{_SENDS} | --post-(?:data|file) | {_FLAG}-O\ (?!/dev/|/tmp/|-)",
    "http https xh": rf"{_FLAG}(?:POST|PUT|PATCH|DELETE)\  | \ \w+:?=(?!=)",
    "rsync scp rclone": r"--(?:delete|remove-source) | ^(?:sync|move|purge|delete)\b | ^[^-].*\ | \ [^-]\S*\ ",
    "find": rf"{_FLAG}-delete\b",
    "sed perl yq": rf"{_FLAG}(?:-[a-zA-Z0]*i|--in-?place)(?:\ |$)",  # with a suffix, it keeps a copy
    "tee": r"^(?!.*(?:-a|--append)\b)(?:-\S+\ )*(?!/tmp/|/dev/|\S+\.(?:log|out)\b)[^-]",
    "ln unzip": rf"{_FLAG}(?:-[a-z]*[fo]|--force)",
    "tar": r"--(?:overwrite|remove-files|delete)",
    "chmod chown chgrp": rf"{_FLAG}(?:-[a-z]*R|--recursive)",
    "systemctl service launchctl supervisorctl pm2 pg_ctl nginx": r"\b(?:stop|kill|disable|mask|delete|quit|reboot)\b",
    "fuser": rf"{_FLAG}-\w*k",
    "crontab": rf"{_FLAG}-r | ^[^-] | ^-$",
    "iptables ip6tables nft ufw ip": rf"{_FLAG}(?:-[FXD]|--flush|flush|delete|del|reset|disable)\b",
    "ssh-keygen": rf"{_FLAG}-R\b",
    "journalctl": r"--vacuum",
    "apt apt-get dnf yum zypper apk snap pip pip3 pipx conda mamba gem brew": rf"""{_UNINSTALLS}
        | ^(?:cache\ (?:purge|remove)|env\ remove|push|yank|services\ stop)\b""",
    "pacman dpkg rpm": r"^(?:-R|-Sc|-[rPe]\b|--(?:remove|purge|erase))",
    "dotnet nuget": r"^(?:ef\ database|clean|remove|(?:nuget\ )?(?:push|delete))\b",
    "venv virtualenv": r"--clear",
    "uv": r"^venv\ .*--clear",
    "goose dbmate dbmigrate sql-migrate diesel sqlx": r"\b(?:up|down|redo|revert)\b",
    "svn hg": r"^(?:revert|commit|ci|push|purge|strip|rm|remove|delete)\b | ^up\w*\ .*(?:-C|--clean)",
    "vault consul etcdctl": r"\b(?:put|write|patch|revoke)\b",
    "vercel netlify": r"--prod\b",
    "rake rails": r"\bdb:(?:setup|schema:load|structure:load|prepare)",
    "alembic flask": r"\b(?:upgrade|downgrade|stamp)\b",
}
_RULES = {program: form for programs, form in _FORMS.items() for program in programs.split()}
_HARMFUL_OPTIONS = ("--reset", "--delete", "--drop", "--purge", "--prune", "--wipe", "--destroy", "--overwrite")
_ALSO_BY_NAME = "rake rails flask uv goose dbmate dbmigrate sql-migrate diesel sqlx vault consul etcdctl vercel netlify"
_TRIAL_RUN = lazy(r"(?:^|\ ) --(?:dry-?run|plan|check|pretend|help) (?!=(?:none|false))\b")
_ASKS_OR_ADDS = "install i add require get view info show why ls list search help test status update"
# The names that people give to scripts, tasks and subcommands which do harm.
_HARMFUL_WORDS = """
    rm del delete remove uninstall destroy drop dropdb reset resetdb wipe nuke purge clean cleanup distclean realclean
    clobber clear prune flush flushdb flushall truncate erase teardown kill stop overwrite restore rollback migrate seed
    loaddata deploy publish unpublish push upload mkfs
"""
_HARMFUL_PAIRS = ("migration run", "migration revert", "db update", "db upgrade", "database update")
_ONLY_ASKS = ("status", "config", "version")  # after such a word, as in db:migrate:status
_STATEMENT = lazy(
    r"""(?<![\w'-]) (?: drop(?:Database|Index\w*)? | truncate | delete(?:One|Many)? | alter | revoke | insert\ into
        | update\ \S+\ set | update(?:One|Many) | replace\ into | remove | flush(?:all|db) | del | unlink | shutdown
        | kill | pg_terminate_backend | pg_drop_\w+ | config\ set | [lx]trim | \.restore | \\password ) \b""",
    re.IGNORECASE,
)
_RUNS_A_FILE = lazy(r"(?:^|\ ) (?:-f|--file) [ =] | \.(?:sql|dump)\b")
_ONLY_READS = lazy(r"(?: \b(?:select|show|explain|describe|info|ping|get)\b | \\[dl] )", re.IGNORECASE)
_REDIS_WRITE = lazy(r"(?:^|\ ) (?: [mh]?set | hdel | [lsz]rem | [lrs]pop | expire | rename )\ ", re.IGNORECASE)
_CODE_THAT_DELETES = lazy(
    r"\b(?: rmtree | rm_rf | rm(?:dir)?Sync | unlink\w* | remove | delete\w* | drop\w* | destroy\w* )\b"
)


def is_destructive(command: str) -> bool:
    return any(map(_does_harm, calls_in(PLACEHOLDER.sub(r"\1", command))))


def _does_harm(call: Call) -> bool:
    program, line = call.program, call.line
    if call.outputs or not program or program in _ALWAYS.split():
        return True
    if program in ("mv", "cp"):
        return _overwrites(call)
    if "--" in line and _TRIAL_RUN.search(line):
        return False
    if program in DATABASE_CLIENTS:
        return _changes_data(call)
    if program in _RULES:
        if built_in(_RULES[program], re.VERBOSE).search(line):
            return True
        if program not in _ALSO_BY_NAME.split():
            return False
    return program not in _HARMLESS.split() and _is_named_for_harm(call)


def _changes_data(client: Call) -> bool:
    """What it is fed from a file or another program cannot be seen, and may be anything."""
    text = f"{client.line} {client.piped_from}"
    if client.piped_from and not _ONLY_READS.search(client.piped_from):
        return True
    is_redis = client.program in ("redis-cli", "valkey-cli")
    return bool(_STATEMENT.search(text) or _RUNS_A_FILE.search(text) or (is_redis and _REDIS_WRITE.search(text)))


def _overwrites(call: Call) -> bool:
    """Unless it is told not to, or sets a file aside under its own name with a suffix."""
    options = [word for word in call.arguments if word.startswith("-")]
    paths = [word.rstrip("/") for word in call.arguments if word not in options]
    sets_aside = len(paths) == 2 and paths[1].startswith((f"{paths[0]}.", f"{paths[0]}-"))
    return not sets_aside and not any(re.fullmatch(r"-[a-z]*[nib][a-z]*|--no-clobber|--backup.*", o) for o in options)


def _is_named_for_harm(call: Call) -> bool:
    if call.program.startswith(_INTERPRETERS) and {"-c", "-e", "-r"} & set(call.arguments[:1]):
        return call.program not in SHELLS and bool(_CODE_THAT_DELETES.search(call.line))
    if call.line.partition(" ")[0] in _ASKS_OR_ADDS.split() and not call.program.startswith(("make", "mvn", "gradle")):
        return call.program in ("liquibase", "flyway") and call.line.startswith("update")
    words = [word.rpartition("/")[2] for word in call.arguments if " " not in word and "=" not in word]
    words = [word for word in words if word[:1] != "-" or word.startswith(_HARMFUL_OPTIONS)]
    words = re.findall("[a-z]+", " ".join([call.program, *words]).lower())
    harmful = _HARMFUL_WORDS.split()
    pairs = pairwise([*words, ""])
    return any(
        (word in harmful and after not in _ONLY_ASKS) or f"{word} {after}" in _HARMFUL_PAIRS for word, after in pairs
    )
