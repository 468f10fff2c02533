import re
import subprocess
import sys

import pytest

from slsm_daemon.sources.kinds import MODULES, kind_of
from slsm_memory.config.editing import create_config
from slsm_memory.config.notifications import NotifySettings
from slsm_memory.config.settings import Settings, load_settings
from slsm_memory.config.sources import SOURCE_SETTINGS, FileSettings, JournalSettings
from slsm_memory.errors import SlsmError
from slsm_reflect.rules import Mask, Rules

CLEAN = r"""sources:
  - path: ~/apps/**/*.log
  - journal: {user: true, units: [shop]}
min_count: 5
masks:
  - {name: tenant, pattern: 'tenant-\w+'}
ignore: [favicon]
notify:
  command: [notify-send, '{title}', 5]
"""
EXPECTED = Settings(
    sources=(FileSettings("~/apps/**/*.log"), JournalSettings(True, units=("shop",))),
    min_count=5,
    one_crash=False,
    masks=(Mask("tenant", r"tenant-\w+"),),
    ignore=("favicon",),
    notify=NotifySettings(("notify-send", "{title}", "5")),
)


def load(home, content):
    home.config.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_settings(home)


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(CLEAN, id="clean"),
        pytest.param("\ufeff" + CLEAN, id="bom"),
        pytest.param(CLEAN.replace("\n", "\r\n"), id="crlf"),
        pytest.param(CLEAN.replace("\n", "  \n\n"), id="blank rows"),
        pytest.param(b"# caf\xe9\n" + CLEAN.encode(), id="latin-1 comment"),
        pytest.param("---\n" + CLEAN.rstrip(), id="document marker"),
        pytest.param(CLEAN.replace("true", "Yes").replace("count: 5", "count: '5'"), id="other spellings"),
        pytest.param(CLEAN.replace("[shop]", "shop").replace("[favicon]", "|\n  favicon"), id="lists of one"),
        pytest.param(CLEAN.replace("min_count", "  -\n  - agents: no\nsecrets:\nmin_count"), id="empty entries"),
    ],
)
def test_a_config_means_the_same_however_it_was_saved(home, content):
    assert load(home, content) == EXPECTED


@pytest.mark.parametrize("content", ["", "# nothing yet\n", "sources:\nnotify:\n"])
def test_every_key_is_optional(home, content):
    assert load(home, content) == Settings()


