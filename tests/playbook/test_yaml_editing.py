import copy
import json

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from slsm_memory.yaml_text import edited, parse_document


def edit(text, change):
    document = parse_document(text if isinstance(text, bytes) else text.encode(), "book.yaml")
    data = copy.deepcopy(document.data) or {}
    change(data)
    result = edited(document, data)
    return result if isinstance(text, bytes) else result.decode()


@pytest.mark.parametrize(
    ("before", "change", "after"),
    [
        ("a:   1   # why\nb: 'x'\n", lambda d: d.update(a=2), "a: 2   # why\nb: 'x'\n"),
        ("a: {x: 1,  y: 2}  # c\n", lambda d: d["a"].update(y=3, z="no"), 'a: {x: 1,  y: 3, z: "no"}  # c\n'),
        ("a:\n- 1\n# end\n", lambda d: d["a"].append({"k": 1, "m": 2}), "a:\n- 1\n- k: 1\n  m: 2\n# end\n"),
        ("a: []  # none yet", lambda d: d["a"].append("x"), "a:  # none yet\n  - x"),
        ("a:\n  - x\n  # about y\n  - y\n", lambda d: d["a"].pop(0), "a:\n  # about y\n  - y\n"),
        ("a:  # c\n  - x\nb: 1\n", lambda d: d["a"].clear(), "a: []  # c\nb: 1\n"),
        ("a: >-\n  long\n  text\n\nb: 1\n", lambda d: d.update(a="short"), "a: short\n\nb: 1\n"),
        ("a: |\n  text\n\n# next\n", lambda d: d.update(b=1), "a: |\n  text\nb: 1\n\n# next\n"),
        ("a: |\n  text", lambda d: d.update(b=1), "a: |\n  text\nb: 1"),
        ("# only a comment", lambda d: d.update(a=1), "# only a comment\na: 1\n"),
        ("a: &v {n: 1}\nb: *v\n", lambda d: d.update(a={"n": 2}), 'a: &v {n: 2}\nb: {"n": 1}\n'),
        ("a: &v {k: 1}\nb:\n  <<: *v\n", lambda d: d["b"].update(k=2), "a: &v {k: 1}\nb:\n  <<: *v\n  k: 2\n"),
        (
            b"\xef\xbb\xbfa: 1\r\n# caf\xe9\r\n",
            lambda d: d.update(b=["x"]),
            b"\xef\xbb\xbfa: 1\r\nb:\r\n  - x\r\n# caf\xe9\r\n",
        ),
    ],
)
def test_an_edit_leaves_the_rest_of_the_text_alone(before, change, after):
    assert edit(before, change) == after


texts = st.text("ab :#-'\"\\\n{[,*&é💥", max_size=12) | st.sampled_from(["no", "1:30", "word " * 30])
fixes = st.lists(st.fixed_dictionaries({"step": texts}, optional={"command": texts}), max_size=2)
fields = {
    "title": texts,
    "symptoms": st.lists(texts, max_size=3),
    "fixes": fixes,
    "feedback": st.fixed_dictionaries({"helpful": st.integers(0, 3)}, optional={"harmful": st.integers(0, 3)}),
}
entries = st.fixed_dictionaries({}, optional=fields)
styles = st.fixed_dictionaries(
    {
        "default_flow_style": st.sampled_from([False, None, True]),
        "default_style": st.sampled_from([None, "'", '"']),
        "indent": st.sampled_from([2, 4]),
        "allow_unicode": st.booleans(),
    }
)


def spelled(entry, style, margin):
    """One member of a block list in PyYAML's spelling, beneath a comment."""
    lines = yaml.safe_dump(entry, sort_keys=False, **style).replace("!!int ", "").splitlines()
    body = "".join(f"{margin}{'  ' if number else '- '}{line}\n" for number, line in enumerate(lines))
    return f"{margin}# about {entry['id']}\n{body}"


@settings(max_examples=150)
@given(
    st.lists(st.tuples(entries, styles), min_size=2, max_size=4),
    st.sampled_from(["", "  "]),
    st.sampled_from(["\n", "\r\n"]),
    st.data(),
)
def test_a_playbook_edit_changes_only_its_target(members, margin, newline, data):
    parts = [spelled({"id": f"p{n}", **entry}, style, margin) for n, (entry, style) in enumerate(members)]
    target = data.draw(st.integers(0, len(parts) - 1))
    head = ("# mine\npatterns:\n" + "".join(parts[:target]) + f"{margin}# about p{target}\n").replace("\n", newline)
    tail = ("".join(parts[target + 1 :]) + "owner: me  # last\n").replace("\n", newline)
    text = head + parts[target].partition("\n")[2].replace("\n", newline) + tail
    replacement = data.draw(st.lists(entries.map(lambda entry: {"id": "new", **entry}), max_size=2))
    wanted = parse_document(text.encode(), "book.yaml").data
    wanted["patterns"][target : target + 1] = replacement

    result = edit(text, lambda document: document.update(wanted))

    assert result.startswith(head)
    assert result.endswith(tail)
    assert parse_document(result.encode(), "book.yaml").data == wanted
    assert [entry["id"] for entry in yaml.safe_load(result)["patterns"]] == [
        entry["id"] for entry in wanted["patterns"]
    ]


@given(st.lists(entries, max_size=3), st.lists(entries, max_size=3), st.sampled_from([None, 2, "\t"]))
def test_a_file_in_json_form_stays_json(before, after, indent):
    text = json.dumps({"patterns": before, "owner": "me"}, indent=indent)
    assert json.loads(edit(text, lambda data: data.update(patterns=after))) == {"patterns": after, "owner": "me"}
