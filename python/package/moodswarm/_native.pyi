from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, TypedDict, final

import numpy as np
from numpy.typing import NDArray

ORDERS: list[str]
STATS: list[str]

class Sight(TypedDict):
    planes: NDArray[np.uint8]
    stats: NDArray[np.float32]
    mask: NDArray[np.int8]
    refused: str | None
    result: int | None

@final
class Match:
    """One match. Each method releases the GIL."""

    def __new__(
        cls,
        map: str | None = None,
        players: Sequence[str] = ...,
        seed: int = 1,
        *,
        scenario: str | None = None,
        difficulty: str | None = None,
        allies: str | None = None,
        champions: bool = True,
        modifiers: bool = True,
        data: str | PathLike[str] | None = None,
    ) -> Match: ...
    @staticmethod
    def load(path: str | PathLike[str]) -> Match: ...
    def rematch(self, seed: int) -> Match:
        """A new match from the same files."""
    def clone(self) -> Match:
        """A copy that plays on by itself."""
    def save(self, path: str | PathLike[str]) -> None: ...
    def record(self, path: str | PathLike[str]) -> None:
        """From now on, write a replay that `moodswarm watch --replay` shows."""
    def close(self) -> None:
        """Bring the replay up to this moment."""
    def step(self, ticks: int = 1) -> None:
        """Play so many ticks, or until the match is over."""
    @property
    def tick(self) -> int: ...
    @property
    def is_over(self) -> bool: ...
    @property
    def size(self) -> tuple[int, int]:
        """The map's width and height."""
    @property
    def agents(self) -> list[int]:
        """The teams that take orders."""
    def result(self) -> dict[str, Any]:
        """What `moodswarm match --json` prints."""
    def order(self, team: int, order: str, /, **details: object) -> None:
        """Give one step of a file of orders, as in `order(0, "Plant", at=(20, 9), stance="Hold")`."""
    def plane_names(self, team: int) -> list[str]: ...
    def planes(self, team: int) -> NDArray[np.uint8]:
        """What a team sees through its fog, by plane, y and x."""
    def cell_mask(self, team: int, order: int) -> NDArray[np.bool_]:
        """By y and x, where one of `ORDERS` would work."""
    def units(self) -> dict[str, NDArray[Any]]:
        """Every unit with its feelings, as columns, with no fog."""
    def set_feelings(
        self, emotion: str, units: Sequence[int] | NDArray[Any], levels: Sequence[float] | NDArray[Any]
    ) -> None:
        """Set an emotion of these units, from 0 to 100."""
    def odds(self) -> list[float]:
        """Each team's chance to win."""
    def odds_features(self, team: int) -> NDArray[np.float64]:
        """What the odds are worked out from."""

def play_turns(turns: Sequence[tuple[Match, Mapping[int, Any], int]]) -> list[list[Sight]]: ...
