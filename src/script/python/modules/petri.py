"""Petri's own calls, which offer what Golly lacks. They come from the table that Lua also has."""

from _petri import calls, cells

TYPE_CHECKING = False
if TYPE_CHECKING:

    def __getattr__(name: str) -> calls.Function: ...


globals().update({name: cells.forgetting(call) for name, call in calls.functions["petri"].items()})
__all__ = [*calls.functions["petri"]]
