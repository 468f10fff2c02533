"""Changing a document's data by splicing its text, so that comments, order, quoting and layout stay."""

import codecs
import re
from collections.abc import Iterable
from itertools import groupby

from slsm_memory.errors import SlsmError
from slsm_memory.yaml_text.reading import Document, Node, parse_document
from slsm_memory.yaml_text.writing import as_json, block_lines, inline, is_block
from slsm_reflect.hints import Any
from slsm_reflect.tuples import NamedTuple

_REST_OF_LINE = re.compile(r"[^\r\n]*")
_BLANKS = re.compile(r"[ \t]*")
_DASH = re.compile(r" *(?=-(?:\s|$))")


class _Splice(NamedTuple):
    start: int
    end: int
    text: str


def edited(document: Document, data: dict[str, Any]) -> bytes:
    """The document's bytes, changed as little as possible to hold `data`. A file in JSON form stays JSON."""
    text = _Editor(document).rewrite(data)
    mark = codecs.BOM_UTF8 if document.content.startswith(codecs.BOM_UTF8) else b""
    content = mark + text.encode("utf-8", "surrogateescape")
    try:
        faithful = parse_document(content, document.name).data == data
    except SlsmError:
        faithful = False
    if not faithful and "\r" in document.text and "\n" not in document.text:
        raise SlsmError(f"{document.name} is unchanged: its lines end in CR alone. Save it with LF or CRLF.")
    if not faithful:
        raise SlsmError(f"{document.name} is unchanged: this change does not fit its layout or size. Edit it by hand.")
    return content


