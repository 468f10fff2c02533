"""Paths as people write them."""

from pathlib import Path


def with_tilde(path: Path | str) -> str:
    home = str(Path.home()).rstrip("/")
    return f"~{str(path).removeprefix(home)}" if home and str(path).startswith(f"{home}/") else str(path)
