"""What a function does, apart from how it is written. A formatter's commit touches every function and breaks none."""

import ast
import warnings
from collections.abc import Sequence

from slsm_reflect.compiling import lazy

_MAX_PARSED_LINES = 400

_TOKEN = lazy(
    r"""(?P<quote>["']) (?P<text> (?:\\.|(?!(?P=quote)).)*+ ) (?P=quote) | \w++ | ,(?!\s*+[)\]}]) | [^\s,;]"""
)


def essence_of(lines: Sequence[str], *, is_python: bool) -> str:
    """Equal for two versions that differ only in layout and quotes, or in Python's comments and type hints."""
    code = "\n".join(lines)
    if not is_python:
        return " ".join(repr(token["text"]) if token["quote"] else token[0] for token in _TOKEN.finditer(code))
    if len(lines) > _MAX_PARSED_LINES:
        return code
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(f"if 1:\n{code}" if code[:1].isspace() else code)
        return ast.dump(_Bare().generic_visit(tree))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return code


class _Bare(ast.NodeTransformer):
    """The hints of a class stay, since a dataclass or a model acts on them."""

    def visit(self, node: ast.AST) -> ast.AST | None:
        match node:
            case ast.Expr(ast.Constant(str())):
                return None
            case ast.Constant():
                node.kind = None
            case ast.arg():
                node.annotation = None
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                node.returns, node.body = None, list(map(_without_hint, node.body))
        return self.generic_visit(node)


def _without_hint(statement: ast.stmt) -> ast.stmt:
    if isinstance(statement, ast.AnnAssign) and statement.value:
        return ast.Assign([statement.target], statement.value)
    return statement
