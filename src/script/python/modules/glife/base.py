"""The small objects that scripts take from glife, placed as Golly places them."""

from glife import *  # noqa: F403
from glife import pattern

block = pattern("2o$2o!")
blinker = pattern("3o!", -1, 0)
glider = pattern("b2o$2o$2bo!")
lwss = pattern("4o$o3bo$o$bo2bo!")
eater = pattern("2o$o$b3o$3bo!")
