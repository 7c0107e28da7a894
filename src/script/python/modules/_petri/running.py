"""Runs a script in the surroundings that Golly gives it, and tells Petri how it has ended."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import builtins
import os
import sys

from . import calls, cells, link

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

_native = calls.functions["native"]
# This holds the text of each script that has no file, for tracebacks.
_sources: dict[str, str] = {}
_petris_folder = ""


def main(replies: int, requests: int, lifeline: int) -> None:
    global _petris_folder
    table, path, source, own_folder, gollys_folder, is_stoppable = link.connect(
        replies, requests, lifeline
    )
    calls.define(table)
    if is_stoppable:
        _signal.signal(_signal.SIGINT, _ask_whether_to_stop)
    if sys.platform != "win32":
        os.register_at_fork(after_in_child=_leave_to_parent)
    os._exit = _exit_at_once

    standard_path = sys.path[:]
    sys.path[:] = ["", *standard_path, own_folder]
    if gollys_folder and not _is_for_python_2(gollys_folder):
        sys.path.append(gollys_folder)
    sys.argv[:] = [path]
    status, failure, is_interrupted = None, None, False
    try:
        try:
            os.chdir(os.path.dirname(path))
            _petris_folder = os.getcwd()
            _run(path, source)
        finally:
            _signal.signal(_signal.SIGINT, _signal.SIG_IGN)
            _deliver_the_rest()
    except KeyboardInterrupt:
        is_interrupted = True
    except SystemExit as ending:
        status = _status_of(ending.code)
    except BaseException as error:
        if isinstance(error, BrokenPipeError) and _has_lost_its_reader():
            status = 0
        else:
            failure = _describe(error, standard_path)
    if link.is_open:
        _native["end"](status, failure, is_interrupted)
    else:
        sys.exit(failure or status)


def run_inner(name: str) -> None:
    """Runs a script for golly.open, in its own folder."""
    path, outer_folder = os.path.abspath(name), os.getcwd()
    if not os.path.isfile(path):
        raise RuntimeError(f"open: {name}: there is no such file")
    os.chdir(os.path.dirname(path))
    try:
        _run(path, None)
    finally:
        os.chdir(outer_folder)


def follow_working_folder() -> None:
    """Tells Petri of any change of the working folder, from which relative paths start."""
    global _petris_folder
    folder = os.getcwd()
    if folder != _petris_folder:
        _native["enter"](folder)
        _petris_folder = folder


def _run(path: str, source: str | None) -> None:
    if source is None:
        with open(path, "rb") as file:
            code = compile(file.read(), path, "exec", dont_inherit=True)
    else:
        # A whole path in a traceback would send the user looking for a file that is not there.
        name = os.path.basename(path)
        _sources[name] = source
        code = compile(source, name, "exec", dont_inherit=True)
    # As in Golly, the script has no __name__ of its own, and so sees that of the builtins.
    exec(code, {"__builtins__": builtins})
    if "__main__" in code.co_consts and not link.has_made_a_call:
        note = 'As in Golly, __name__ is not "__main__", so what depends on that was skipped.'
        print(note, file=sys.stderr)


def _is_for_python_2(folder: str) -> bool:
    """Returns whether the folder's glife is from before Golly 4, and so cannot be imported."""
    try:
        with open(os.path.join(folder, "glife", "__init__.py"), "rb") as file:
            source = file.read()
    except OSError:
        return False
    return b"import maxint" in source or b" xrange(" in source


def _ask_whether_to_stop(signal: int, frame: object) -> None:
    # Petri alone decides, so that the script is interrupted once, and never within a message.
    if link.is_open and not link.lock.locked():
        _native["poll"]()


def _leave_to_parent() -> None:
    link.disconnect()
    cells.forget()


def _deliver_the_rest() -> None:
    """Sends the queued cells. Exit handlers and threads may set more, which are sent at once."""
    cells.stop_queueing()
    if link.is_open:
        _native["deliver"]()


def _exit_at_once(status: int) -> NoReturn:
    if link.is_open and not link.lock.locked():
        _native["end"](status, None, False)
    link.exit_at_once(status)


def _status_of(code: object) -> int:
    """Returns the status for an argument of sys.exit. As in Python, a message is printed."""
    if code is None or isinstance(code, int):
        return (code or 0) & 0xFFFFFFFF
    print(code, file=sys.stderr)
    return 1


def _has_lost_its_reader() -> bool:
    """Returns whether standard output is a pipe that nothing reads any more, as after `| head`."""
    if sys.platform == "win32":
        return False
    import select

    poll = select.poll()
    poll.register(1, select.POLLERR)
    return bool(poll.poll(0))


def _describe(error: BaseException, standard_path: list[str]) -> str:
    # The script's own modules must not stand in for the standard ones that a traceback needs.
    scripts_path, sys.path[:] = sys.path[:], standard_path
    hidden = {}
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__dict__", {}).get("__file__")
        if isinstance(file, str) and not file.startswith(tuple(standard_path)):
            hidden[name] = sys.modules.pop(name)
    try:
        from . import errors

        return errors.describe(error, _sources)
    finally:
        sys.path[:] = scripts_path
        sys.modules.update(hidden)
