"""What the three environments share: their spaces, and how a turn's result is read."""

from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._native import ORDERS, STATS, Match

Observation = dict[str, NDArray[Any]]
Info = dict[str, Any]

WAIT = (0, 0, 0)


class Step(NamedTuple):
    observation: Observation
    reward: float
    terminated: bool
    truncated: bool
    info: Info


class Episodes:
    """Starts matches from one set of files."""

    def __init__(self, ticks_per_step: int = 25, max_ticks: int = 90_000, **match: Any) -> None:
        for name, value, most in [("ticks_per_step", ticks_per_step, 90_000), ("max_ticks", max_ticks, 10_000_000)]:
            if not isinstance(value, int | np.integer) or not 1 <= value <= most:
                raise ValueError(f"{name}: {value!r} is not a whole number from 1 to {most}")
        self.ticks_per_step = ticks_per_step
        self.max_ticks = max_ticks
        self.first = Match(**match)
        if not self.first.agents:
            raise ValueError("players: none is `agent`")
        self.any_cell = [np.ones(side, np.int8) for side in self.first.size]

    @classmethod
    def for_one(cls, opponent: str | None = None, personality: str | None = None, **options: Any) -> "Episodes":
        """The agent has team 0. A scenario keeps its own players, but for those that are named."""
        agent = f"agent:{personality}" if personality else "agent"
        if "scenario" in options:
            players = [agent] if personality or opponent else []
            episodes = cls(players=players + ([opponent] if opponent else []), **options)
        else:
            episodes = cls(players=[agent, opponent or "strategist"], **{"map": "skirmish", **options})
        if episodes.first.agents != [0]:
            raise ValueError("opponent: team 0 must be the only agent; parallel_env takes several")
        return episodes

    def start(self, random: np.random.Generator, seed: int | None) -> Match:
        """A given seed is the match's own, as with `--seed`."""
        return self.first.rematch(int(random.integers(2**31)) if seed is None else seed)

    def ticks(self, game: Match) -> int:
        return max(0, min(self.ticks_per_step, self.max_ticks - game.tick))

    def observation_space(self, team: int) -> spaces.Dict:
        width, height = self.first.size
        planes = spaces.Box(0, 255, (len(self.first.plane_names(team)), height, width), np.uint8)
        return spaces.Dict(planes=planes, stats=spaces.Box(0, 100_000, (len(STATS),), np.float32))

    def action_space(self) -> spaces.MultiDiscrete:
        return spaces.MultiDiscrete([len(ORDERS), *self.first.size])

    def read(self, game: Match, sight: Any) -> Step:
        terminated = sight["result"] is not None
        return Step(
            {"planes": sight["planes"], "stats": sight["stats"]},
            float(sight["result"] or 0),
            terminated,
            not terminated and game.tick >= self.max_ticks,
            {
                "action_mask": (sight["mask"], *(mask.copy() for mask in self.any_cell)),
                "refused": sight["refused"] or "",
            },
        )


def as_numbers(action: Any) -> list[int]:
    numbers = np.asarray(action)
    if numbers.shape != (3,) or numbers.dtype.kind not in "iu":
        raise ValueError(f"action: {action!r} must be three whole numbers: an order, x and y")
    return list(numbers.tolist())
