"""Rust."""

from slsm_reflect.compiling import lazy
from slsm_reflect.runtimes.runtime import Frame, FrameSyntax, Groups, Runtime, by_line, module_of

_LIBRARY = lazy(r"/rustc/ | cargo/(?:registry|git)/ | (?:^|/)library/(?:core|std|alloc)/")
_LIBRARY_CRATE = lazy(  # for a frame with no path
    r"core|std|alloc|test|__rustc|tokio|futures\w*|anyhow|eyre|hyper|axum|actix\w*|tower\w*|serde\w*|rayon\w*"
)
_NOISE = lazy(r"::h[\da-f]{16}$ | ^< | \ as\ .*>(?=::) | (?:::)?<[^<>]*> | \[[\da-f]+\]")


def _frame(match: Groups) -> Frame:
    parts = _NOISE.sub("", match["name"]).split("::")
    named = [part for part in parts if not part.startswith("{")] or [""]
    is_library = _LIBRARY.search(match["path"]) if match["path"] else _LIBRARY_CRATE.fullmatch(named[0])
    is_own = len(named) > 1 and not is_library
    return Frame("".join(named[-2:-1]), named[-1], is_own, len(named) < len(parts))


def _file(match: Groups) -> Frame:
    return Frame(module_of(match["path"]), "", not _LIBRARY.search(match["path"]), is_closure=True)


RUST = Runtime(
    "Rust",
    link=r"[Cc]aused\ by:\ ?",
    footnote=r"stack\ backtrace:",
    crash=r"thread\ '.*\ panicked\ at\ ",
    death=r"thread\ 'main'",
    echo=r"""error:\ (?:could\ not\ compile|aborting\ due\ to) | For\ more\ information | Some\ errors\ have\ detailed
             | test\ result:\ FAILED""",
    samples={"thread 'main' panicked at a.rs:4:5:\nno stock\nstack backtrace:\n   0: a::pay": True},
    frames=(
        FrameSyntax(
            ("backtrace:",),
            by_line(r"^\ *+\d++:\ ++ (?:0x\w++\ -\ )? (?P<name>\S.*+) (?:\n\ ++at\ (?P<path>\S++))?"),
            _frame,
            {
                "thread 'main' panicked at src/cart.rs:3:5:\nno\nstack backtrace:\n   0: rust_begin_unwind\n"
                "   1: core::panicking::panic_fmt\n   2: shop::cart::total::{{closure}}\n"
                "             at ./src/cart.rs:3:5": "cart.total",
            },
        ),
        FrameSyntax(
            (" panicked at ",),
            by_line(r"\ panicked\ at\ (?:'.{0,300}',\ )? (?P<path>\S+\.rs):\d"),
            _file,
            {"thread 'main' panicked at src/cart.rs:3:5:\nno": "cart"},
        ),
    ),
)
