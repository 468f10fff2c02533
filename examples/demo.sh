#!/usr/bin/env bash
# Runs the whole loop on the logs beside this script, with the `slsm` on PATH and in a scratch home.
set -euo pipefail

examples=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
daemon=
trap '[ -z "$daemon" ] || { kill "$daemon"; wait "$daemon"; } || true; rm -rf "$scratch"' EXIT
export SLSM_HOME=$scratch/home
cd "$scratch"
cp "$examples"/*.log .

bold() { if [ -t 1 ] && [ -z "${NO_COLOR:-}" ]; then printf '\033[1m%s\033[0m\n' "$1"; else echo "$1"; fi; }
step() { echo; bold "== $1"; }

# Prints the command as you would type it, and runs it.
run() {
    local typed=\$ word
    for word; do [[ $word == *[\ *]* ]] && typed+=" '$word'" || typed+=" $word"; done
    bold "$typed"
    "$@"
}

# Waits for a proposal that mentions these words, and prints its id.
proposal() {
    for _ in {1..60}; do
        slsm review list "$@" | awk '/^p-/ && !found { print $1; found = 1 } END { exit !found }' && return
        sleep 0.5
    done
    echo "No proposal mentions: $*" >&2
    return 1
}

step "1. Find the errors that recur in three logs"
run slsm reflect api.log worker.log nginx-error.log

step "2. Accept a proposal, with its cause and fix"
postgres=$(proposal ECONNREFUSED 5432)
run slsm review accept "$postgres" --title "PostgreSQL connection refused" \
    --cause "PgBouncer does not come back after a reboot" \
    --fix "Start PgBouncer" --command "sudo systemctl enable --now pgbouncer"

step "3. Reject one that is only noise"
scanner=$(proposal wp-login)
run slsm review reject "$scanner" --reason "A scanner probing for PHP pages"

step "4. Whoever hits the error next gets the fix, also for a host that no log has named"
run slsm context "Error: connect ECONNREFUSED 127.0.0.1:5432"

step "5. The daemon proposes new errors as they are logged"
touch live.log
run slsm watch add live.log | sed -n 1,2p
bold '$ slsm daemon &'
slsm daemon 2>daemon.err &
daemon=$!
for order in 5120 5127 5133; do
    echo "$(date '+%F %T') ERROR label printer rejected order $order: tray is empty" | tee -a live.log
done
printer=$(proposal label printer)
run slsm review list

step "6. The same loop, for an error that only your team knows"
run slsm review accept "$printer" --fix "Refill the label tray at the packing desk" | sed -n 1,2p
run slsm context "label printer rejected order 6001: tray is empty"

echo
echo 'The scratch home is now removed. For your own logs, run `slsm reflect PATH` and then `slsm review`.'
