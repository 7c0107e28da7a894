"""Makes Python functions from Petri's table of calls. They check their arguments as Golly does."""

from __future__ import annotations

from _operator import index
from array import array

from . import link
from .link import HEAD, REAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

    Function = Callable[..., Any]
    Encoder = Callable[[Any], bytes]

NOTHING = HEAD.pack(b"0", 0)
# Golly takes the numbers of a transformation with 64 bits, and all others with 32.
TRANSFORMING = {"parse", "putcells", "transform"}

# This holds each module's functions by name, once `define` has been called.
functions: dict[str, dict[str, Function]] = {"native": {}, "golly": {}, "petri": {}}


def whole(value: Any, bits: int = 32) -> int:
    number = index(value)
    if not -(1 << bits - 1) <= number < 1 << bits - 1:
        raise OverflowError(f"the number does not fit in {bits} bits")
    return number


def _text(value: Any) -> bytes:
    if not isinstance(value, str):
        raise TypeError(f"a str is needed, not {type(value).__name__}")
    content = str.encode(value)
    if b"\0" in content:
        raise ValueError("the text has a zero character")
    return HEAD.pack(b"T", len(content)) + content


def _numbers(value: Any) -> bytes:
    if not isinstance(value, list):
        raise TypeError(f"a list is needed, not {type(value).__name__}")
    # Unlike the constructor, fromlist never calls __getitem__, which a glife pattern redefines.
    numbers = array("q")
    numbers.fromlist(value)
    return HEAD.pack(b"N", len(numbers)) + numbers.tobytes()


def _encoder(letter: str, bits: int, takes_none: bool) -> Encoder:
    """Returns the encoder for a parameter's letter, which is in lower case if it is optional."""
    encoders: dict[str, Encoder] = {
        "F": lambda value: HEAD.pack(b"F", index(value) != 0),
        "W": lambda value: HEAD.pack(b"W", whole(value, bits)),
        "R": lambda value: REAL.pack(b"R", float(value)),
        "T": _text,
        "N": _numbers,
        "I": lambda value: NOTHING,
    }
    encode = encoders[letter.upper()]
    if takes_none and letter.islower():
        return lambda value: NOTHING if value is None else encode(value)
    return encode


def _function(call: int, module: str, name: str, letters: str) -> Function:
    is_gollys = module == "golly"
    bits = 32 if is_gollys and name not in TRANSFORMING else 64
    encoders = [_encoder(letter, bits, takes_none=not is_gollys) for letter in letters]
    least, most = len(letters.rstrip("fwrtni")), len(letters)

    def function(*arguments: Any) -> Any:
        if not least <= len(arguments) <= most:
            wanted = f"{least} to {most}" if least < most else most
            raise TypeError(f"{name}() takes {wanted} arguments, and was given {len(arguments)}")
        encoded = b""
        for encode, argument in zip(encoders, arguments):
            encoded += encode(argument)
        return link.request(call, name, encoded)

    function.__name__ = function.__qualname__ = name
    return function


def define(table: list[tuple[str, str, str]]) -> None:
    """Takes each call's module, name and letters, in the order of Petri's table."""
    for call, (module, name, letters) in enumerate(table):
        functions[module][name] = _function(call, module, name, letters)
