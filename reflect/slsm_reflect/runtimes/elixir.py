"""Elixir."""

from slsm_reflect.compiling import lazy
from slsm_reflect.runtimes.runtime import Frame, FrameSyntax, Groups, Runtime, by_line

_LIBRARY = lazy(  # matched against the application's name, a space and the module
    r"""(?: elixir|logger|mix|ex_unit|eex|phoenix\w*|plug\w*|ecto\w*|db_connection|postgrex|myxql|bandit|thousand_island
          | jason|poison|decimal|oban|absinthe\w*|finch|mint|req|tesla|httpoison|redix|broadway|gen_stage )[ ]
        | \w*\ :"""
)


def _frame(match: Groups) -> Frame:
    is_own = not _LIBRARY.match(f"{match['app'] or ''} {match['module']}")
    return Frame(match["module"], match["function"], is_own, bool(match["closure"]))


ELIXIR = Runtime(
    "Elixir",
    head=r"\*\*\ \([A-Z][\w.]*+\)",
    crash=r"\*\*\ \([A-Z][\w.]*Error\)\ ",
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
