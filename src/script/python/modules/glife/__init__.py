"""Petri's own small glife, for machines that have no Golly to take it from.

Scripts rely on `from glife import *` to bring golly, sys and time as well.
"""

from __future__ import annotations

import sys as sys
import time as time

import golly as golly

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Sequence

    Matrix = Sequence[int]
    Transformation = tuple[int, int, Matrix]

identity = (1, 0, 0, 1)
flip = (-1, 0, 0, -1)
flip_x = (-1, 0, 0, 1)
flip_y = (1, 0, 0, -1)
swap_xy = (0, 1, 1, 0)
swap_xy_flip = (0, -1, -1, 0)
rcw = (0, -1, 1, 0)
rccw = (0, 1, -1, 0)

inside = left_right = clockwise = 0
outside = top_bottom = up_down = anticlockwise = 1
draw, pick, select, move, zoomin, zoomout = "Draw", "Pick", "Select", "Move", "Zoom In", "Zoom Out"


class rect(list):  # type: ignore[type-arg]
    """A rectangle as Golly's calls take it, with names for its edges and sides."""

    def __init__(self, numbers: Sequence[int] = ()) -> None:
        if len(numbers) not in (0, 4):
            raise TypeError("a rect needs no numbers, or x, y, width and height")
        super().__init__(numbers)
        self.empty = not numbers
        if numbers:
            self.x, self.y, self.wd, self.ht = numbers
            self.left, self.top, self.width, self.height = numbers
            if self.wd < 1 or self.ht < 1:
                raise ValueError("a rect's width and height must be at least 1")
            self.right, self.bottom = self.x + self.wd - 1, self.y + self.ht - 1

    def visible(self) -> int:
        return golly.visrect([self.x, self.y, self.wd, self.ht])


class pattern(list):  # type: ignore[type-arg]
    """A cell list that can be joined with +, evolved with [] and transformed by calling it."""

    def __init__(
        self, source: str | list[int] | None = None, x: int = 0, y: int = 0, A: Matrix = identity
    ) -> None:
        if isinstance(source, str):
            super().__init__(golly.parse(source, x, y, *A))
        elif isinstance(source, list):
            super().__init__(source)
        elif source is not None:
            raise TypeError("a pattern is made from a list or a string")

    def __add__(self, other: list[Any]) -> pattern:
        return pattern(golly.join(self, other))

    def __getitem__(self, n: Any) -> pattern:
        return self.evolve(n)

    def __call__(self, x: int, y: int, A: Matrix = identity) -> pattern:
        return pattern(golly.transform(self, x, y, *A))

    def translate(self, x: int, y: int) -> pattern:
        return self(x, y)

    def apply(self, A: Matrix) -> pattern:
        return self(0, 0, A)

    def evolve(self, n: int) -> pattern:
        if n < 0:
            raise ValueError("a pattern cannot be evolved backwards")
        return pattern(golly.evolve(self, n) if n else self)

    def put(self, x: int = 0, y: int = 0, A: Matrix = identity) -> None:
        golly.putcells(self, x, y, *A)

    def display(
        self, title: str = "untitled", x: int = 0, y: int = 0, A: Matrix = identity
    ) -> None:
        golly.new(title)
        self.put(x, y, A)
        golly.fit()
        golly.setcursor(zoomin)

    def save(self, path: str, description: str | None = None) -> None:
        golly.store(self, path, description)


def rule(text: str = "B3/S23") -> None:
    golly.setrule(text)


def load(path: str) -> pattern:
    return pattern(golly.load(path))


def getstring(prompt: str) -> str:
    return str(golly.getstring(prompt))


def getminbox(cells: list[int]) -> rect:
    numbers = list(cells)
    stride = 3 if len(numbers) % 2 else 2
    end = len(numbers) - len(numbers) % stride
    xs, ys = numbers[0:end:stride], numbers[1:end:stride]
    if not xs:
        raise ValueError("a pattern with no cells has no box")
    return rect([min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1])


def validint(text: str) -> bool:
    digits = (text[1:] if text[:1] in "+-" else text).replace(",", "")
    return digits.isascii() and digits.isdigit()


def getposint() -> tuple[int, int]:
    x, y = golly.getpos()
    return int(x), int(y)


def setposint(x: int, y: int) -> None:
    golly.setpos(str(x), str(y))


def compose(S: Transformation, T: Transformation) -> Transformation:
    """Returns the transformation that does S and then T."""
    x, y, (axx, axy, ayx, ayy) = S
    dx, dy, (bxx, bxy, byx, byy) = T
    top_row = bxx * axx + bxy * ayx, bxx * axy + bxy * ayy
    bottom_row = byx * axx + byy * ayx, byx * axy + byy * ayy
    return bxx * x + bxy * y + dx, byx * x + byy * y + dy, top_row + bottom_row
