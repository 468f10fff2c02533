#!/usr/bin/env bash
# Shows slsm at work on the logs beside this script, with the `slsm` on PATH and in a scratch home.
set -euo pipefail

examples=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
daemon=
trap '[ -z "$daemon" ] || { kill "$daemon"; wait "$daemon"; } || true; rm -rf "$scratch"' EXIT
export SLSM_HOME=$scratch/home
cd "$scratch"
cp -r "$examples"/*.log "$examples"/outage .

bold() { if [ -t 1 ] && [ -z "${NO_COLOR:-}" ]; then printf '\033[1m%s\033[0m\n' "$1"; else echo "$1"; fi; }
step() { echo; bold "== $1"; }

# Prints the command as you would type it, and runs it.
run() {
    local typed=\$ word
    for word; do [[ $word == *[\ *]* ]] && typed+=" '$word'" || typed+=" $word"; done
    bold "$typed"
    "$@"
}

# Prints the id of the first proposal that mentions these words.
proposal() { slsm review list "$@" | awk '/^p-/ && !found { print $1; found = 1 }'; }

eventually() {
    for _ in {1..120}; do "$@" && return || sleep 0.5; done
    echo "Gave up waiting for: $*" >&2
    return 1
}

step "1. A command fails, and gets a fix that is ready to run"
python3 -m venv .venv
echo 'import yaml' >report.py
run slsm run -- .venv/bin/python report.py 2>&1 || true

step "2. An outage shows in four logs, and is one episode with one cause"
run slsm reflect outage
run slsm timeline

step "3. It takes one decision, and the fix is your team's own"
run slsm review list
run slsm review accept "$(proposal too many clients)" --title "PostgreSQL has no free connection" \
    --cause "The export job leaks connections" \
    --fix "Restart the export job" --command "systemctl --user restart shop-export" | sed -n 1,2p

step "4. When it happens again, the daemon sends one alert with that fix"
touch live.log
cat >>"$SLSM_HOME/config.yaml" <<CONFIG
sources: [{path: "$scratch/live.log"}]
alert: {command: [tee, "$scratch/alert.json"]}
CONFIG
bold '$ slsm daemon &'
slsm daemon 2>daemon.err &
daemon=$!
eventually grep -q started daemon.err
for _ in 1 2 3; do
    echo "$(date '+%F %T.%3N %z') [6021] shop@shop FATAL:  sorry, too many clients already" >>live.log
done
eventually test -s alert.json
bold '$ cat alert.json'
cut -c1-300 alert.json | sed 's/$/…/'
run slsm status

step "5. Whoever hits the error next gets the fix, in any client's words"
run slsm context "org.postgresql.util.PSQLException: FATAL: sorry, too many clients already" --limit 1

echo
echo 'The scratch home is now removed. For your own logs, run `slsm reflect PATH` and then `slsm review`.'
