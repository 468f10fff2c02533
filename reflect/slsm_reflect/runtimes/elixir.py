"""Elixir."""

from slsm_reflect.compiling import lazy
from slsm_reflect.runtimes.runtime import Frame, FrameSyntax, Groups, Runtime, by_line

_LIBRARY = lazy(  # matched against the application's name, a space and the module
    r"""(?:elixir|logger|mix|ex_unit|eex)\  | \w*+\ (?: : | (?: Phoenix|Plug|Ecto|DBConnection|Postgrex|MyXQL
        | Bandit|ThousandIsland|Jason|Poison|Decimal|Oban|Absinthe|Finch|Mint|Req|Tesla|HTTPoison|Redix
        | Broadway|GenStage ) \b )"""
)


def _frame(match: Groups) -> Frame:
    is_own = not _LIBRARY.match(f"{match['app'] or ''} {match['module']}")
    return Frame(match["module"], match["function"], is_own, bool(match["closure"]))


ELIXIR = Runtime(
    "Elixir",
    frame=r"(?:\(\w++[^)]*+\)\ )? \S+\.(?:exs?|erl|h?eex):\d++:\ (?:[A-Z:(]|anonymous)",
    footnote=r"(?:Last\ message|State|Function|Client\ \#PID)\b",
    head=r"\*\*\ \((?:[A-Z][\w.]*+|exit|throw|stop)\)",
    crash=r"\*\*\ \((?:[A-Z][\w.]*Error|exit|throw|stop)\)\ ",
    samples={"** (KeyError) key :sku not found\n    (shop 0.1.0) lib/cart.ex:3: Cart.total/1": False},
    frames=(
        FrameSyntax(
            (".ex:", ".exs:"),
            by_line(
                r"""^[ \t]++ (?:\((?P<app>\w++)[^)\n]*+\)\ )? (?:\S+:\d++:\ )? (?P<closure>anonymous\ fn\S*+\ in\ )?
                    (?P<module>:\w++|[A-Z][\w.]*) \. (?P<function>[\w?!]++) [/(]"""
            ),
            _frame,
            {
                "** (KeyError) key :sku not found\n    (elixir 1.14.0) lib/map.ex:318: Map.fetch!/2\n"
                "    (shop 0.1.0) lib/shop/cart.ex:3: anonymous fn/2 in Shop.Cart.total/1": "Shop.Cart.total",
            },
        ),
    ),
)
