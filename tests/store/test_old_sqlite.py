"""RHEL 9 and Debian 11 have SQLite 3.34, so the source uses nothing that came later."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FUNCTIONS = """unixepoch timediff format unhex octet_length concat concat_ws string_agg if unistr jsonb\\w* json_pretty
    json_error_position ceil ceiling floor trunc sign sqrt pow power exp ln log log2 log10 mod pi"""
NEWER_SQL = re.compile(
    r"\b(RETURNING|ON\s+CONFLICT\s+DO|MATERIALIZED|(RIGHT|FULL)(\s+OUTER)?\s+JOIN|DISTINCT\s+FROM|STRICT|table_list)\b"
    r"|ALTER\s+TABLE\s+\S+\s+DROP\b|->|\b\d+_\d|group_concat\([^()]*ORDER\s+BY"
    rf"|\b({'|'.join(FUNCTIONS.split())})\("
)
IS_SQL = re.compile(r"\b(SELECT|INSERT|UPDATE|DELETE|CREATE|ALTER|PRAGMA|WHERE|JOIN)\b")


def statements(path):
    if path.suffix == ".sql":
        return [re.sub("--.*", "", path.read_text())]
    texts = (node.value for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.Constant))
    return [text for text in texts if isinstance(text, str) and (IS_SQL.search(text) or "RETURNING" in text)]


def test_no_statement_or_call_needs_a_newer_sqlite():
    paths = [*(ROOT / "memory/slsm_memory/store").rglob("*.py"), *(ROOT / "memory").rglob("*.sql")]
    paths += [*(ROOT / "memory/slsm_memory/lookup").glob("*.py"), ROOT / "daemon/slsm_daemon/sources/sls.py"]
    found = [(path.name, newer[0]) for path in paths for sql in statements(path) if (newer := NEWER_SQL.search(sql))]
    assert found + [path.name for path in paths if re.search(r"\.(de)?serialize\(", path.read_text())] == []


@pytest.mark.parametrize(
    "sql",
    [
        "DELETE FROM a RETURNING *",
        "INSERT INTO a VALUES (1) ON CONFLICT\n DO NOTHING",
        "ALTER TABLE a DROP b",
        "SELECT b ->> 'c' FROM a",
        "SELECT floor(b) FROM a",
    ],
)
def test_newer_syntax_is_recognised(sql):
    assert NEWER_SQL.search(sql)
