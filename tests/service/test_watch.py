import pytest

from slsm_memory.config.editing import create_config

CONFIG = """# my settings
sources:
  # the shop
  - path: ~/shop.log  # noisy
  - journal: {user: true}

min_count: 4  # was 3
"""


def names(cli):
    return [row["name"] for row in cli.json("watch", "list")["sources"]]


def test_init_writes_a_private_config_once(cli, home):
    assert cli.json("init")["created"]
    assert home.config.stat().st_mode & 0o777 == 0o600
    home.config.write_text(CONFIG)
    assert "exists already" in cli.text("init")
    assert home.config.read_text() == CONFIG


def test_init_suggests_the_logs_that_it_finds_until_they_are_watched(cli, machine, tmp_path):
    for name in ("logs/shop.log", "var-log/nginx/error.log", "var-log/syslog", "var-log/dpkg.log", "var-log/wtmp"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / ".claude/projects").mkdir(parents=True)
    assert [each["command"].removeprefix("slsm watch add ") for each in cli.json("init")["suggestions"]] == [
        "'~/logs/*.log'",
        "'~/var-log/nginx/*.log'",
        "'~/var-log/syslog'",
        "--agents",
    ]
    assert names(cli) == []
    cli.json("watch", "add", "~/logs/*.log", "~/var-log/nginx/*.log", "~/var-log/syslog", "--agents")
    assert "No other logs" in cli.text("init")


def test_init_suggests_the_journal_and_not_its_copy_in_syslog(cli, machine, journal):
    journal.write("booted")
    (machine / "syslog").touch()
    assert [each["command"] for each in cli.json("init")["suggestions"]] == ["slsm watch add --journal"]


@pytest.mark.parametrize(
    "saved",
    [CONFIG, "\ufeff" + CONFIG, CONFIG.replace("\n", "\r\n"), CONFIG.rstrip(), CONFIG.replace("\n  ", "\n")],
    ids=["clean", "bom", "crlf", "no last newline", "flush dashes"],
)
def test_adding_and_removing_a_source_leaves_every_other_byte(cli, home, tmp_path, saved):
    home.config.write_bytes(saved.encode())
    cli.json("watch", "add", "apps/**/*.log")
    assert names(cli) == [f"{tmp_path}/shop.log", "journal:user", f"{tmp_path}/apps/**/*.log"]
    cli.json("watch", "remove", "~/apps/**/*.log")
    assert home.config.read_bytes() == saved.encode()


def test_the_commented_config_keeps_its_comments_through_every_kind_of_source(cli, home):
    create_config(home)
    commented = home.config.read_text()
    cli.json("watch", "add", "a: b #1.log", "--system", "--unit", "nginx", "--sls", "--agents")
    assert [name.rpartition("/")[2] for name in names(cli)] == [
        "a: b #1.log",
        "journal:system:nginx",
        "sls.db",
        "agents",
    ]
    cli.json("watch", "remove", "a: b #1.log", "journal", "sls", "agents")
    cli.json("watch", "add", "b.log")
    assert [line for line in home.config.read_text().splitlines() if "b.log" not in line] == commented.splitlines()


def test_another_spelling_of_a_watched_path_adds_nothing(cli, home):
    home.config.write_text(CONFIG)
    assert cli.text("watch", "add", "./logs/../shop.log") == "Already watched: ~/shop.log\n"
    assert home.config.read_text() == CONFIG


def test_the_list_says_what_each_source_stands_for_and_why_one_cannot_be_read(cli, tmp_path):
    (tmp_path / "logs").mkdir()
    for name in ("a.log", "b.log"):
        (tmp_path / "logs" / name).write_text("started\n")
    (tmp_path / "wide.log").write_bytes(bytes(range(256)))
    cli.json("watch", "add", "logs", "later/*.log", "wide.log")
    assert cli.text("watch", "list").splitlines() == [
        "~/logs  (2 files)",
        "~/later/*.log",
        "  No file here yet.",
        "~/wide.log",
        "  Not a text file.",
    ]


def test_a_misspelt_unit_is_noticed_when_it_is_added(cli, journal):
    journal.write("started")
    assert "Check the names" in cli.text("watch", "add", "--unit", "shpo")
    assert "Check the names" not in cli.text("watch", "add", "--unit", "shop")


def test_removing_an_unknown_source_suggests_the_nearest_and_removes_none(cli, home):
    home.config.write_text(CONFIG)
    assert "shop.log?" in cli.json("watch", "remove", "journal", "shpo.log", code=1)["error"]
    assert home.config.read_text() == CONFIG


def test_a_broken_config_is_not_edited(cli, home):
    home.config.write_text("sorces: []\n")
    assert "Did you mean `sources`?" in cli.json("watch", "add", "a.log", code=1)["error"]
    assert home.config.read_text() == "sorces: []\n"


@pytest.mark.parametrize("arguments", [[], ["-"], [""], ["--unit", ""]])
def test_what_cannot_be_watched_is_bad_usage(cli, home, arguments):
    cli.json("watch", "add", *arguments, code=2)
    assert not home.config.exists()


def test_parallel_adds_lose_no_source(cli, slsm):
    adding = [slsm.start("watch", "add", f"{number}.log") for number in range(3)]
    assert [process.wait() for process in adding] == [0, 0, 0]
    assert len(names(cli)) == 3
