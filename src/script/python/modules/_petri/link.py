"""The pipes to Petri, and the form of the messages in them, which wire.rs describes."""

from __future__ import annotations

import _thread
import os
import sys
from array import array
from struct import Struct

# Importing typing would take as long as all the rest of the start.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO

HEAD = Struct("=cq")
REAL = Struct("=cd")
REQUEST = Struct("=qqq")
WORD = 8
RETURNED, REFUSED, INTERRUPTED, EXITED = range(4)

# This holds the x, y and state of each cell that has been set, and goes with the next request.
queued_cells: list[int] = []
lock = _thread.allocate_lock()
is_open = has_made_a_call = False
exit_at_once = os._exit

_replies: BinaryIO
_requests: BinaryIO
_descriptors: tuple[int, ...] = ()
_replies_owed = 0


def connect(replies: int, requests: int, lifeline: int) -> Any:
    """Tells Petri that this Python is ready, and returns Petri's briefing."""
    global _replies, _requests, _descriptors, is_open
    _replies = open(replies, "rb", closefd=False)
    _requests = open(requests, "wb", closefd=False)
    _descriptors, is_open = (replies, requests, lifeline), True
    _end_with_petri(lifeline)
    return decode(_exchange(bytes(WORD)), 1)[0]


def disconnect() -> None:
    """Closes the pipes in a forked process, which must neither use them nor hold them open."""
    global is_open
    if is_open:
        is_open = False
        queued_cells.clear()
        for descriptor in _descriptors:
            os.close(descriptor)


def _end_with_petri(lifeline: int) -> None:
    """Sees to it that this process ends when Petri's end of the lifeline is closed."""
    if sys.platform == "linux":
        import fcntl

        # The kernel sends the signal, so it ends even a long call that lets no other thread run.
        set_signal, kill, own = 10, 9, os.getpid()
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, -own if os.getpgrp() == own else own)
        fcntl.fcntl(lifeline, set_signal, kill)
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
    else:

        def wait() -> None:
            os.read(lifeline, 1)
            exit_at_once(1)

        _thread.start_new_thread(wait, ())


def _exchange(message: bytes) -> bytes:
    global _replies_owed
    try:
        _requests.write(message)
        _requests.flush()
    except BrokenPipeError:
        exit_at_once(1)
    # If a script's own signal handler has broken into an earlier call, its reply is skipped here.
    _replies_owed += 1
    while _replies_owed:
        length = _replies.read(WORD)
        if not length:
            exit_at_once(1)
        reply = _replies.read(int.from_bytes(length, sys.byteorder))
        _replies_owed -= 1
    return reply


def request(call: int, name: str, arguments: bytes) -> Any:
    """Makes the call that has this index, and returns its result or raises its error."""
    global has_made_a_call
    has_made_a_call = True
    if not is_open:
        raise RuntimeError(f"{name}: only the script's own process can call Petri")
    with lock:
        count = len(queued_cells)
        if count:
            arguments = array("q", queued_cells[:count]).tobytes() + arguments
            del queued_cells[:count]
        reply = _exchange(REQUEST.pack(2 * WORD + len(arguments), call, count) + arguments)
    outcome, value = reply[0], decode(reply, 1)[0]
    if outcome == RETURNED:
        return value
    if outcome == REFUSED:
        raise RuntimeError(f"{name}: {value}")
    raise SystemExit(value) if outcome == EXITED else KeyboardInterrupt


def decode(message: bytes, at: int) -> tuple[Any, int]:
    """Returns the value that starts at a place in a message, and the place after it."""
    letter, number = HEAD.unpack_from(message, at)
    at += HEAD.size
    if letter == b"0":
        return None, at
    if letter == b"W":
        return number, at
    if letter == b"N":
        end = at + WORD * number
        return array("q", message[at:end]).tolist(), end
    if letter == b"F":
        return bool(number), at
    if letter == b"R":
        return REAL.unpack_from(message, at - REAL.size)[1], at
    if letter in _FROM_BYTES:
        return _FROM_BYTES[letter](message[at : at + number]), at + number
    items = []
    for _ in range(number):
        item, at = decode(message, at)
        items.append(item)
    if letter == b"D":
        return dict(zip(items[::2], items[1::2])), at
    return (tuple(items) if letter == b"S" else items), at


_FROM_BYTES: dict[bytes, Any] = {
    b"T": bytes.decode,
    b"P": os.fsdecode,
    b"B": bytearray,
    b"G": lambda content: int.from_bytes(content, "little", signed=True),
}
