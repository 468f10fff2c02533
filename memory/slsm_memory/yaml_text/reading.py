"""Parsing YAML into plain data, remembering where each value stands in the text.

Only `true`, `false`, `null` and plain numbers are typed, so `no`, `1:30`, `3.10` and `2024-13-45` stay text.
"""

import gc
import json
import re
from collections.abc import Sequence
from pathlib import Path

import yaml

from slsm_memory.errors import SlsmError
from slsm_memory.yaml_text.mistakes import error_at, syntax_error
from slsm_reflect.hints import Any
from slsm_reflect.tuples import NamedTuple

MAX_FILE_BYTES = 16 << 20
MAX_VALUES = 1_000_000  # each costs far more memory than its text; a pattern has about 30
MAX_DEPTH = 50
MAX_ALIASED_CHARS = 4 << 20  # what all aliases together may stand for

_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
# Only the numbers that print as they were written.
_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,17}|-?(?:0|[1-9][0-9]{0,9})\.[0-9]{0,3}[1-9]")

# libyaml refuses these or takes them for line breaks, though other writers leave them unescaped. While it parses,
# private-use characters stand in for them, one for one so that its positions hold.
_REFUSED = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\udc80-\udcff]")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_STAND_INS = 0xF0000
_STAND_IN = re.compile("[\U000f0000-\U000fdcff]")
_JSON_ESCAPE = re.compile(r"\\u(d[89ab][0-9a-f]{2})\\u(d[c-f][0-9a-f]{2})|\\.", re.IGNORECASE)


class Node:
    """A value and its span in the text. An alias has its anchor's data, but no children."""

    __slots__ = ("children", "data", "end", "flow", "keys", "line", "start")

    def __init__(self, event: Any, data: Any) -> None:
        self.data = data
        self.start: int = event.start_mark.index
        self.end: int = event.end_mark.index
        self.line: int = event.start_mark.line + 1
        self.flow = False
        self.children: Sequence[Node] = ()
        self.keys: Sequence[Node] = ()  # of a mapping, one for each child


class Document(NamedTuple):
    name: str  # what messages call it
    content: bytes
    text: str
    root: Node | None
    aliases: list[tuple[Node, Node]]  # each with its anchor

    @property
    def data(self) -> Any:
        """None for an empty file. Treat it as read-only: build changed copies for `edited`."""
        return self.root.data if self.root else None

    @property
    def undecodable_line(self) -> int | None:
        """The first line with bytes that are not UTF-8. In values they read as U+FFFD."""
        stray = _STRAY_BYTE.search(self.text)
        return self.text.count("\n", 0, stray.start()) + 1 if stray else None

    def error(self, problem: str, *path: str | int) -> SlsmError:
        return error_at(self.name, self.line_of(*path), problem)

    def line_of(self, *path: str | int) -> int:
        """The line of the value that these keys and indexes lead to, or of its nearest parent."""
        node, line = self.root, 1
        for step in path:
            if node is None:
                break
            names = [key.data for key in node.keys] or range(len(node.children))
            if step not in names:
                break
            index = step if isinstance(step, int) else [*names].index(step)
            line = (node.keys or node.children)[index].line
            node = node.children[index]
        return line


def read_document(path: Path) -> Document:
    """A missing file is an empty document."""
    try:
        with path.open("rb") as file:
            return parse_document(file.read(MAX_FILE_BYTES + 1), str(path))
    except FileNotFoundError:
        return parse_document(b"", str(path))
    except OSError as error:
        raise SlsmError(f"{path}: {error.strerror}") from error


def parse_document(content: bytes, name: str) -> Document:
    if len(content) > MAX_FILE_BYTES:
        raise SlsmError(f"{name} is larger than the limit of {MAX_FILE_BYTES >> 20} MiB. Make it smaller.")
    if b"\0" in content:
        raise SlsmError(f"{name} is not UTF-8 text. Save it as UTF-8.")
    text = content.decode("utf-8-sig", "surrogateescape")  # stray bytes survive an edit
    builder = _Builder(text, name)
    gc.disable()  # the collector would scan the growing tree again and again, for half of the time
    try:
        return Document(name, content, text, builder.build(), builder.aliases)
    except yaml.MarkedYAMLError as error:
        raise syntax_error(error, text, name) from error
    except yaml.YAMLError as error:
        raise SlsmError(f"{name} is not YAML: {str(error).splitlines()[0]}") from error
    finally:
        gc.enable()


