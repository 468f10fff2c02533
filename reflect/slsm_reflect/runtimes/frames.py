"""The frames of each runtime's stack traces, and which of them are the user's own code.

To add a runtime, add an entry to `RUNTIMES` with a sample. What changes with each deploy (line numbers, release
folders, bundle hashes, the numbers of anonymous functions) never enters a frame.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from slsm_reflect.compiling import lazy
from slsm_reflect.runtimes import libraries

Groups = dict[str, Any]  # of a frame's regex; None for one that did not match


class Frame(NamedTuple):
    module: str
    function: str  # of a closure, the function that holds it, where the runtime says
    is_own: bool
    is_closure: bool = False

    @property
    def name(self) -> str:
        return ".".join(filter(None, (self.module, self.function)))


class FrameSyntax(NamedTuple):
    name: str
    hints: tuple[str, ...]  # the regex is tried only on a trace that holds one of these
    regex: re.Pattern[str]
    read: Callable[[Groups], Frame]
    samples: dict[str, str]  # a trace, and its place
    innermost_last: bool = False


# Frameworks have a file of this name in many folders, so the folder says which is meant.
_STOCK_FILES = ("views", "models", "tasks", "forms", "serializers", "admin", "signals", "route", "page", "index")
_FOLDER_FILES = ("__init__", "__main__", "mod")
_STOCK_FOLDERS = ("src", "app", "lib", "dist", "build", "out", "current", "assets", "js")
_FOLDER_MARK = lazy(r"[/\\]")
_BUNDLE_HASH = lazy(r"[.-] (?=[\w-]*\d|(?:[a-z_-]*[A-Z]){3}) (?:\w{7,}|[\w-]{8}) $ | ^[\da-f]{8,}$ | ^\d+$")
_JVM_CLOSURE = lazy(r"(?:lambda|\$anonfun)\$ (\w+) | (\w+) \$lambda")
_DOTNET_GENERATED = lazy(r"g__(\w+)\| | <(\w+)>\$?>?([bd])__")
_GENERICS = lazy(r"`\d+ | \[[^\[\]]*+\]")
_JS_RECEIVER = lazy(r"(?!(?:Object|Module|Function|Promise|Generator|Timeout|Immediate|Layer)$) [A-Z]\w{2,}")
_JS_NO_NAME = lazy(r".{0,2} | <\w+> | eval | exports | _onTimeout | _(?:callee|loop|ref|temp)\d*\$?")  # a compiler's
_GO_CLOSURE = lazy(r"(?:\.(?:func|gowrap|deferwrap)?\d+ | -range\d+)+$")
_PHP_HANDLER = lazy(r"(?i) handle_?error | error_?handler")  # it turns a warning into an exception of the caller's
_RUST_NOISE = lazy(r"::h[\da-f]{16}$ | ^< | \ as\ .*>(?=::) | (?:::)?<[^<>]*> | \[[\da-f]+\]")


def _module_of(path: str) -> str:
    *folders, file = _FOLDER_MARK.split(path.partition("?")[0])
    stem = _BUNDLE_HASH.sub("", file.rpartition(".")[0].removesuffix(".min") or file) or "bundle"
    folder = folders[-1] if folders and folders[-1].replace("_", "").isalpha() else ""
    if not folder or folder in _STOCK_FOLDERS:
        return stem
    return folder if stem in _FOLDER_FILES else f"{folder}.{stem}" if stem in _STOCK_FILES else stem


def _python(match: Groups) -> Frame:
    path, function = match["path"], match["function"] or "<module>"
    is_closure = function.startswith("<")
    return Frame(_module_of(path), "" if is_closure else function, not libraries.PYTHON.search(path), is_closure)


def _jvm(match: Groups) -> Frame:
    owner, _, method = match["name"].rpartition(".")
    outer, *inner = owner.rpartition(".")[2].split("$")
    is_closure = any(map(str.isdigit, inner))
    if closure := _JVM_CLOSURE.match(method):
        method, is_closure = closure[1] or closure[2], True
    elif is_closure:  # Kotlin names the class of a closure after its function
        method = next((part for part in inner if part[:1].islower()), method)
    method = "new" if method in ("<init>", "<clinit>") else method.partition("$")[0]
    return Frame(outer, method, not libraries.JVM.search(match["name"]), is_closure)


def _dotnet(match: Groups) -> Frame:
    name = _GENERICS.sub("", match["name"]).replace("+", ".").replace("..ctor", ".new")
    is_own = not libraries.DOTNET.match(name)
    if "<" not in name:
        owner, _, method = name.rpartition(".")
        return Frame(owner.rpartition(".")[2], method, is_own)
    owner, generated = name.partition(".<")[0].rpartition(".")[2], _DOTNET_GENERATED.search(name)
    if not generated:
        return Frame(owner, "", is_own, is_closure=True)
    return Frame(owner, generated[1] or generated[2], is_own, generated[3] == "b")


def _javascript(match: Groups) -> Frame:
    path = match["path"] or match["bare"]
    *receivers, function = (match["function"] or "").split(".")
    if path in ("<anonymous>", "native"):
        return Frame(".".join(receivers), function, is_own=False)
    module, is_own = _module_of(path.removeprefix("node:")), not libraries.JAVASCRIPT.search(path)
    if _JS_NO_NAME.fullmatch(function):
        return Frame(module, "", is_own, is_closure=True)
    if receivers and _JS_RECEIVER.fullmatch(receivers[-1]):  # a bundle has many classes in one file
        module = receivers[-1]
    return Frame(module, function, is_own)


def _go(match: Groups) -> Frame:
    name = _GENERICS.sub("", match["name"]).replace("(*", "").replace(")", "").removesuffix("-fm")
    package, _, function = name.rpartition("/")[2].partition(".")
    named = _GO_CLOSURE.sub("", function)
    is_own = not (libraries.GO_PACKAGE.match(name) or libraries.GO_PATH.search(match["path"]))
    return Frame(package, named, is_own, named != function)


def _ruby(match: Groups) -> Frame:
    within, _, label = match["label"].rpartition(" in ")
    function = "" if label.startswith("<") else label.replace("#", ".").rpartition(".")[2]
    is_closure = "block" in within or not function
    is_built_in = match["again"] is not None and not is_closure  # a method in C has its caller's file and line
    is_own = not is_built_in and not libraries.RUBY.search(match["path"])
    return Frame(_module_of(match["path"]), function, is_own, is_closure)


def _php(match: Groups) -> Frame:
    """A line of PHP's trace has the file of one frame, and the next line has its function."""
    owner, _, function = (match["function"] or "").replace("->", "::").rpartition("::")
    is_closure = not function or "{" in match["function"]
    is_built_in = (match["again"] is not None and not is_closure) or _PHP_HANDLER.search(function)
    is_own = not is_built_in and not libraries.PHP.search(match["path"])
    module = owner.rpartition("\\")[2] if owner and not is_closure else _module_of(match["path"])
    return Frame(module, "" if is_closure else function.rpartition("\\")[2], is_own, is_closure)


