"""What the solver needs from each game's kernel."""

from typing import Any, Protocol, cast

from games.notation import Move
from games.position import Position
from games.rules import Variant
from games.solver.budget import Meter, Verdict


class Kernel(Protocol):
    """The `kernel` of a game's folder. It may be called from several threads at once."""

    def prepare_search(self) -> None:
        """Compile, or load from disk, all that `search` needs. Free after the first call."""

    def prepare_shorten(self) -> None:
        """The same for `shorten`."""

    def search(self, variant: Any, position: Position, meter: Meter) -> tuple[Verdict, list[Move]]:
        """Decide a position that is not yet won, and give a winning line if there is one."""

    def shorten(
        self, variant: Any, position: Position, moves: list[Move], meter: Meter
    ) -> list[Move]:
        """A win no longer than `moves`, which win from the position. It repeats no position."""


def kernel_for(variant: Variant) -> Kernel:
    return cast(Kernel, variant.module("kernel"))
