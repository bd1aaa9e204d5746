"""The PettingZoo environment: every `agent` among the players acts at once."""

from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv

from ._native import play_turns
from .episodes import WAIT, Episodes, Info, Observation, Step, as_numbers

Steps = tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]]


class ParallelMatch(ParallelEnv):
    def __init__(self, **options: Any) -> None:
        defaults = {} if "scenario" in options else {"map": "skirmish", "players": ["agent", "agent"]}
        self.metadata = {"name": "moodswarm_v0", "render_modes": []}
        self.render_mode = None
        self.episodes = Episodes(**{**defaults, **options})
        self.game = self.episodes.first
        self.teams = {f"team_{team}": team for team in self.game.agents}
        self.possible_agents = list(self.teams)
        self.agents: list[str] = []
        self.observation_spaces = {name: self.episodes.observation_space(it) for name, it in self.teams.items()}
        self.action_spaces = {name: self.episodes.action_space() for name in self.teams}
        self._random = np.random.default_rng()

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.MultiDiscrete:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: Info | None = None
    ) -> tuple[dict[str, Observation], dict[str, Info]]:
        self.game = self.episodes.start(self._random, seed)
        if seed is not None:
            self._random = np.random.default_rng(seed)
        self.agents = list(self.possible_agents)
        observations, *_, infos = self._play({}, 0)
        return observations, infos

    def step(self, actions: dict[str, Any]) -> Steps:
        """An agent that is left out waits."""
        for name in actions.keys() - self.teams.keys():
            raise ValueError(f"actions: no agent is called {name!r}; allowed: {', '.join(self.teams)}")
        return self._play(actions, self.episodes.ticks(self.game))

    def close(self) -> None:
        self.game.close()

    def _play(self, actions: dict[str, Any], ticks: int) -> Steps:
        by_team = {self.teams[name]: as_numbers(actions.get(name, WAIT)) for name in self.agents}
        [sights] = play_turns([(self.game, by_team, ticks)])
        steps: dict[str, Step] = {
            name: self.episodes.read(self.game, sight) for name, sight in zip(self.agents, sights, strict=True)
        }
        self.agents = [name for name, it in steps.items() if not (it.terminated or it.truncated)]
        return (
            {name: it.observation for name, it in steps.items()},
            {name: it.reward for name, it in steps.items()},
            {name: it.terminated for name, it in steps.items()},
            {name: it.truncated for name, it in steps.items()},
            {name: it.info for name, it in steps.items()},
        )


def parallel_env(**options: Any) -> ParallelMatch:
    return ParallelMatch(**options)
