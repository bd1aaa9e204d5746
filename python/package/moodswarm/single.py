"""The Gymnasium environment: one agent against a commander, or in a scenario."""

from typing import Any

import gymnasium

from ._native import play_turns
from .episodes import WAIT, Episodes, Info, Observation, as_numbers


class Skirmish(gymnasium.Env[Any, Any]):
    def __init__(self, render_mode: None = None, **options: Any) -> None:
        if render_mode is not None:
            raise ValueError("render_mode: there is none; record the match, and watch its replay")
        self.episodes = Episodes.for_one(**options)
        self.game = self.episodes.first
        self.observation_space = self.episodes.observation_space(0)
        self.action_space = self.episodes.action_space()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        self.game = self.episodes.start(self.np_random, seed)
        step = self.episodes.read(self.game, play_turns([(self.game, {0: WAIT}, 0)])[0][0])
        return step.observation, step.info

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        [[sight]] = play_turns([(self.game, {0: as_numbers(action)}, self.episodes.ticks(self.game))])
        observation, reward, terminated, truncated, info = self.episodes.read(self.game, sight)
        return observation, reward, terminated, truncated, info

    def close(self) -> None:
        self.game.close()
