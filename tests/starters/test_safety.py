"""Which commands are destructive, and which values may be put into one, whoever wrote it."""

import os
import subprocess

import pytest

from slsm_memory.patterns import Fix, Pattern
from slsm_memory.starters.situation import Situation, tailored
from slsm_reflect.shell.filling import filled
from slsm_reflect.shell.harm import is_destructive

DESTRUCTIVE = r"""
rm -rf data/
sudo -u app /bin/rm <file>
cd build && (make clean)
find . -name '*.pyc' -delete
find . -type f -exec rm {} +
ls | xargs -n 1 rm
echo "$(rm a)"
echo `rm a`
ssh -p 2222 db1 'cd /srv && rm -r cache'
bash -lc "git reset --hard"
echo 'rm -r data' | sh
docker compose -f dev.yml exec -T db psql -U app -c 'DROP TABLE orders'
kubectl -n shop exec api -- rm /data/lock
echo > .env
: > /var/log/app.log
cp .env.example .env
mv new.db shop.db
sed -i s/a/b/ config.ini
echo x | sudo tee /etc/hosts
ln -sf a b
dd if=/dev/zero of=disk
mkfs.ext4 /dev/sdb1
chown -R app /srv
rsync -a --delete a/ b/
scp app.tar web1:/srv
git -C shop reset --hard origin/main
git reset HEAD~1
git checkout -- .
git checkout app.py
git restore app.py
git clean -fdx
git stash drop
git branch -D topic
git rebase --abort
git push
docker system prune -af
docker volume rm pgdata
docker compose down -v
kubectl delete pod api
kubectl apply -f api.yaml
helm upgrade --install api .
terraform -chdir=prod apply
aws s3 rm s3://shop/a
gcloud sql instances delete shop
gh pr merge 12
curl -X DELETE https://shop.test/orders/1
curl -sd '{}' https://shop.test/orders
psql -c "delete from orders"
psql shop < dump.sql
echo 'TRUNCATE orders' | mysql shop
sqlite3 shop.db 'UPDATE orders SET total = 0'
redis-cli -p 6380 flushall
mongosh --eval 'db.dropDatabase()'
dropdb shop
mysql shop < backup
zcat backup.gz | psql shop
redis-cli set flag off
: > app.log
uv venv --clear
uv cache clean
dbmate down
diesel migration redo
svn revert -R .
vault kv put shop key=1
vercel --prod
python manage.py migrate
uv run python manage.py flush --noinput
alembic upgrade head
flask db downgrade
bundle exec rails db:reset
npx prisma db push
php artisan migrate:fresh
mvn flyway:migrate
npm run db:reset
npm publish
./scripts/reset-db.sh
python -c "import shutil; shutil.rmtree('data')"
python3 -m venv --clear .venv
kill -9 4121
sudo systemctl stop postgresql
sudo apt-get -y purge nginx
pip uninstall -y requests
crontab -r
"""
HARMLESS = r"""
ls -l <file> <other>
grep -rn 'rm -rf' .
echo "git reset --hard"
git status --short
git commit -m 'Drop the old table and rm its files'
git checkout -b fix/delete.old
git switch clean-up
git pull --rebase --autostash
git stash push
git reset
git restore --staged app.py
git push --dry-run
git log -- deploy.sh
npm install rimraf
npm ci
npm test
python3 -m pip install --upgrade django-cleanup
cargo add clean-path
pytest tests/test_delete.py
make -j4 2>&1 > /tmp/build.log
make > /dev/null
echo 'export A=1' >> ~/.profile
cp -n .env.example .env
mv .venv .venv.old
perl -pi.bak -e 's/\r$//' run.sh
docker run --rm -it shop sh
docker compose up -d --wait
docker logs --tail 50 cleanup
kubectl -n shop get deploy
kubectl rollout status deploy/api
terraform plan
aws s3 ls
curl -fsS -o /dev/null https://shop.test/delete
psql -c "SELECT deleted_at FROM orders WHERE state = 'drop'"
redis-cli ping
python manage.py makemigrations
python manage.py migrate --plan
bin/rails db:migrate:status
alembic current
sudo systemctl restart nginx
sudo apt install libssl-dev
ssh db1 df -h
chmod +x deploy.sh
"""


