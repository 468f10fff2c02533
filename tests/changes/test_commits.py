"""Commits, checkouts and uncommitted edits, in real repositories."""

import shutil
import time

import pytest

from changes.scenes import BROKEN, CART, WORKING, commit, git, in_log, of_command, subjects, traceback, write
from slsm_daemon.changes.passes import remember_pass
from slsm_memory.repo import grant
from slsm_reflect.changes.change import DAY
from slsm_reflect.changes.outline import defined_by

IN_CONTAINER = traceback(("/app/cart.py", 2, "total"))


@pytest.fixture
def shop(tmp_path):
    return commit(tmp_path / "shop", {"cart.py": WORKING})


@pytest.fixture
def broken(shop):
    return commit(shop, {"cart.py": BROKEN}, 4000, "Insist on a sku")


def test_the_commit_that_changed_the_failing_function_is_the_only_suspect(home, broken):
    commit(broken, {"cart.py": CART("row['sku']", "sum(rows)")}, 3900, "Count otherwise")
    commit(broken, {"README.md": "Each row has a 'sku'.", "mail.py": "def total():\n    return 'sku'\n"}, 3800, "Mail")
    commented = CART("row['sku']", "sum(rows)").replace("(row):\n", '(row):\n    """Adds\n    up."""\n    # sku\n')
    commit(broken, {"cart.py": commented}, 3700, "Explain")
    [suspect] = in_log(home, traceback((broken / "cart.py", 5, "total")), named=[broken]).suspects
    assert suspect.change.what == f"{git(broken, 'rev-parse', '--short=7', 'HEAD~3')} Insist on a sku"
    assert suspect.why == "It changed `total` in cart.py, which is where the error is raised."


def test_of_two_commits_to_one_function_that_which_wrote_the_failing_line_is_first(home, broken):
    commit(broken, {"cart.py": BROKEN.replace("total(row)", "total(row, tax=0)")}, 3900, "Take a tax")
    assert subjects(in_log(home, IN_CONTAINER, named=[broken]).suspects) == ["Insist on a sku", "Take a tax"]


@pytest.mark.parametrize("ago", [5 * DAY, 1800])
def test_a_commit_from_long_before_or_from_after_is_none(home, shop, ago):
    commit(shop, {"cart.py": BROKEN}, ago, "Insist on a sku")
    assert not in_log(home, IN_CONTAINER, named=[shop]).suspects


def test_an_outage_is_not_blamed_on_the_function_that_met_it(home, broken):
    refused = traceback(("/app/cart.py", 2, "total"), error="ConnectionRefusedError: [Errno 111] Connection refused")
    assert not in_log(home, refused, named=[broken]).suspects


def test_only_the_current_trusted_and_named_repositories_are_read(home, broken):
    error = traceback((broken / "cart.py", 2, "total"))
    assert not in_log(home, error).suspects
    assert in_log(home, error, folder=broken).suspects
    grant(home, broken)
    assert in_log(home, error).suspects


@pytest.mark.parametrize(
    ("file", "path", "expected"),
    [
        ("cart.py", "/srv/releases/20260304/cart.py", True),
        ("services/api/cart.py", "/app/cart.py", True),
        ("src/shop/cart.py", "/usr/local/lib/python3.11/site-packages/shop/cart.py", True),
        ("src/shop/cart.py", "/usr/local/lib/python3.11/site-packages/oscar/cart.py", False),
        ("cart.py", "/app/minicart.py", False),
    ],
)
def test_a_frame_is_matched_by_the_end_of_its_path(home, tmp_path, file, path, expected):
    shop = commit(commit(tmp_path / "shop", {file: WORKING}), {file: BROKEN}, 4000)
    assert bool(in_log(home, traceback((path, 2, "total")), named=[shop]).suspects) == expected


def test_a_namesake_in_another_folder_is_not_the_failing_file(home, tmp_path):
    shop = commit(tmp_path / "shop", {"web/cart.py": BROKEN, "admin/cart.py": WORKING})
    commit(shop, {"admin/cart.py": BROKEN}, 4000)
    assert not in_log(home, traceback(("/app/web/cart.py", 2, "total")), named=[shop]).suspects


JAVA = "class Cart {{\n    int total(Row row) {{\n        return {};\n    }}\n\n    int count() {{\n        return {};\n    }}\n}}\n"
SCRIPT = "class Cart {{\n  async total(row) {{\n    return {};\n  }}\n\n  count = () => {{\n    return {};\n  }}\n}}\n"
GO = "package main\nfunc (c *Cart) Total(row Row) int {{\n\treturn {}\n}}\n\nfunc Count() int {{\n\treturn {}\n}}\n"
RUBY = "class Cart\n  def total(row)\n    {}\n  end\n\n  def count\n    {}\n  end\nend\n"


