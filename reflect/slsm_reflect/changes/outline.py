"""What a file of source code defines and imports. It goes by indentation, and so serves every language alike."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from slsm_reflect.compiling import lazy

_MAX_HEAD_CHARS = 300
_MAX_STATEMENT_LINES = 12

_DEFINITION = lazy(
    r"""(?: [\w()]++\ )*? (?: defp? | class | function\*? | func(?:\ \([^)]*+\))? | fn | fun | sub | module | struct
                            | interface | enum | trait )
        \ (?! (?:in|is|and|or|not|if|else|for|of|as|import)\  ) (?:self\.)? ([\w$]++)
      | (?: [\w.$]++[ .] )*? ([\w$]++) \ ?[:=]\ ? (?:async\ )? (?: function\b | (?:\([^()]*+\)|[\w$]++)[^=]{0,60}=> )
      | (?! (?:if|else|for|foreach|while|switch|catch|return|await|new|try|with|using)\b )
        (?: [\w<>\[\],?*&:@]++\ )*+ [*&]? (?:\w++::)* ([\w$]++) \( (?! .*(?:=>|function\b) ) .* \{$"""
)
_SETTING = lazy(
    r"""(?:(?:export|const|let|var|static|final|public|private)\ )*+ (?:\w++\.)*+ ["']?([\w$-]++)["']?\ *[:=]"""
)
_IMPORT = lazy(
    r"""^[ \t]*+ (?: from\ (?P<module>[\w.]++)\ import\ (?P<names> \([^)]{0,2000}\) | .*+ )
                  | import\ (?P<names_>[^'";]{1,2000}?)\ from\ ["'](?P<module_>[^"'\n]++)
                  | (?:import|use)\ (?:static\ )? (?P<modules>[\w.:\\, ]++) )
      | (?: ^[ \t]*+ (?:const|let|var)\ (?P<names__>[^=;]{1,500}+)=[^;\n]{0,40}? | \b )
        (?:require|require_relative|import)[( ]["'](?P<module__>[^"'\n]++)""",
    re.MULTILINE,
)
_NAME = lazy(r"[^\W\d][\w$]*+")
_COMMENTS = ("#", "//", "/*", "* ", "*/")
_QUOTES = ('"""', "'''")


class Outline:
    """Lines count from 0."""

    def __init__(self, lines: Sequence[str]) -> None:
        self.lines = lines

    def is_code(self, index: int) -> bool:
        """And no comment, docstring or blank line."""
        return index in self._parents

    def within(self, index: int) -> list[str]:
        """The functions and classes that a line is part of, innermost first. Outside any, the variable that it sets."""
        heads = [self.lines[head].strip()[:_MAX_HEAD_CHARS] for head in self._heads(index)]
        names = list(filter(None, map(defined_by, heads)))
        return names or list(filter(None, map(set_by, heads[-1:])))

    def body(self, index: int) -> range:
        """Of the innermost function around a line. Outside any, the statement that it is part of."""
        heads = list(self._heads(index))
        head = next((each for each in heads if defined_by(self.lines[each].strip()[:_MAX_HEAD_CHARS])), None)
        return self._block(head if head is not None else heads[-1] if heads else index)

    def find(self, function: str) -> Iterator[range]:
        """Each function or class of that name."""
        for index, line in enumerate(self.lines):
            if function in line and self.is_code(index) and defined_by(line.strip()[:_MAX_HEAD_CHARS]) == function:
                yield self._block(index)

    def statement(self, index: int) -> str:
        """A line, with those that its brackets reach into."""
        text = ""
        for line in self.lines[index : index + _MAX_STATEMENT_LINES]:
            text += f"{line}\n"
            if sum(map(text.count, "([")) <= sum(map(text.count, ")]")):
                break
        return text

    def _heads(self, index: int) -> Iterator[int]:
        while index in self._parents:
            yield index
            index = self._parents[index]

    def _block(self, head: int) -> range:
        later = (index for index in range(head + 1, len(self.lines)) if self._parents.get(index, head) < head)
        return range(head, next(later, len(self.lines)))

    @cached_property
    def _parents(self) -> dict[int, int]:
        """For each line of code, the nearest one above it that is indented less, or -1."""
        parents: dict[int, int] = {}
        open_heads, closing, previous = [(-1, -1)], "", ":"
        for index, line in enumerate(self.lines):
            text = line.strip()
            if closing or (previous[-1] == ":" and text.lstrip("r").startswith(_QUOTES)):
                rest, closing = (text, closing) if closing else (text.lstrip("r")[3:], text.lstrip("r")[:3])
                closing = "" if closing in rest else closing
            elif text and text != "*" and not text.startswith(_COMMENTS):
                goes_on = text[0] in ")]}{"  # the head above it, as the end of a long signature does
                depth, previous = len(line) - len(line.lstrip()) + goes_on, text
                while open_heads[-1][0] >= depth:
                    open_heads.pop()
                parents[index] = open_heads[-1][1]
                if not goes_on:
                    open_heads.append((depth, index))
        return parents


@lru_cache(maxsize=4096)
def defined_by(head: str) -> str:
    """The function or class that a stripped line begins, if any."""
    found = _DEFINITION.match(head)
    return found[found.lastindex or 0] if found else ""


def set_by(line: str) -> str:
    """The variable or key that a stripped line gives a value, if any."""
    found = _SETTING.match(line)
    return found[1] if found else ""


def names_in(code: str) -> set[str]:
    return set(_NAME.findall(code))


def imports_in(code: str) -> dict[str, set[str]]:
    """Each module, with the names that the file knows it or its parts by."""
    imports: dict[str, set[str]] = {}
    for found in _IMPORT.finditer(code):
        parts = {name.rstrip("_"): text for name, text in found.groupdict().items() if text}
        listed = [(each.split()[0], each) for each in parts.get("modules", "").split(",") if each.strip()]
        for module, names in listed or ([(parts["module"], parts.get("names", ""))] if "module" in parts else []):
            imports.setdefault(module, set()).update(names_in(names) - {"as", "type"})
    return imports