class _Builder:
    """Works from the parser's events, where an alias is not yet expanded and depth can still be refused."""

    def __init__(self, text: str, name: str) -> None:
        self.aliases: list[tuple[Node, Node]] = []
        self._text = text
        self._name = name
        self._anchors: dict[str, tuple[Node, int]] = {}
        self._aliased_chars = 0
        self._values = 0
        parseable = _REFUSED.sub(lambda match: chr(_STAND_INS + ord(match[0])), text)
        if text.lstrip().startswith("{"):
            parseable = _JSON_ESCAPE.sub(_join_surrogates, parseable)
        self._has_stand_ins = parseable != text
        if not text.endswith(("\n", "\r")):
            parseable += "\n"  # or a last `|` block would change once text follows it
        self._next = yaml.CBaseLoader(parseable).get_event

    def build(self) -> Node | None:
        self._next()
        if type(self._next()) is yaml.StreamEndEvent:
            return None
        root = self._node(self._next(), 0)
        self._next()
        if type(event := self._next()) is not yaml.StreamEndEvent:
            raise self._error(Node(event, None), "a second document starts here. Remove the `---`.")
        return root

    def _node(self, event: Any, depth: int) -> Node:
        self._values += 1
        if self._values > MAX_VALUES:
            raise self._error(Node(event, None), f"the file holds more than {MAX_VALUES:,} values. Make it smaller.")
        kind = type(event)
        if kind is yaml.AliasEvent:
            return self._alias(event)
        aliased_before = self._aliased_chars
        node = self._scalar(event) if kind is yaml.ScalarEvent else self._collection(event, depth)
        if event.anchor:
            self._anchors[event.anchor] = node, node.end - node.start + self._aliased_chars - aliased_before
        return node

    def _scalar(self, event: Any) -> Node:
        value = _STAND_IN.sub(_original, event.value) if self._has_stand_ins else event.value
        node = Node(event, value)
        if event.implicit[0]:
            node.data = json.loads(value) if _NUMBER.fullmatch(value) else _WORDS.get(value, value)
        elif event.style in ("|", ">"):  # its span takes in the blank lines after it
            node.end = node.start + len(self._text[node.start : node.end].rstrip())
        return node

    def _collection(self, event: Any, depth: int) -> Node:
        node = Node(event, None)
        if depth >= MAX_DEPTH:
            raise self._error(node, f"values are nested more than {MAX_DEPTH} deep. Flatten them.")
        members = []
        while not isinstance(last := self._next(), yaml.CollectionEndEvent):
            members.append(self._node(last, depth + 1))
        node.flow = bool(event.flow_style)
        node.end = Node(last, None).end if node.flow else members[-1].end  # a block's own end takes in comments
        if type(event) is yaml.SequenceStartEvent:
            node.children, node.data = members, [member.data for member in members]
        else:
            node.keys, node.children = members[::2], members[1::2]
            node.data = self._mapping(node)
        return node

    def _mapping(self, node: Node) -> dict[str, Any]:
        data: dict[str, Any] = {}
        for key, child in zip(node.keys, node.children, strict=True):
            if isinstance(key.data, list | dict):
                raise self._error(key, "text that starts with { or [ must be in quotes.")
            key.data = str(key.data)
            if key.data in data:
                raise self._error(key, f"the key `{key.data}` is given twice. Remove one, or add a missing `- `.")
            data[key.data] = child.data
        if "<<" in data:
            merged = data.pop("<<")
            for defaults in merged if isinstance(merged, list) else [merged]:
                if not isinstance(defaults, dict):
                    raise self._error(node, "`<<` must be followed by a mapping or an alias of one.")
                data |= {key: value for key, value in defaults.items() if key not in data}
        return data

    def _alias(self, event: Any) -> Node:
        node = Node(event, None)
        if event.anchor not in self._anchors:
            raise self._error(node, f"`*{event.anchor}` names no anchor. Put text that starts with * in quotes.")
        anchor, size = self._anchors[event.anchor]
        self._aliased_chars += size
        if self._aliased_chars > MAX_ALIASED_CHARS:
            raise self._error(node, f"aliases expand to more than {MAX_ALIASED_CHARS >> 20} MiB. Remove some.")
        node.data = anchor.data
        self.aliases.append((node, anchor))
        return node

    def _error(self, node: Node, problem: str) -> SlsmError:
        return error_at(self._name, node.line, problem)


def _join_surrogates(escape: re.Match[str]) -> str:
    """JSON writes an emoji as two escapes, which YAML refuses. Padding keeps the length."""
    if not escape[1]:
        return escape[0]
    return bytes.fromhex(escape[1] + escape[2]).decode("utf-16-be").ljust(len(escape[0]), chr(_STAND_INS))


def _original(stand_in: re.Match[str]) -> str:
    code = ord(stand_in[0]) - _STAND_INS
    return "" if not code else "\ufffd" if code >= 0xDC80 else chr(code)
