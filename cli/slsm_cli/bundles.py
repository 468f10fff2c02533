"""Importing a command's modules from one file. To find and read 130 of them one by one is a tenth of a look-up.

A bundle lies among the bytecode, and is only a cache: it is made again when any of its sources has changed.
"""

import marshal
import os
import sys
from contextlib import ExitStack, suppress
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import CodeType, ModuleType

FOR_AN_ANSWER = ("slsm_memory.lookup.known", "slsm_reflect.diagnosis.wording", "slsm_daemon.changes.failures")

_are_used = False

_Row = tuple[str, str, tuple[int, int], CodeType | None]  # a module's name, its source, that file's stamp, and its code


def use() -> None:
    """Only in a process that runs one command, since a bundle takes all of slsm's modules that are loaded."""
    global _are_used
    has_other_bytecode = sys.pycache_prefix or sys.flags.optimize
    _are_used = not (has_other_bytecode or "PYTHONPROFILEIMPORTTIME" in os.environ)  # whose profile would miss them


def import_bundled(name: str, later: tuple[str, ...] = ()) -> None:
    """Prepares for `import name`. It will nearly always come to import the `later` ones too."""
    _import_pathlib_alone()
    if not _are_used:
        return
    source = sys.modules[name.partition(".")[0]].__path__[0]
    path = f"{source}/__pycache__/{name}.{sys.implementation.cache_tag}.bundle"
    if rows := _read(path):
        _run([row for row in rows if row[0] not in sys.modules])
    elif os.access(os.path.dirname(path), os.W_OK):
        for each in (name, *later):
            import_module(each)
        _write(path)


def _import_pathlib_alone() -> None:
    """Before Python 3.13, it imports urllib and ipaddress for the sake of `as_uri`. Now that waits until it is used."""
    if sys.version_info >= (3, 13) or "urllib.parse" in sys.modules:
        return
    stand_in = sys.modules["urllib.parse"] = ModuleType("urllib.parse")
    vars(stand_in)["quote_from_bytes"] = lambda path: import_module("urllib.parse").quote_from_bytes(path)
    try:
        import_module("pathlib")
    finally:
        del sys.modules["urllib.parse"]


def _read(path: str) -> list[_Row]:
    """Nothing if it is missing, damaged or out of date, or was copied here from another installation."""
    with suppress(OSError, EOFError, ValueError, TypeError), open(path, "rb", buffering=0) as file:
        made_at, rows = marshal.loads(file.read())
        if made_at == path and all(_stamp_of(source) == stamp for _, source, stamp, _ in rows):
            return list(rows)
    return []


def _write(path: str) -> None:
    """Python keeps modules in the order in which they finished, so each comes after those that it needs."""
    own = [(name, module.__file__) for name, module in list(sys.modules.items()) if name.startswith("slsm_")]
    draft = f"{path}.{os.getpid()}"
    with suppress(OSError), ExitStack() as stack:
        rows = [
            (name, file, _stamp_of(file), SourceFileLoader(name, file).get_code(name)) for name, file in own if file
        ]
        with open(draft, "wb") as bundle:
            stack.callback(os.unlink, draft)  # if the disk is full
            marshal.dump((path, rows), bundle)
        os.replace(draft, path)
        stack.pop_all()


def _run(rows: list[_Row]) -> None:
    """All the modules are there before any runs, as a package is while it imports its own."""
    for name, source, _, _ in rows:
        sys.modules[name] = _module(name, source)
    for name, _, _, code in rows:
        package, _, last = name.rpartition(".")
        exec(code or "", vars(sys.modules[name]))
        if package:
            setattr(sys.modules[package], last, sys.modules[name])


def _module(name: str, source: str) -> ModuleType:
    module, spec = ModuleType(name), ModuleSpec(name, SourceFileLoader(name, source), origin=source)
    spec.has_location = True
    if source.endswith("/__init__.py"):
        module.__path__ = spec.submodule_search_locations = [os.path.dirname(source)]
    module.__spec__, module.__loader__, module.__package__, module.__file__ = spec, spec.loader, spec.parent, source
    return module


def _stamp_of(source: str) -> tuple[int, int]:
    stat = os.stat(source)
    return stat.st_mtime_ns, stat.st_size
