"""The first program that Python runs. It takes Petri's other modules from a pipe, and starts them.

Its arguments are the ends of three pipes, and on Windows also the number of Petri's process.
"""

from __future__ import annotations

import os
import sys

if sys.hexversion < 0x03080000:
    sys.exit(1)
# The working folder may hold a file that would hide one of the standard modules.
if "" in sys.path:
    sys.path.remove("")

from importlib.machinery import ModuleSpec
from types import ModuleType


class Finder:
    """Imports modules from the sources that Petri has sent, which are given by file name."""

    def __init__(self, sources: dict[str, str]) -> None:
        self.sources = sources

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        # A part of another glife must not be mixed with Petri's own.
        if path:
            return None
        stem = name.replace(".", "/")
        for file, is_folder in (stem + ".py", False), (stem + "/__init__.py", True):
            if file in self.sources:
                return ModuleSpec(name, self, origin=file, is_package=is_folder)  # type: ignore
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        file = module.__spec__ and module.__spec__.origin or ""
        exec(compile(self.sources[file], f"<petri>/{file}", "exec"), vars(module))


def descriptor(end: int) -> int:
    """Returns a file descriptor for the end of a pipe, which the script's children do not get."""
    if sys.platform == "win32":
        import _winapi
        import msvcrt

        petri = _winapi.OpenProcess(_winapi.PROCESS_DUP_HANDLE, False, int(sys.argv[4]))
        own, access = _winapi.GetCurrentProcess(), _winapi.DUPLICATE_SAME_ACCESS
        end = msvcrt.open_osfhandle(_winapi.DuplicateHandle(petri, end, own, 0, False, access), 0)
    os.set_inheritable(end, False)
    return end


def start() -> None:
    replies, requests, lifeline = (descriptor(int(end)) for end in sys.argv[1:4])
    with open(replies, "rb", closefd=False) as pipe:
        parts = pipe.read(int.from_bytes(pipe.read(8), sys.byteorder)).decode().split("\0")
    sources = dict(zip(parts[::2], parts[1::2]))
    # Any other glife is found before Petri's own, but no other golly is.
    glife = {file: sources.pop(file) for file in list(sources) if file.startswith("glife/")}
    sys.meta_path[:] = [Finder(sources), *sys.meta_path, Finder(glife)]

    from _petri import running

    running.main(replies, requests, lifeline)


start()