@pytest.mark.parametrize(
    ("content", "line", "words"),
    [
        ("min_count: 3\nmin_cuont: 4\n", 2, "unknown key `min_cuont`. Did you mean `min_count`?"),
        ("SOURCES: []\n", 1, "Did you mean `sources`?"),
        ("sources:\n  - path: /a\n  - journal:\n      unit: [x]\n", 4, "Did you mean `units`?"),
        ("colour: red\n", 1, "The keys here are sources, min_count"),
        ("sources:\n  - journal:\n    user: true\n", 3, "`user` belongs under `journal`"),
        ("sources:\n  - path: /a\n    sls: /b\n", 2, "`path` and `sls` are separate sources"),
        ("sources:\n  - /var/log/app.log\n", 2, "such as `path: ...`"),
        ("sources:\n  - path: logs/app.log\n", 2, "must start with / or ~/"),
        ("sources:\n  - path: $HOME/app.log\n", 2, "must start with / or ~/"),
        ("sources:\n  - path:\n", 2, "`path` needs a value"),
        ("sources:\n  - path: [/a, /b]\n", 2, "`path` must be text"),
        (b"sources:\n  - path: /caf\xe9.log\n", 2, "Save the file as UTF-8"),
        ("sources:\n  - journal: {user: maybe}\n", 2, "must be true or false, not `maybe`"),
        ("sources:\n  - journal: {user: no, system: no}\n", 2, "no journal to read"),
        ("\nmin_count: three\n", 2, "must be a whole number from 1"),
        ("min_count: 0\n", 1, "not `0`"),
        ("changes:\n  - etc/nginx\n", 2, "must start with / or ~/"),
        ("keep_days: 30d\n", 1, "not `30d`"),
        ("- min_count: 3\n", 1, "must hold `key: value` pairs"),
        ("min_count: 3\nmin_count: 4\n", 2, "given twice"),
        ("sources:\n\t- path: /a\n", 2, "Use spaces"),
        ("ignore:\n  - fine\n  - 'retry (later'\n", 3, "invalid: missing )"),
        ("ignore:\n  - 'a(?!b)'\n", 2, "no lookaround"),
        ("ignore:\n  - 'noise|'\n", 2, "matches empty text"),
        ('ignore:\n  - "\\bnoise"\n', 2, "Use single quotes"),
        ("ignore:\n  - error: noise\n", 2, "each item of `ignore` must be text"),
        ("formats:\n  - '(?P<level>\\w+) .*'\n", 2, "where the message is"),
        ("formats:\n  - '(?P<timestamp>\\S+) (?P<message>.*)'\n", 2, "Rename `timestamp`"),
        ("masks:\n  - name: order\n", 2, "both a `name` and a `pattern`"),
        ("masks:\n  - pattern: x\n    name: <a b>\n", 3, "one word"),
        ("notify:\n  command: notify-send hello\n", 2, "write it as a list"),
        ("notify:\n  command: ['{title}']\n", 2, "cannot be filled in from a log"),
        ("notify:\n  min_interval_seconds: 5\n", 1, "needs a `command`"),
        ("ignore: [" + "a," * 1001 + "]\n", 1, "more than 1000 items"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else None,
)
def test_a_mistake_is_named_with_its_file_and_line(home, content, line, words):
    with pytest.raises(SlsmError) as raised:
        load(home, content)
    assert str(raised.value).startswith(f"{home.config}, line {line}: ")
    assert words in str(raised.value)
    assert raised.value.details == {"file": str(home.config), "line": line}


def test_a_broken_secret_rule_is_not_repeated_in_the_message(home):
    with pytest.raises(SlsmError, match="invalid") as raised:
        load(home, "secrets: ['(hunter2']\n")
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    ("content", "words"),
    [(CLEAN.encode("utf-16"), "Save it as UTF-8"), (b"#" * (1 << 20) + b"\n", "limit of 1 MiB")],
    ids=["utf-16", "too large"],
)
def test_a_file_that_cannot_be_a_config_is_refused(home, content, words):
    with pytest.raises(SlsmError, match=words):
        load(home, content)


def test_a_dangling_link_does_not_silently_drop_the_secret_rules(home, tmp_path):
    home.config.symlink_to(tmp_path / "dotfiles" / "config.yaml")
    with pytest.raises(SlsmError, match="leads nowhere"):
        load_settings(home)


@pytest.mark.parametrize(
    ("value", "label"),
    [("", "journal"), ("true", "journal"), ("{system: false}", "journal:user"), ("{units: [b, a]}", "journal:a,b")],
)
def test_journal_spellings(home, value, label):
    assert [source.label for source in load(home, f"sources:\n  - journal: {value}\n").sources] == [label]


def test_two_spellings_of_one_source_are_one_source(home, tmp_path):
    assert len(load(home, f"sources:\n  - path: ~/logs\n  - path: {tmp_path}/logs/\n").sources) == 1


def test_every_kind_of_source_that_the_config_takes_has_one_entry_in_the_registry():
    assert tuple(kind_of(settings).settings for settings in MODULES) == SOURCE_SETTINGS


def test_the_commented_config_holds_the_defaults_and_a_working_example_of_every_key(home):
    create_config(home)
    assert load_settings(home) == Settings()
    uncommented = re.sub(r"(?m)^#(?=  |\w)", "", home.config.read_text())
    assert set(re.findall(r"(?m)^(\w+):", uncommented)) == set(Settings._fields) - {"one_crash"}
    settings = load(home, uncommented)
    assert tuple(map(type, settings.sources)) == SOURCE_SETTINGS
    assert all(settings.rules)
    assert settings.changes == ("~/apps/shop", "/etc/nginx")
    examples = {"sources": (), "changes": (), "notify": None, "alert": None, **Rules()._asdict()}
    assert settings._replace(one_crash=True, **examples) == Settings()


@pytest.mark.parametrize(("content", "imported"), [(None, []), ("min_count: 4", ["yaml"])])
def test_settings_import_only_what_the_config_needs(home, content, imported):
    if content:
        home.config.write_text(content)
    script = """import sys
from slsm_memory.config.settings import Home, load_settings
load_settings(Home.from_environment())
print(*sorted({"yaml", "re2", "msgspec", "filelock", "dataclasses"} & set(sys.modules)))"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == imported
