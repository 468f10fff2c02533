# What the recipes share. $REMOTE, $BRANCH, $VENV, $SRC and $ODD differ between the settings.
# $PORT and $PORT2 are free, and every server listens on loopback.

export GIT_CONFIG_NOSYSTEM=1 GIT_CEILING_DIRECTORIES="${HOME%/*}" GIT_TERMINAL_PROMPT=0
export PIP_REQUIRE_VIRTUALENV=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PYTHONDONTWRITEBYTECODE=1 UV_PYTHON_DOWNLOADS=never
export npm_config_audit=false npm_config_fund=false npm_config_update_notifier=false
export GOPROXY=off GOTOOLCHAIN=local CARGO_NET_OFFLINE=true CHECKPOINT_DISABLE=1
printf '[user]\nname = Dev\nemail = dev@example.com\n[init]\ndefaultBranch = %s\n' $BRANCH > ~/.gitconfig

clean_up() { :; }
put() { mkdir -p "$(dirname "$1")"; printf '%b\n' "$2" > "$1"; }
script() { put "$@"; chmod +x "$1"; }
soon() { for _ in $(seq 300); do "$@" >/dev/null 2>&1 && return; sleep 0.1; done; false; }
listening() { soon bash -c ": </dev/tcp/127.0.0.1/$1"; }
only() { mkdir ~/only; for tool in bash "$@"; do ln -s "$(command -v "$tool")" ~/only; done; PATH=~/only; }

commit() { put "$1" "$2"; git add "$1"; git commit -qm "$1 $2"; }
repo() { git init -q; commit notes.txt one; commit a.txt one; }
cloned() { repo; git clone -q --bare . ~/origin; git remote add $REMOTE ~/origin; git push -qu $REMOTE $BRANCH; put notes.txt "one${ODD:+ more}"; }
teammate() { (git clone -q ~/origin ~/mate 2>/dev/null || :; cd ~/mate; "$@"; git push -q); }
clashing() { repo; git switch -qc topic; commit a.txt theirs; git switch -q $BRANCH; commit a.txt ours; }

venv() {
    ${PYTHON:-python3} -m venv --without-pip $VENV
    . $VENV/bin/activate
    ln -s "$PIP_PACKAGE" $VENV/lib/python*/site-packages/
    [ $# = 0 ] || uv pip install -q "$@"
}
newer_python() { PYTHON=$(ls -d ${ODD:+-r} "$PYENV_ROOT"/versions/3.1[2-9].*/bin/python3 | head -1); }
pyproject() { put pyproject.toml "[project]\nname = 'shop'\nversion = '1'\nrequires-python = '>=3.11'\n$1"; }
package() { put "${2:-.}/package.json" "{\"name\": \"${2:-shop}\", \"version\": \"1.0.0\"${1:+, $1}}"; }
gomod() { put go.mod 'module shop\ngo 1.18'; put main.go "package main\n${1:-func main() {\}}"; }
crate() { put "${2:-.}/Cargo.toml" "[package]\nname = '${2:-shop}'\nversion = '0.1.0'\nedition = '2021'\n$1"; put "${2:-.}/src/main.rs" 'fn main() {}'; }

# certificate NAME HOST [OPTION...] is self-signed, unless the options name a CA.
certificate() {
    openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout "$1.key" -out "$1.pem" \
        -subj "/CN=$1" -addext "subjectAltName=DNS:$2" "${@:3}"
}
https() { openssl s_server -quiet -www -accept "127.0.0.1:$PORT" -cert "$1.pem" -key "$1.key" "${@:2}" & listening "$PORT"; }
http() { python3 -m http.server -b 127.0.0.1 "${1:-$PORT}" & listening "${1:-$PORT}"; }
redis() { redis-server --bind 127.0.0.1 --port "$PORT" --save '' "$@" & listening "$PORT"; }

nginx_site() {
    local folders
    folders=$(printf '%s_temp_path tmp; ' client_body proxy fastcgi uwsgi scgi)
    put nginx.conf "user $(id -un) $(id -gn); daemon off; master_process off; pid nginx.pid; events {}\nhttp { access_log off; $folders\nserver { listen 127.0.0.1:$PORT;\n$1\n} }"
    script ~/../bin/nginx "#!/bin/sh\nexec $(PATH=${PATH#*:} command -v nginx) -p '$PWD' -e stderr -c nginx.conf \"\$@\""
    hash -r
}
proxy() { nginx_site "$1"; nginx & listening "$PORT"; }

postgres_files() {
    PATH=$(pg_config --bindir):$PATH
    export PGHOST=127.0.0.1 PGPORT=$PORT PGUSER=postgres PGDATABASE=postgres
    initdb --no-sync -U postgres -A trust ~/data
}
postgres_start() { postgres -D ~/data -h 127.0.0.1 -k ~ -F "$@" & soon pg_isready; }
database() { postgres_files; postgres_start; psql -v ON_ERROR_STOP=1 -c "${1:-SELECT}"; }
