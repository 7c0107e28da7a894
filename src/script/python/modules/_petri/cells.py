"""Sets and reads single cells, mostly without a round trip to Petri.

A cell is queued if it is within limits that make its setting sure to succeed. A square of cells is
fetched whole once several of them have been read. Any other call may change the limits and the
cells, so it forgets both.
"""

from __future__ import annotations

from .calls import functions, whole
from .link import queued_cells

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .calls import Function

MAX_QUEUED = 3 * 8192
MAX_SQUARES = 4096
# Fetching a square of 64 by 64 cells takes about as long as this many round trips.
READS_BEFORE_FETCHING = 8

_native, _golly = functions["native"], functions["golly"]
_knows_limits = False
_may_queue = True
_left = _top = _states = 0
_right = _bottom = -1
_squares: dict[tuple[int, int], bytearray] = {}
_reads: dict[tuple[int, int], int] = {}


def forget() -> None:
    global _knows_limits, _states
    _knows_limits, _states = False, 0
    _squares.clear()
    _reads.clear()


def forgetting(function: Function) -> Function:
    """Returns a function that forgets the limits and the cells, and then makes the call."""

    def call(*arguments: Any) -> Any:
        if _knows_limits or _reads:
            forget()
        return function(*arguments)

    call.__name__ = call.__qualname__ = function.__name__
    return call


def stop_queueing() -> None:
    global _may_queue
    _may_queue = False
    forget()


def _learn_limits() -> None:
    global _knows_limits, _left, _right, _top, _bottom, _states
    if not _knows_limits:
        left, right, top, bottom, states = _native["limits"]()
        _left, _right, _top, _bottom = left, right, top, bottom
        _knows_limits, _states = True, states if _may_queue else 0


def setcell(x: Any, y: Any, state: Any, /) -> None:
    if not (type(x) is type(y) is type(state) is int and _knows_limits):
        x, y, state = whole(x), whole(y), whole(state)
        _learn_limits()
    if 0 <= state < _states and _left <= x <= _right and _top <= y <= _bottom:
        queued_cells.extend((x, y, state))
    else:
        _golly["setcell"](x, y, state)
    if _squares:
        square = _squares.get((x >> 6, y >> 6))
        if square:
            square[(y & 63) << 6 | x & 63] = state
    if len(queued_cells) >= MAX_QUEUED:
        _native["poll"]()


def getcell(x: Any, y: Any, /) -> int:
    if not type(x) is type(y) is int:
        x, y = whole(x), whole(y)
    square = _squares.get((x >> 6, y >> 6))
    if square and _left <= x <= _right and _top <= y <= _bottom:
        return square[(y & 63) << 6 | x & 63]  # type: ignore[no-any-return]
    return _read(x, y)


def _read(x: int, y: int) -> int:
    state: int = _golly["getcell"](x, y)
    key = x >> 6, y >> 6
    if len(_squares) >= MAX_SQUARES or len(_reads) >= 16 * MAX_SQUARES:
        forget()
    _reads[key] = _reads.get(key, 0) + 1
    if _reads[key] >= READS_BEFORE_FETCHING:
        _learn_limits()
        _squares[key] = _native["square"](x, y)
    return state