def _rust(match: Groups) -> Frame:
    parts = _RUST_NOISE.sub("", match["name"]).split("::")
    named = [part for part in parts if not part.startswith("{")] or [""]
    is_own = len(named) > 1 and not libraries.RUST.search(f"{named[0]} {match['path'] or ''}")
    return Frame("".join(named[-2:-1]), named[-1], is_own, len(named) < len(parts))


def _elixir(match: Groups) -> Frame:
    is_own = not libraries.ELIXIR.match(f"{match['app'] or ''} {match['module']}")
    return Frame(match["module"], match["function"], is_own, bool(match["closure"]))


def _sql(match: Groups) -> Frame:
    return Frame("", match["function"].replace('"', ""), is_own=True)


def _file(match: Groups) -> Frame:
    is_own = not (libraries.PHP.search(match["path"]) or libraries.RUST.search(match["path"]))
    return Frame(_module_of(match["path"]), "", is_own, is_closure=True)


def _regex(source: str) -> re.Pattern[str]:
    return lazy(source, re.MULTILINE)


# The first that finds a frame reads the trace. A database's frames stand in a client's trace, and lie deeper.
RUNTIMES = (
    FrameSyntax(
        "PL/pgSQL",
        ("SQL function ",),
        _regex(r"""SQL\ function\ (?P<function>[\w."]++) (?:\(|\ statement|\ during)"""),
        _sql,
        {"division by zero\nCONTEXT:  PL/pgSQL function total(integer) line 9 at RETURN": "total"},
    ),
    FrameSyntax(
        "Python",
        ('File "',),
        _regex(r"""^[ |]*+ File\ "(?P<path>[^"\n]++)",\ line\ \d++ (?:,\ in\ (?P<function>\S++))?"""),
        _python,
        {
            'Traceback (most recent call last):\n  File "/srv/7/cart.py", line 3, in total\n'
            '  File "/srv/7/cart.py", line 3, in <listcomp>\n'
            '  File "/usr/lib/python3.11/json/__init__.py", line 346, in loads\nValueError: no': "cart.total",
        },
        innermost_last=True,
    ),
    FrameSyntax(
        "Go",
        (".go:",),
        _regex(r"^[ \t]*+ (?!created\ by) (?P<name>\S+?) (?:\([^()\n]*+\))? \n [ \t]++ (?P<path>\S+\.go):\d"),
        _go,
        {
            "panic: no\n\ngoroutine 7 [running]:\nstrings.Repeat({0x0, 0x1})\n\t/usr/lib/go/src/strings/s.go:5 +0x5\n"
            "example.com/shop/cart.(*Cart).Total.func2(...)\n\t/src/cart/cart.go:12": "cart.Cart.Total",
        },
    ),
    FrameSyntax(
        "Rust",
        ("backtrace:",),
        _regex(r"^\ *+\d++:\ ++ (?:0x\w++\ -\ )? (?P<name>\S.*+) (?:\n\ ++at\ (?P<path>\S++))?"),
        _rust,
        {
            "thread 'main' panicked at src/cart.rs:3:5:\nno\nstack backtrace:\n   0: rust_begin_unwind\n"
            "   1: core::panicking::panic_fmt\n   2: shop::cart::total::{{closure}}\n"
            "             at ./src/cart.rs:3:5": "cart.total",
        },
    ),
    FrameSyntax(
        "JVM",
        (".java:", ".kt:", ".scala:", ".groovy:", ".clj:", "(Unknown Source", "(SourceFile"),
        _regex(r"^[ \t]*+ at\ (?:[\w.@-]*+/){0,2} (?P<name>[\w$.<>/-]++) \("),
        _jvm,
        {
            "java.lang.Error: no\n\tat java.base/java.util.Optional.get(Optional.java:1)\n"
            "\tat com.shop.Cart.lambda$total$3(Cart.java:12) ~[classes/:na]": "Cart.total",
            "kotlin.NotImplementedError: no\n\tat com.shop.Cart$total$2.invokeSuspend(Cart.kt:12)": "Cart.total",
        },
    ),
    FrameSyntax(
        "Ruby",
        (":in `", ":in '"),
        _regex(
            r"""^[ \t]*+ (?:from\ |\w++\ \([\d.]++\)\ (?=lib/))? (?P<at>(?P<path>[^\s:]++|<internal:\S+>):\d++)
                :in\ [`'](?P<label>[^'\n]++)' (?P<again>(?=.*+\n(?:.*+\n){0,4}?[ \t]*+(?:from\ )?(?P=at):in\ ))?"""
        ),
        _ruby,
        {
            "/app/cart.rb:3:in `fetch': key not found: :sku (KeyError)\n\tfrom /app/cart.rb:3:in `block in total'\n"
            "\tfrom /app/cart.rb:2:in `each'\n\tfrom /app/cart.rb:2:in `total'": "cart.total",
            "NoMethodError (undefined method 'sku' for nil):\n\napp/models/cart.rb:3:in 'Cart#total'": "cart.total",
        },
    ),
    FrameSyntax(
        "PHP",
        ("\n#0 ",),
        _regex(
            r"""(?<!\S) (?P<path>[^\s(]+\.php) [:(] (?P<line>\d++) .*+ \n (?:.*+\n)?? (?= \#\d++\ (?: \{main\} |
                (?: (?P<again>(?P=path)\((?P=line)\)) | [^\s(]++\(\d++\) | \[internal\ function\] )
                :\ (?P<function>[^\s(]++) ) )"""
        ),
        _php,
        {
            "DivisionByZeroError: no in /app/Cart.php:3\nStack trace:\n#0 /app/Cart.php(3): intdiv()\n"
            "#1 /app/index.php(9): App\\Cart->total()\n#2 {main}": "Cart.total",
        },
    ),
    FrameSyntax(
        "Elixir",
        (".ex:", ".exs:"),
        _regex(
            r"""^[ \t]++ (?:\((?P<app>\w++)[^)\n]*+\)\ )? (?:\S+:\d++:\ )? (?P<closure>anonymous\ fn\S*+\ in\ )?
                (?P<module>:\w++|[A-Z][\w.]*) \. (?P<function>[\w?!]++) [/(]"""
        ),
        _elixir,
        {
            "** (KeyError) key :sku not found\n    (elixir 1.14.0) lib/map.ex:318: Map.fetch!/2\n"
            "    (shop 0.1.0) lib/shop/cart.ex:3: anonymous fn/2 in Shop.Cart.total/1": "Shop.Cart.total",
        },
    ),
    FrameSyntax(
        "JavaScript",
        ("js:", ".ts:", ".tsx:", ".jsx:", "(node:"),
        _regex(
            r"""^[ \t]*+ at\ (?:async\ )?+(?:new\ )?+ (?: (?P<bare>[^\s(]\S*?):\d++:\d++ (?!\S)
                | (?:[gs]et\ )? (?P<function>\S++) (?:\ \[as\ [^\]\n]++\])?
                  \ \( (?P<path><anonymous>|native|.+?(?=:\d++:\d++\))) )"""
        ),
        _javascript,
        {
            "TypeError: no\n    at /srv/9f2/cart.js:3:1\n    at Array.map (<anonymous>)\n"
            "    at async Object.total (/srv/9f2/cart.js:2:1)": "cart.total",
            "TypeError: no\n    at parse (/app/node_modules/qs/index.js:1:2)\n"
            "    at total (file:///app/dist/server-4f9a01bc.js:1:88)": "server.total",
        },
    ),
    FrameSyntax(
        ".NET",
        ("   at ",),
        _regex(r"^[ \t]*+ at\ (?P<name>[^\s(]++) \("),
        _dotnet,
        {
            "System.Exception: no\n   at System.Linq.Enumerable.First[T](IEnumerable`1 source)\n"
            "   at Shop.Cart.<>c__DisplayClass2_0.<Total>b__1(Line l) in /src/Cart.cs:line 3": "Cart.Total",
            "System.Exception: no\n   at Shop.Cart.<Total>d__4.MoveNext()": "Cart.Total",
        },
    ),
    FrameSyntax(
        "a file and no trace",
        (" panicked at ", ".php"),
        _regex(r"(?:\ panicked\ at\ (?:'.{0,300}',\ )?|\ in\ ) (?P<path>\S+\.(?:rs|php)) (?::|\ on\ line\ )\d"),
        _file,
        {
            "thread 'main' panicked at src/cart.rs:3:5:\nno": "cart",
            'Undefined array key "sku" in /app/Cart.php on line 3': "Cart",
        },
    ),
)


def frames_in(trace: str) -> Iterator[tuple[Frame, re.Match[str]]]:
    """The frames of one exception, innermost first, each with where it stands in the text."""
    for runtime in RUNTIMES:
        if any(hint in trace for hint in runtime.hints) and runtime.regex.search(trace):
            matches = runtime.regex.finditer(trace)
            ordered = reversed(list(matches)) if runtime.innermost_last else matches
            return ((_read(runtime.read, tuple(match.groupdict().items())), match) for match in ordered)
    return iter(())


@lru_cache(maxsize=4096)
def _read(read: Callable[[Groups], Frame], groups: tuple[tuple[str, Any], ...]) -> Frame:
    """A log has the same frames over and over."""
    return read(dict(groups))
