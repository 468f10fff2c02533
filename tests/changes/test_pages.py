"""A repository's own docs, as answers for the errors that they quote."""

import json
import subprocess
import sys

import pytest

from changes.scenes import write
from slsm_memory.lookup.kinds import kind_of
from slsm_memory.lookup.pages import sections_for
from slsm_memory.repo import grant
from slsm_reflect.diagnosis.diagnose import diagnose
from slsm_reflect.rules import NO_RULES

QUOTE = "LedgerError: batch 4411 is still sealed by worker-2"
ERROR = "LedgerError: batch 97 is still sealed by worker-11"
PAGE = f"# Help\n\n## Imports stop\n\n```\n{QUOTE}\n```\n\nRun `shop unseal`.\n\n## Other\n\nElse.\n"
RST = "Help\n====\n\nImports stop\n------------\n\n{}\n\nRun ``shop unseal``.\n\nOther\n-----\n\nElse.\n".format


@pytest.fixture
def found(home, tmp_path):
    def sections(files, error=ERROR):
        repo = write(tmp_path / "shop", files | {".git/HEAD": ""})
        return sections_for(home, repo, [diagnose(error, kinds=kind_of)], NO_RULES)

    return sections


@pytest.mark.parametrize(
    ("path", "page", "line"),
    [
        ("docs/troubleshooting.md", PAGE, 3),
        ("FAQ.md", "\ufeff" + PAGE.replace("\n", "\r\n"), 3),
        ("ops/runbooks/ledger/imports.md", PAGE.replace("```\n" + QUOTE + "\n```", f"> {QUOTE}"), 3),
        ("README.md", PAGE.replace("# Help", "# Troubleshooting"), 3),
        ("faq.md", f"## Imports stop\n\n### Symptom\n\nIt logs `{QUOTE}`.\n\n### Fix\n\nRun shop unseal.\n## Other\nElse", 1),
        ("faq.md", PAGE.replace(QUOTE, f"2025-01-01T10:00:00Z ERROR {QUOTE}"), 3),
        ("faq.md", PAGE.replace("LedgerError: ", ""), 3),
        ("faq.md", PAGE.replace("4411", "<number>"), 3),
        ("docs/faq.rst", RST(f"You see::\n\n    {QUOTE}"), 4),
        ("docs/faq.rst", RST(f".. code-block:: text\n   :caption: Log\n\n   {QUOTE}"), 4),
        ("docs/faq.rst", RST(f"See :ref:`this` if you get ``{QUOTE}``.\n\n.. include:: /etc/passwd"), 4),
    ],
)  # fmt: skip
def test_a_section_answers_for_the_error_that_it_quotes(found, path, page, line):
    [section] = found({path: page})
    assert section[:3] == (path, line, "Imports stop")
    assert "shop unseal" in section.text
    assert "Else" not in section.text


@pytest.mark.parametrize(
    "path", ["CHANGELOG.md", "docs/release-notes/known-issues.md", "README.md", "node_modules/x/FAQ.md"]
)
def test_other_pages_are_no_advice(found, path):
    assert not found({path: PAGE})


@pytest.mark.parametrize(
    ("quote", "error"),
    [
        (QUOTE, "LedgerError: batch 97 has no lines"),
        (QUOTE, f"{ERROR}: the disk is full"),
        ('database "shop_test" does not exist', 'database "billing" does not exist'),
        ("ModuleNotFoundError: No module named 'yaml'", "ModuleNotFoundError: No module named 'redis'"),
        ("connect ECONNREFUSED 127.0.0.1:5432", "connect ECONNREFUSED 127.0.0.1:6379"),
    ],
)
def test_a_look_alike_is_not_answered(found, quote, error):
    assert found({"FAQ.md": PAGE.replace(QUOTE, quote)}, quote)
    assert not found({}, error)


def test_a_phrase_of_an_error_will_do_unless_any_program_may_say_it(found):
    page = {"FAQ.md": '# It says "is not a valid port number"\n\nOr `No such file or directory`.'}
    assert found(page, "Error: Invalid value for --port: 'tcp://shop' is not a valid port number.")
    assert not found(page, "open /etc/shop.conf: No such file or directory")


def test_an_edit_shows_at_once_and_no_secret_is_kept(found, home):
    assert found({"FAQ.md": PAGE})
    [section] = found({"FAQ.md": PAGE.replace("unseal", "reopen --password=Zq8vT3kLm9Xw")})
    assert "reopen" in section.text
    assert "Zq8vT3kLm9Xw" not in "".join(path.read_text() for path in home.cache.glob("pages-*"))


def test_a_link_out_of_the_repository_is_not_followed(found, tmp_path):
    write(tmp_path, {"private/faq.md": PAGE, "shop/x": ""})
    (tmp_path / "shop/faq.md").symlink_to(tmp_path / "private/faq.md")
    (tmp_path / "shop/docs").symlink_to(tmp_path / "private")
    assert not found({})


def test_no_parser_is_imported_while_the_cache_holds(found, indexed, tmp_path):
    found({"FAQ.md": PAGE, "faq.rst": RST(QUOTE)})
    script = f"import sys; from slsm_cli.routing import run; run(['context', {ERROR!r}]); print(*sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path / "shop", text=True)
    assert "FAQ.md:3" in printed
    assert {"markdown_it", "docutils"}.isdisjoint(printed.split())


def test_a_section_is_shown_before_a_starter(slsm, indexed, found, tmp_path):
    found({"FAQ.md": PAGE.replace(QUOTE, error := "connect ECONNREFUSED 127.0.0.1:5432")})
    shown = slsm.run("context", error, cwd=tmp_path / "shop").stdout
    assert shown.index("FAQ.md:3") < shown.index("starter-")


def test_the_hook_only_points_and_only_in_a_trusted_repository(slsm, home, indexed, found, tmp_path):
    found({"FAQ.md": PAGE})
    event = {"hook_event_name": "PostToolUseFailure", "tool_name": "Bash", "tool_input": {"command": "make"}}
    event = json.dumps(event | {"session_id": "s", "cwd": str(tmp_path / "shop"), "error": ERROR})
    assert not slsm.run("hook", stdin=event).stdout
    grant(home, tmp_path / "shop")
    note = slsm.run("hook", stdin=event).stdout
    assert "FAQ.md, line 3" in note
    assert "unseal" not in note