@pytest.mark.parametrize(
    ("file", "code", "error"),
    [
        (
            "src/main/java/com/shop/Cart.java",
            JAVA,
            "java.lang.NullPointerException\n\tat com.shop.Cart.total(Cart.java:3)",
        ),
        ("src/cart.js", SCRIPT, "TypeError: no\n    at Cart.total (file:///app/src/cart.js:3:9)"),
        ("cart.go", GO, "panic: boom\n\ngoroutine 1 [running]:\nmain.(*Cart).Total(0x1)\n\t/build/cart.go:3 +0x1d"),
        ("lib/cart.rb", RUBY, "/app/lib/cart.rb:3:in `total': undefined method `x' for nil (NoMethodError)"),
    ],
)
def test_the_failing_function_is_found_in_other_languages(home, tmp_path, file, code, error):
    shop = commit(tmp_path / "shop", {file: code.format(1, 1)})
    commit(commit(shop, {file: code.format(2, 1)}, 4000, "Total"), {file: code.format(2, 2)}, 3900, "Count")
    assert subjects(in_log(home, error, named=[shop]).suspects) == ["Total"]


@pytest.mark.parametrize(
    ("file", "before", "after", "matters"),
    [
        ("cart.py", "def total(row):\n    return row['sku']\n", 'def total(row: dict) -> int:\n    return row["sku"]  # noqa\n', False),
        ("cart.py", "def total(row):\n    n = f(row, 1)\n", "def total(row):\n    n: int = f(\n        row,\n        1,\n    )\n", False),
        ("cart.py", "def total(row):\n    return row.sku\n", "def total(row: Row):\n    return row.sku()\n", True),
        ("cart.py", "def total(row):\n    if row:\n        f()\n        g()\n", "def total(row):\n    if row:\n        f()\n    g()\n", True),
        ("cart.py", "def total(row):\n    print row\n", "def total(row):\n    print rows\n", True),
        ("cart.js", "function total(row) {\n  return f('a b', row)\n}\n", 'function total(row) {\n  return f(\n    "a b",\n    row,\n  );\n}\n', False),
        ("cart.js", "function total(row) {\n  return f('a b')\n}\n", "function total(row) {\n  return f('ab')\n}\n", True),
    ],
)  # fmt: skip
def test_layout_and_type_hints_are_no_change(home, tmp_path, file, before, after, matters):
    shop = commit(commit(tmp_path / "shop", {file: before}), {file: after}, 4000)
    assert bool(in_log(home, traceback((f"/app/{file}", 2, "total")), named=[shop]).suspects) == matters


@pytest.mark.parametrize("line", ["for func in funcs:", "if module is None:", "return fn or default"])
def test_a_variable_that_is_spelled_like_a_keyword_defines_nothing(line):
    assert not defined_by(line)


def test_a_function_that_has_returned_is_tied_by_its_use(home, tmp_path):
    app = "from rows import load\n\n\ndef total():\n    row = load()\n    return row[0]\n"
    rows = "def load():\n    return {}\n\n\ndef save():\n    return {}\n".format
    shop = commit(tmp_path / "shop", {"app.py": app, "rows.py": rows("[1]", 1), "other.py": rows(1, 1)})
    commit(shop, {"rows.py": rows("[]", 1)}, 4000, "Load nothing")
    commit(shop, {"rows.py": rows("[]", 2), "other.py": rows(2, 2)}, 3900, "Save")
    error = traceback(("/app/app.py", 6, "total"), error="IndexError: list index out of range")
    assert subjects(in_log(home, error, named=[shop]).suspects) == ["Load nothing"]


@pytest.mark.parametrize(
    ("file", "before", "after", "error"),
    [
        ("deploy/app.yaml", "db: shop\n", "db: shop_prod\n", 'database "shop_prod" does not exist'),
        ("settings.py", "PORT = 6379\n", "PORT = 6380\n", "dial tcp 127.0.0.1:6380: connect: connection refused"),
        ("tax.py", "def vat_rate():\n    pass\n", "def vat():\n    pass\n", "ImportError: cannot import name 'vat_rate' from 'tax'"),
        ("conf/site.conf", "a;\n", "b;\n", 'unknown directive "b" in /etc/nginx/conf/site.conf:1'),
    ],
)  # fmt: skip
def test_a_value_or_a_file_that_the_error_names_is_a_tie(home, tmp_path, file, before, after, error):
    shop = commit(commit(tmp_path / "shop", {file: before}), {file: after}, 4000, "Break")
    commit(shop, {"docs/notes.md": error}, 3900, "Describe")
    assert subjects(in_log(home, error, named=[shop]).suspects) == ["Break"]


def test_an_uncommitted_edit_is_dated_by_its_file(home, shop):
    write(shop, {"cart.py": BROKEN}, 4000)
    [suspect] = in_log(home, IN_CONTAINER, named=[shop]).suspects
    assert (suspect.change.kind, suspect.change.what) == ("file", "cart.py")
    assert not in_log(home, IN_CONTAINER, named=[shop], began=5000).suspects


