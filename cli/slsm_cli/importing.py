"""Importing, which is three quarters of a look-up's time, with less work."""

import marshal
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib._bootstrap_external import MAGIC_NUMBER
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import CodeType, ModuleType


class OwnModules(SourceFileLoader):
    """It goes straight to their bytecode. What it lacks, or finds out of date, is left to Python, which writes it."""

    _code: CodeType

    @classmethod
    def install(cls) -> None:
        if not (sys.pycache_prefix or sys.flags.optimize):  # these keep their bytecode elsewhere
            sys.meta_path.insert(0, cls)

    @classmethod
    def find_spec(cls, name: str, path: Sequence[str] | None, _target: object = None) -> ModuleSpec | None:
        if not (path and name.startswith("slsm_")):
            return None
        last = name.rpartition(".")[2]
        return cls._spec_of(name, path[0], last) or cls._spec_of(name, f"{path[0]}/{last}", "__init__")

    def get_code(self, _name: str) -> CodeType:
        return self._code

    @classmethod
    def _spec_of(cls, name: str, folder: str, stem: str) -> ModuleSpec | None:
        source, bytecode = f"{folder}/{stem}.py", f"{folder}/__pycache__/{stem}.{sys.implementation.cache_tag}.pyc"
        try:
            stat = os.stat(source)
            with open(bytecode, "rb", buffering=0) as file:
                content = file.read()
        except OSError:
            return None
        made_from = (int(stat.st_mtime) & 0xFFFFFFFF).to_bytes(4, "little") + stat.st_size.to_bytes(4, "little")
        if not content.startswith(header := MAGIC_NUMBER + bytes(4) + made_from):  # as PEP 552 has it
            return None
        loader = cls(name, source)
        loader._code = marshal.loads(content[len(header) :])
        spec = ModuleSpec(name, loader, origin=source)
        spec.has_location, spec.cached = True, bytecode
        spec.submodule_search_locations = [folder] if stem == "__init__" else None
        return spec


def import_pathlib_alone() -> None:
    """Before Python 3.13, it imports urllib and ipaddress for the sake of `as_uri`. Now that waits until it is used."""
    if sys.version_info >= (3, 13) or "urllib.parse" in sys.modules:
        return
    stand_in = sys.modules["urllib.parse"] = ModuleType("urllib.parse")
    vars(stand_in)["quote_from_bytes"] = lambda path: import_module("urllib.parse").quote_from_bytes(path)
    try:
        import_module("pathlib")
    finally:
        del sys.modules["urllib.parse"]
