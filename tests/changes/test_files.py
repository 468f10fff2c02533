"""The files that `changes` names."""

import pytest

from changes.scenes import commit, in_log, subjects, write
from slsm_reflect.changes.change import DAY

NO_DATABASE = 'database "shop_prod" does not exist'


@pytest.mark.parametrize(
    ("file", "text", "error", "why"),
    [
        ("pool.ini", "dbname=shop_prod password=Zq8vT3kLm9Xw", NO_DATABASE, "It holds `shop_prod`, which the error names."),
        ("app.env", "CACHE=cache:6380", "dial tcp 10.0.0.4:6380: connect: connection refused", "It holds `6380`, which the error names."),
        ("web/site.conf", "", "unexpected end of file in /etc/web/site.conf:12", "It is named in the error."),
        ("shop/limits.yaml", "", "too many items in the basket", "It holds settings of shop, which logged the error."),
        ("postgresql/15/main/pg_hba.conf", "", "connect ECONNREFUSED 127.0.0.1:5432", "It holds settings of postgresql, which the error is about."),
    ],
)  # fmt: skip
def test_a_file_is_tied_by_a_value_its_name_or_its_service(home, tmp_path, file, text, error, why):
    etc = write(tmp_path / "etc", {file: text, "motd": "shop_production 16380", "copy.log": text, "out": error}, 3700)
    write(etc, {"old.ini": text}, 3 * DAY)
    [suspect] = in_log(home, error, named=[etc]).suspects
    assert (suspect.change.what, suspect.why) == (str(etc / file), why)


def test_a_single_file_can_be_named_and_can_end_a_problem(home, tmp_path):
    write(tmp_path, {"pool.ini": "shop_prod", "other.ini": "shop_prod"}, 1810)
    found = in_log(home, NO_DATABASE, named=[tmp_path / "pool.ini"], ended=1800)
    assert (found.suspects, [each.fix.text for each in found.ended_by]) == ([], [f"Correct {tmp_path}/pool.ini"])


def test_no_file_is_read_because_a_log_or_a_link_names_it(home, tmp_path):
    write(tmp_path, {"elsewhere/pool.ini": "shop_prod", "etc/motd": ""})
    (tmp_path / "etc/link.ini").symlink_to(tmp_path / "elsewhere/pool.ini")
    (tmp_path / "etc/folder").symlink_to(tmp_path / "elsewhere")
    error = f"{tmp_path}/elsewhere/pool.ini: {NO_DATABASE}"
    assert not in_log(home, error, named=[tmp_path / "etc"], began=0).suspects


def test_in_a_repository_times_decide_only_what_git_does_not_track(home, tmp_path):
    shop = commit(tmp_path / "app", {".gitignore": ".env\n", "pool.ini": "shop_prod\n"})
    write(shop, {".env": "DB=shop_prod\n", "pool.ini": "shop_prod\n"}, 3700)
    assert subjects(in_log(home, NO_DATABASE, named=[shop]).suspects) == [str(shop / ".env")]


def test_a_change_of_mode_explains_a_denied_permission(home, tmp_path):
    etc = write(tmp_path / "etc", {"tls/key.pem": ""}, 3 * DAY)
    (etc / "tls/key.pem").chmod(0o600)
    assert in_log(home, f"open {etc}/tls/key.pem: permission denied", named=[etc], began=0).suspects
    assert not in_log(home, f"no key in {etc}/tls/key.pem", named=[etc], began=0).suspects