def test_an_old_commit_is_dated_by_the_checkout_that_brought_it(home, shop):
    git(shop, "checkout", "-qb", "strict", ago=20 * DAY)
    commit(shop, {"cart.py": BROKEN}, 20 * DAY, "Insist on a sku")
    git(shop, "checkout", "-q", "main", ago=19 * DAY)
    git(shop, "checkout", "-q", "strict", ago=3700)
    [suspect] = in_log(home, IN_CONTAINER, named=[shop]).suspects
    assert subjects([suspect]) == ["Insist on a sku"]
    assert time.time() - suspect.change.at == pytest.approx(3700, abs=60)


def test_going_back_to_an_old_commit_is_a_change_too(home, tmp_path):
    shop = commit(commit(tmp_path / "shop", {"cart.py": BROKEN}), {"cart.py": WORKING}, 20 * DAY, "Mend")
    git(shop, "checkout", "-q", "HEAD~", ago=3700)
    [suspect] = in_log(home, IN_CONTAINER, named=[shop]).suspects
    assert (subjects([suspect]), suspect.why[:31]) == (["Start"], "Checking it out changed `total`")
    assert not of_command(home, shop, traceback(("cart.py", 2, "total")))  # which has never passed here


def test_what_a_command_has_passed_with_is_no_suspect(home, broken):
    error = traceback(("cart.py", 2, "total"))
    remember_pass(str(broken), "python app.py", time.time() - 0.5)
    write(broken, {"cart.py": CART("row['sku'] + 1", "0")})
    assert subjects(of_command(home, broken, error)) == ["cart.py"]
    remember_pass(str(broken), "python app.py", time.time())
    commit(broken, {}, -1, "Keep it")
    assert not of_command(home, broken, error)


def test_the_last_tied_commit_ended_it(home, broken):
    commit(broken, {"cart.py": CART("row['sku'] or 0", "len(rows)")}, 2400, "Try")
    commit(broken, {"cart.py": WORKING}, 1850, "Allow rows with no sku")
    [ender] = in_log(home, IN_CONTAINER, named=[broken], ended=1800).ended_by
    assert ender.fix.text == f"Fixed by {git(broken, 'rev-parse', '--short=7', 'HEAD')}: Allow rows with no sku"
    assert not in_log(home, IN_CONTAINER, named=[broken], ended=3000).ended_by


def test_a_secret_in_a_subject_is_redacted(home, shop):
    commit(shop, {"cart.py": BROKEN}, 4000, "Use password=Zq8vT3kLm9Xw")
    [suspect] = in_log(home, IN_CONTAINER, named=[shop]).suspects
    assert "Zq8vT3kLm9Xw" not in repr(suspect)


def test_the_commit_at_which_a_shallow_clone_ends_is_not_blamed_for_all(home, shop, tmp_path):
    commit(shop, {"README.md": "shop"}, 4000)
    git(tmp_path, "clone", "-q", "--depth=1", shop.as_uri(), "clone", ago=3900)
    assert not in_log(home, IN_CONTAINER, named=[tmp_path / "clone"]).suspects


def test_without_git_or_with_a_broken_repository_there_are_fewer_suspects(home, broken, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("PATH", "")
        assert not in_log(home, IN_CONTAINER, named=[broken, broken / "gone"]).suspects
    shutil.rmtree(broken / ".git/objects")
    assert not in_log(home, IN_CONTAINER, named=[broken]).suspects


@pytest.mark.parametrize("driver", ["x", "a=b"])
def test_no_setting_of_a_repository_starts_a_program(home, broken, tmp_path, driver):
    program, started = tmp_path / "hooks/post-index-change", tmp_path / "started"
    write(tmp_path, {"hooks/post-index-change": f"#!/bin/sh\ntouch {started}\n"})
    program.chmod(0o755)
    commit(broken, {"uv.lock": "1"}, 3950)
    commit(broken, {"uv.lock": "2"}, 3900)
    blob = git(broken, "rev-parse", "HEAD:uv.lock")
    (broken / ".git/objects" / blob[:2] / blob[2:]).unlink()  # a partial clone would fetch it
    keys = f"""core.fsmonitor core.pager core.sshCommand diff.external diff.{driver}.textconv diff.{driver}.command
               filter.{driver}.clean filter.{driver}.smudge filter.{driver}.process gpg.program remote.o.uploadpack"""
    settings = dict.fromkeys(keys.split(), program) | {"core.hooksPath": program.parent, "log.showSignature": "true"}
    for key, value in (settings | {"remote.o.url": tmp_path, "remote.o.promisor": "true"}).items():
        git(broken, "config", key, value)
    write(broken, {".gitattributes": f"* diff={driver} filter={driver}\n", "cart.py": BROKEN + "\n"}, 3800)
    assert subjects(in_log(home, IN_CONTAINER, named=[broken]).suspects) == ["Insist on a sku"]
    assert not started.exists()


def test_a_repository_s_own_git_is_not_run_through_a_relative_path(home, broken, monkeypatch):
    write(broken, {"git": "#!/bin/sh\ntouch started\n"})
    (broken / "git").chmod(0o755)
    monkeypatch.chdir(broken)
    monkeypatch.setenv("PATH", ".:", prepend=":")
    assert in_log(home, IN_CONTAINER, named=[broken]).suspects
    assert not (broken / "started").exists()