def test_a_command_that_destroys_is_known_however_it_is_wrapped():
    assert [command for command in DESTRUCTIVE.strip().splitlines() if not is_destructive(command)] == []
    assert is_destructive("psql <<END\nDROP TABLE orders;\nEND")
    assert is_destructive("true; " * 5000 + "rm a")
    assert is_destructive("sudo " * 50 + "rm a")


def test_a_command_that_only_looks_adds_or_spells_such_words_is_not():
    assert [command for command in HARMLESS.strip().splitlines() if is_destructive(command)] == []


@pytest.mark.parametrize("origin", ["personal", "repo", "starter"])
def test_the_mark_comes_from_the_command_and_an_authors_mark_stays(origin):
    fixes = (Fix("Clear", "rm -r data"), Fix("Look", "ls"), Fix("Renew", "./renew", destructive=True))
    shown = tailored(Pattern("a", "", "full", fixes=fixes, origin=origin), Situation("full")).fixes
    assert [fix.destructive for fix in shown] == [True, False, True]


@pytest.mark.parametrize(
    "command",
    [
        "echo <x>", "echo `echo <x>`", 'echo "$(echo <x>)"', "ssh host echo <x>", "sudo ssh -p 22 host 'echo <x>'",
        "sh -c 'echo <x>'", "sh -c <x>", "eval echo <x>", "echo echo <x> | sh", "cat <<END\n<x>\nEND", "<x> a",
        "ssh host <x>", "env <x> a", "echo a | xargs <x>", "echo $((<x>))", "echo a # <x>", "echo \\<x>", "awk <x> /dev/null",
    ],
)  # fmt: skip
def test_no_value_becomes_code(command, tmp_path):
    for name, body in {"ssh": '[ $1 = -p ] && shift 2; shift; sh -c "$*"', "sudo": '"$@"', "harm": ": > ran"}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)
    values = [
        "harm",
        "a; harm",
        "a`; harm; `b",
        "$(harm)",
        "a'; harm; '",
        'a"; harm; "',
        "a[$(harm)]",
        'BEGIN{system("harm")}',
    ]
    for value in values:
        script = filled(command, {"x": value})
        subprocess.run(
            ["bash", "-c", script], cwd=tmp_path, env={"PATH": f"{tmp_path}:{os.defpath}"}, capture_output=True
        )
        assert not (tmp_path / "ran").exists(), script


@pytest.mark.parametrize(
    ("command", "taken", "refused"),
    [
        ("ssh mq1 drain <x>", "mail-out", "a b"),
        ("psql -c 'DROP TABLE <x>'", "public.carts", "carts,orders"),
        ("psql -c 'DELETE FROM a WHERE id = <x> AND old'", "7", "id--"),
        ("mysql -e \"SELECT 1 FROM a WHERE name = '<x>'\"", "a-b", "a%"),
        ("rm -r /srv/queues/<x>", "mail", "../.."),
        ("rm -r /srv/queues/<x>", "a/b", "."),
        ("rm -r ./<x>", "a..b", "/"),
        ("cat /srv/.<x>", "env", "./etc"),
        ("curl https://shop.test/a/<x>", "b", "%2e%2e/admin"),
        ("curl -d <x> https://shop.test", "a=1", "@/etc/passwd"),
        ('curl -H "Authorization: Bearer $T" <x>', "localhost", "https://elsewhere.test"),
        ("curl -u app:$PASSWORD https://<x>/health", "127.0.0.1", "elsewhere"),
        ("curl -H \"X-Api-Key: $K\" https://shop.test/orders/<x>", "elsewhere.test", ".."),
        ("psql -h <x> -U app", "localhost", "elsewhere.test"),
        ("docker login <x>", "localhost", "elsewhere.test"),
        ("shopctl sync --token $T --server=<x>", "localhost", "elsewhere"),
    ],
)  # fmt: skip
def test_a_value_stays_in_its_place_or_is_left_out(command, taken, refused):
    assert filled(command, {"x": taken}) == command.replace("<x>", taken)
    assert filled(command, {"x": refused}) == command


def test_a_number_is_an_address_too():
    command = "curl -u app:$PASSWORD http://<host>:<port>/"
    assert filled(command, {"host": "3232235777", "port": "8080"}) == "curl -u app:$PASSWORD http://<host>:8080/"
