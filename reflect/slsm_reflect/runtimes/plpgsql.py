"""PostgreSQL's functions."""

from slsm_reflect.runtimes.runtime import Frame, FrameSyntax, Groups, Runtime, by_line


def _frame(match: Groups) -> Frame:
    return Frame("", match["function"].replace('"', ""), is_own=True)


PLPGSQL = Runtime(
    "PL/pgSQL",
    samples={},
    frames=(
        FrameSyntax(
            ("SQL function ",),
            by_line(r"""SQL\ function\ (?P<function>[\w."]++) (?:\(|\ statement|\ during)"""),
            _frame,
            {"division by zero\nCONTEXT:  PL/pgSQL function total(integer) line 9 at RETURN": "total"},
        ),
    ),
)
