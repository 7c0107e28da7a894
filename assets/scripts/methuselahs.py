"""Tries small random patterns, and shows the one that takes longest to settle."""

from __future__ import annotations

import random

import golly as g
import petri

SIDE = 4


def lifespan(cells: list[int]) -> int:
    """Returns the generation at which the cells settle, or 0 if that is not known."""
    return int(petri.identify(cells, 2).get("settled_at", 0))


answer = g.getstring("How many patterns?", "300", "Find a methuselah")
if not answer.isdecimal():
    g.exit("That is not a number of patterns.")

places = [(x, y) for y in range(SIDE) for x in range(SIDE)]
longest = 0
for number in range(1, int(answer) + 1):
    g.show(f"Pattern {number} of {answer}")
    cells = [n for place in random.sample(places, random.randint(5, 9)) for n in place]
    generations = lifespan(cells)
    if generations > longest:
        if longest == 0 and not g.empty():
            g.addlayer()
        longest = generations
        print(f"{len(cells) // 2} cells last {generations} generations")
        g.new("Methuselah")
        g.putcells(cells)
        g.fit()
        g.update()

if longest == 0:
    g.exit("None of these patterns was seen to settle.")
g.show(f"These cells take {longest} generations to settle. Play them to see.")