class _Editor:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._text = document.text
        self._newline = "\r\n" if "\r\n" in self._text else "\n"
        self._is_json = bool(re.match(r'\s*\{\s*["}]', self._text))
        self._splices: list[_Splice] = []

    def rewrite(self, data: dict[str, Any]) -> str:
        root = self._document.root
        if root is None or root.start == root.end:
            kept = self._text if self._text.endswith("\n") or not self._text else self._text + self._newline
            return kept + self._newline.join(block_lines(data)) + self._newline
        self._change(root, data, key=None)
        self._spell_out_changed_aliases()
        pieces, position = [], 0
        for start, end, text in sorted(self._splices, key=lambda splice: splice[:2]):
            pieces += [self._text[position:start], text]
            position = end
        return "".join(pieces) + self._text[position:]

    def _change(self, node: Node, value: Any, key: Node | None) -> None:
        """`key` is the node's key if it stands in a block mapping, the one place where a new block can start."""
        if node.data == value:
            return
        if node.children and isinstance(node.data, list) and isinstance(value, list) and value:
            self._change_list(node, value)
        elif isinstance(node.data, dict) and isinstance(value, dict) and self._can_keep(node, value):
            self._change_mapping(node, value)
        elif key:
            self._replace_value(key, node, value)
        else:
            gap = " " if node.start == node.end else ""
            self._splices.append(_Splice(node.start, node.end, gap + self._flow(value, self._indent(node.start))))

    def _can_keep(self, mapping: Node, value: dict[str, Any]) -> bool:
        kept = [key.data in value or key.data == "<<" for key in mapping.keys]
        return any(kept) and (kept[0] or mapping.flow or self._starts_line(mapping.keys[0].start))

    def _change_mapping(self, node: Node, value: dict[str, Any]) -> None:
        names = [key.data for key in node.keys]
        for gone, run in groupby(range(len(names)), lambda index: names[index] not in value and names[index] != "<<"):
            indexes = list(run)
            if gone:
                self._remove(node, indexes[0], indexes[-1] + 1)
                continue
            for index in indexes:
                child = node.children[index]
                self._change(child, value.get(names[index], child.data), None if node.flow else node.keys[index])
        # A key that `<<` supplies is overridden here, and not changed at its anchor.
        new = {k: v for k, v in value.items() if k not in names and (k not in node.data or node.data[k] != v)}
        if new:
            self._insert(node, len(names), new)

    def _change_list(self, node: Node, value: list[Any]) -> None:
        from rapidfuzz.distance import Indel  # reading needs none of it

        start = new_start = 0
        for same in Indel.editops([*map(repr, node.data)], [*map(repr, value)]).as_matching_blocks():
            end, new_end = same.a, same.b
            paired = min(end - start, new_end - new_start)
            for offset in range(paired):
                self._change(node.children[start + offset], value[new_start + offset], key=None)
            if start + paired < end:
                self._remove(node, start + paired, end)
            if new_start + paired < new_end:
                self._insert(node, end, value[new_start + paired : new_end])
            start, new_start = end + same.size, new_end + same.size

    def _replace_value(self, key: Node, node: Node, value: Any) -> None:
        after_colon = self._text.index(":", key.end) + 1
        if node.children and not node.flow:
            self._remove(node, 0, len(node.children))
            start, end = after_colon, after_colon
        else:
            start, end = after_colon, max(node.end, after_colon)
        self._splices.append(_Splice(start, end, "" if is_block(value) else f" {inline(value)}"))
        if is_block(value):
            self._add_lines(self._line_end(end), " " * (self._column(key.start) + 2), block_lines(value))

    def _remove(self, node: Node, first: int, past: int) -> None:
        heads, children = node.keys or node.children, node.children
        if not node.flow:
            for index in range(first, past):  # one by one, which leaves the comments between them
                start = self._member_line(node, index)
                end = self._line_end(children[index].end)
                self._splices.append(_Splice(max(start - len(self._newline), 0), end, ""))
        elif past < len(children):
            self._splices.append(_Splice(heads[first].start, heads[past].start, ""))
        else:
            self._splices.append(_Splice(children[first - 1].end, children[-1].end, ""))

    def _insert(self, node: Node, index: int, members: list[Any] | dict[str, Any]) -> None:
        if node.flow:
            self._insert_in_flow(node, index, members)
            return
        line = self._member_line(node, 0)
        indent = " " * self._column(node.keys[0].start) if node.keys else self._indent(line)
        position = self._line_end(node.children[index - 1].end) if index else line - len(self._newline)
        self._add_lines(position, indent, block_lines(members))

    def _insert_in_flow(self, node: Node, index: int, members: list[Any] | dict[str, Any]) -> None:
        first = (node.keys or node.children)[0].start
        indent = self._indent(first) if self._starts_line(first) else None
        comma = ", " if indent is None else f",{self._newline}{indent}"
        if isinstance(members, dict):
            text = comma.join(f"{self._flow(key, None)}: {self._flow(item, indent)}" for key, item in members.items())
        else:
            text = comma.join(self._flow(item, indent) for item in members)
        position = node.children[index - 1].end if index else first
        self._splices.append(_Splice(position, position, comma + text if index else text + comma))

    def _spell_out_changed_aliases(self) -> None:
        """An alias would follow its anchor's change, so it gets the old value in full."""
        changes = list(self._splices)
        for alias, anchor in self._document.aliases:
            reach = anchor.end if anchor.flow else self._line_end(anchor.end)
            follows = any(start <= reach and anchor.start <= end for start, end, _ in changes)
            if follows and not any(start <= alias.start and alias.end <= end for start, end, _ in changes):
                self._splices.append(_Splice(alias.start, alias.end, inline(alias.data)))

    def _add_lines(self, position: int, indent: str, lines: Iterable[str]) -> None:
        self._splices.append(_Splice(position, position, "".join(self._newline + indent + line for line in lines)))

    def _flow(self, value: Any, indent: str | None) -> str:
        if not self._is_json:
            return inline(value)
        return as_json(value) if indent is None else as_json(value, 2).replace("\n", self._newline + indent)

    def _member_line(self, block: Node, index: int) -> int:
        """Where the line starts that holds a member's key or dash."""
        start = self._line_start((block.keys or block.children)[index].start)
        while start and not block.keys and not _DASH.match(self._text, start):
            start = self._line_start(start - 1)
        return start

    def _line_start(self, position: int) -> int:
        return self._text.rfind("\n", 0, position) + 1

    def _line_end(self, position: int) -> int:
        rest = _REST_OF_LINE.match(self._text, position)
        return rest.end() if rest else position

    def _column(self, position: int) -> int:
        return position - self._line_start(position)

    def _starts_line(self, position: int) -> bool:
        return self._column(position) == len(self._indent(position))

    def _indent(self, position: int) -> str:
        blanks = _BLANKS.match(self._text, self._line_start(position))
        return blanks[0] if blanks else ""
