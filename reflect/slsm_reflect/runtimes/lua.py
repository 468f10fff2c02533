"""Lua."""

from slsm_reflect.runtimes.runtime import Runtime

LUA = Runtime(
    "Lua",
    footnote=r"stack\ traceback:",
    samples={"lua: a.lua:1: cannot open a\nstack traceback:\n\t[C]: in ?": False},
)
