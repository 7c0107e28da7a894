"""Golly's module for scripts.

The calls come from the table that Petri also gives to Lua. This file holds only the ways in which
Golly's Python differs from its Lua.
"""

from __future__ import annotations

from _petri import calls, cells, running

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    def __getattr__(name: str) -> calls.Function: ...


# These must stay hidden, since `from golly import *` would put them over a script's own names.
_ONLY_IN_LUA = {
    *("continue", "getfiles", "getgridtype", "getscale", "geturl", "millisecs"),
    *("overlay", "ovtable", "savechanges", "settitle", "sleep"),
}
_USING_FOLDER = ["load", "open", "opendialog", "save", "savedialog", "setdir", "setrule", "store"]
_NAMED_KEYS = {
    "space": " ",
    "return": "\r",
    "tab": "\t",
    "delete": "\b",
    "left": "\x1c",
    "right": "\x1d",
    "up": "\x1e",
    "down": "\x1f",
}


def _in_working_folder(function: calls.Function) -> calls.Function:
    def call(*arguments: Any) -> Any:
        running.follow_working_folder()
        return function(*arguments)

    return call


_shared = {
    name: cells.forgetting(_in_working_folder(function) if name in _USING_FOLDER else function)
    for name, function in calls.functions["golly"].items()
    if name not in _ONLY_IN_LUA
}
globals().update(_shared)
__all__ = [*_shared, "appdir", "datadir", "dokey", "getkey"]

setcell, getcell = cells.setcell, cells.getcell


def _taking_bytes(function: calls.Function) -> calls.Function:
    """Golly takes a separator only as bytes, though its reference shows a string."""

    def call(separator: str | bytes = "", /) -> Any:
        return function(separator.decode("latin-1") if isinstance(separator, bytes) else separator)

    return call


getgen, getpop, getpos = (_taking_bytes(_shared[name]) for name in ("getgen", "getpop", "getpos"))


def open(name: str, remember: int = 0, /) -> None:
    if isinstance(name, str) and name.lower().endswith(".py"):
        running.run_inner(name)
    else:
        _shared["open"](name, remember)


def empty() -> int:
    return int(_shared["empty"]())


def visrect(rect: list[int], /) -> int:
    return int(_shared["visrect"](rect))


def getclip() -> list[int]:
    width, height, cell_list = _shared["getclip"]()
    return [width, height, *cell_list]


def appdir() -> str:
    return str(_shared["getdir"]("app"))


def datadir() -> str:
    return str(_shared["getdir"]("data"))


def getkey() -> str:
    """Returns the next character that was typed, or "". Other events go back to the view."""
    while event := str(_shared["getevent"]()):
        kind, key, *modifiers = event.split(" ")
        if kind == "key" and (len(key) == 1 or key in _NAMED_KEYS):
            return _NAMED_KEYS.get(key, key.upper() if "shift" in modifiers[0] else key)
        _shared["doevent"](event)
    return ""


def dokey(character: str, /) -> None:
    if character:
        names = (name for name, named in _NAMED_KEYS.items() if named == character[0])
        modifier = "shift" if character[0].isupper() else "none"
        _shared["doevent"](f"key {next(names, character[0].lower())} {modifier}")
