"""Ruby, with Rails and RSpec."""

from slsm_reflect.compiling import lazy
from slsm_reflect.runtimes.runtime import Frame, FrameSyntax, Groups, Runtime, by_line, module_of

_FILE = r"(?: \S+ | (?:[A-Z]:)?/[^:\n]++ )"  # only a whole path may have spaces
_EXCEPTION = rf"{_FILE}:\d+:in\ [`'].*\ \([A-Z][\w:]*\)$"
EXCEPTION = lazy(_EXCEPTION)
_PLACE = rf"{_FILE}:\d+:in\ [`'][^']*+':\ "
_RAILS_HEAD = r"[A-Z][\w:]*+\ \((.*)\):?$"
OPEN_HEAD = lazy(r"[A-Z]\w*+ (?:::\w++)*+ (?<=\w(?:Error|ption)) \ \( (?!.*\):?$)")  # its message has more lines
_SOURCE_LINE = lazy(r"[\w/.-]++:\d++:\ ")
_GENERATED = lazy(r"_\w+_\d+_\d+ | __tilt_\d+")  # a template's method
_LIBRARY = lazy(
    r"/gems/ | /lib/ruby/ | /vendor(?:_ruby)?/ | ^vendor/ | ^<internal: | ^lib/(?:active|action)_ | /bin/\w+$"
)


def _frames(before: str) -> str:
    """A method in C has its caller's file and line, so the same place soon comes `again`."""
    return rf"""^[ \t]*+ {before} (?P<at>(?P<path>(?:[A-Z]:)?/[^:\n]++|[^\s:]++|<internal:\S+>):\d++)
                :in\ [`'](?P<label>[^'\n]++)'
                (?P<again>(?=.*+\n(?:.*+\n){{0,4}}?[ \t]*+{before}(?P=at):in\ ))?"""


def repeats_place(text: str, earlier: list[str]) -> bool:
    """Rails starts the trace of a syntax error with the lines of its message."""
    if not _SOURCE_LINE.match(text):
        return False
    return any(each.endswith("):") for each in earlier[:30]) and text in "".join(earlier[:30])


def _frame(match: Groups) -> Frame:
    within, _, label = match["label"].rpartition(" in ")
    function = "" if label.startswith("<") else label.replace("#", ".").rpartition(".")[2]
    function = "" if _GENERATED.fullmatch(function) else function
    is_closure = "block" in within or not function
    is_built_in = match["again"] is not None and not is_closure
    is_own = not is_built_in and not _LIBRARY.search(match["path"])
    return Frame(module_of(match["path"]), function, is_own, is_closure)


RUBY = Runtime(
    "Ruby",
    frame=rf"from\ {_FILE}:\d+:in\ | (?:\[[\w-]++\]\ )*+ (?:\S++\ \([\w.]++\)\ )? {_FILE}:\d+:in\ [`'][^']*'\ *$",
    footnote=r"Did\ you\ mean",
    lead_in=r"Completed\ 5\d\d\ ",
    crash=_EXCEPTION,
    death=r".*:in\ [`']<main>'",
    prefixed=r"(?:\S++\ \(\S++\ )? [^\s:]++:\d++:in\ ",
    placed=rf"{_PLACE} | Information\ for\ cause:\ ",
    relisting=r"Information\ for:\ ",  # Rails lists the causes, and then gives each again with its frames
    implicit=rf"{_PLACE} | (?:Information\ for\ cause:\ )? {_RAILS_HEAD}",
    worded=_RAILS_HEAD,
    installed=r"/gems/",
    samples={
        "a.rb:2:in 'pay': no (RuntimeError)\n\tfrom a.rb:5:in '<main>'\na.rb:1:in 'ask': why (IOError)": True,
        "KeyError (no sku):\n\napp/cart.rb:3:in `total'\nrack (3.0.8) lib/rack/etag.rb:29:in `call'": False,
    },
    frames=(
        FrameSyntax(
            (":in `", ":in '"),
            by_line(_frames(r"(?:from\ |\w++\ \([\d.]++\)\ (?=lib/))?")),
            _frame,
            {
                "/app/cart.rb:3:in `fetch': key not found (KeyError)\n\tfrom /app/cart.rb:3:in `block in total'\n"
                "\tfrom /app/cart.rb:2:in `each'\n\tfrom /app/cart.rb:2:in `total'": "cart.total",
                "NoMethodError (undefined method 'sku' for nil):\n\napp/cart.rb:3:in 'Cart#total'": "cart.total",
            },
        ),
    ),
)

RSPEC = Runtime(
    "RSpec",
    samples={},
    frames=(
        FrameSyntax(
            (":in `", ":in '"),
            by_line(_frames(r"\#\ ")),
            _frame,
            {
                "KeyError:\n  key not found: :sku\n# ./lib/cart.rb:3:in 'fetch'\n# ./lib/cart.rb:3:in 'total'\n"
                "# ./spec/cart_spec.rb:5:in 'block (2 levels) in <top (required)>'": "cart.total",
            },
        ),
    ),
)
