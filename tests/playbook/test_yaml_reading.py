import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from slsm_memory.errors import SlsmError
from slsm_memory.yaml_text import MAX_FILE_BYTES, parse_document, to_yaml


def parse(text):
    return parse_document(text if isinstance(text, bytes) else text.encode(), "book.yaml")


@pytest.mark.parametrize(
    "text", ["no", "On", "1:30", "3.10", "007", "0x1F", "1e3", "2024-13-45", "2024-01-02", "=", "NULL"]
)
def test_a_word_that_older_yaml_would_convert_stays_text(text):
    assert parse(f"title: {text}").data == {"title": text}


def test_plain_numbers_booleans_and_null_are_typed():
    assert parse("[12, -3, 1.5, true, false, null, '12']").data == [12, -3, 1.5, True, False, None, "12"]


@given(
    st.text(st.characters(exclude_categories=["Cs"]))
    | st.sampled_from(["no", "1:30", "~", "a: b", "a #b", " a", "1e3"])
)
def test_written_text_reads_back_the_same_here_and_in_pyyaml(text):
    written = to_yaml({"title": text, "list": [text]})
    assert parse(written).data == yaml.safe_load(written) == {"title": text, "list": [text]}


@pytest.mark.parametrize("ensure_ascii", [True, False])
def test_json_is_read_with_emoji_control_characters_and_tabs(ensure_ascii):
    data = {"patterns": [{"title": "boom 💥 \x7f \x85 \u2028", "pattern": "a\\/b\\ud83d"}]}
    assert parse(json.dumps(data, ensure_ascii=ensure_ascii, indent="\t")).data == data


def test_merge_keys_supply_defaults():
    assert parse("a: &d {x: 1, y: 2}\nb: {<<: *d, y: 3}").data["b"] == {"x": 1, "y": 3}


def test_a_tag_constructs_nothing():
    assert parse("a: !!python/name:builtins.len ''").data == {"a": ""}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: 1\nb: c: d\n", "line 2: mapping values are not allowed"),
        ('a: 1\nb: "\\d+"\n', "line 2: found unknown escape character"),
        ("a: 1\n\tb: 2\n", "line 2: this line is indented with a tab"),
        ("```yaml\na: 1\n```\n", "line 1: this is a Markdown fence"),
        ("- a:\xa01\n  b: 2\n", "line 1: this line has a no-break space"),
        ('{\n  // mine\n  "a": 1\n}', "line 2: a comment starts with #"),
        ("a:\n<<<<<<< HEAD\n- 1\n=======\n- 2\n>>>>>>> main\n", "line 2: a merge conflict"),
        ("My playbook\npatterns: []\n", "line 2: .*start a comment with #"),
        ("a: 1\nb: 2\na: 3\n", "line 3: the key `a` is given twice"),
        ("a: 1\n---\nb: 2\n", "line 2: a second document"),
        ("a: *.log\n", "line 1"),
        ("a: &a [*a]\n", "line 1: `\\*a` names no anchor"),
        ("a: " + "[" * 60, "line 1: values are nested more than 50 deep"),
        ("b: " + "[" * 100_000, "line 1: .*nest"),
        ("a: 1".encode("utf-16"), "not UTF-8"),
    ],
    ids=lambda value: repr(value[:16]),
)
def test_a_broken_file_is_refused_with_its_name_and_line(text, message):
    with pytest.raises(SlsmError, match=f"book.yaml.*{message}"):
        parse(text)


@pytest.mark.parametrize("shape", ["[{}]", "{{<<: [{}]}}"])
def test_an_alias_bomb_is_refused(shape):
    levels = [f"a{n + 1}: &a{n + 1} " + shape.format(", ".join([f"*a{n}"] * 9)) for n in range(30)]
    with pytest.raises(SlsmError, match="aliases expand to more than"):
        parse("\n".join(["a0: &a0 {x: 1}", *levels]))


def test_a_file_past_the_size_limit_is_refused():
    with pytest.raises(SlsmError, match="limit of 16 MiB"):
        parse(b"#" * (MAX_FILE_BYTES + 1))


def test_a_small_file_of_very_many_values_is_refused(monkeypatch):
    monkeypatch.setattr("slsm_memory.yaml_text.reading.MAX_VALUES", 1000)
    with pytest.raises(SlsmError, match="more than 1,000 values"):
        parse("a: [" + "1," * 1000 + "]")
