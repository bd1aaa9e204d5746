"""Many Gymnasium environments, stepped together on every core with the GIL released."""

from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._native import Match, play_turns
from .episodes import WAIT, Episodes, Info, Observation, as_numbers

Steps = tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Info]


class SkirmishVector(VectorEnv[Observation, Any, NDArray[Any]]):
    def __init__(self, num_envs: int = 1, **options: Any) -> None:
        if not isinstance(num_envs, int) or not 1 <= num_envs <= 4096:
            raise ValueError(f"num_envs: {num_envs!r} is not a whole number from 1 to 4096")
        self.num_envs = num_envs
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.episodes = Episodes.for_one(**options)
        self.single_observation_space = self.episodes.observation_space(0)
        self.single_action_space = self.episodes.action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.games: list[Match] = []
        self._have_ended: list[bool] = []

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        seeds = [None if seed is None else seed + index for index in range(self.num_envs)]
        self.games = [self.episodes.start(self.np_random, it) for it in seeds]
        observations, *_, infos = self._play([(game, {0: WAIT}, 0) for game in self.games])
        return observations, infos

    def step(self, actions: Any) -> Steps:
        if not self.games:
            raise RuntimeError("call reset before step")
        if len(actions) != self.num_envs:
            raise ValueError(f"actions: has {len(actions)}, for {self.num_envs} environments")
        turns = []
        for game, has_ended, action in zip(self.games, self._have_ended, actions, strict=True):
            if has_ended:
                turns.append((self.episodes.start(self.np_random, None), {0: list(WAIT)}, 0))
            else:
                turns.append((game, {0: as_numbers(action)}, self.episodes.ticks(game)))
        return self._play(turns)

    def _play(self, turns: list[tuple[Match, Any, int]]) -> Steps:
        sights = play_turns(turns)
        self.games = [game for game, *_ in turns]
        steps = [self.episodes.read(game, sight) for game, [sight] in zip(self.games, sights, strict=True)]
        self._have_ended = [it.terminated or it.truncated for it in steps]
        observations, rewards, terminated, truncated, infos = zip(*steps, strict=True)
        stacked = {name: np.stack([it[name] for it in observations]) for name in observations[0]}
        masks = np.stack([it["action_mask"][0] for it in infos])
        info = {"action_mask": masks, "refused": np.array([it["refused"] for it in infos])}
        info |= {f"_{name}": np.ones(self.num_envs, bool) for name in infos[0]}
        return stacked, np.array(rewards), np.array(terminated), np.array(truncated), info
