"""PPO learns the ford, and is set against random play. It needs `pip install stable-baselines3`."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from gymnasium.wrappers import TransformObservation
from numpy.typing import NDArray
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env

import moodswarm

FORD = str(Path(__file__).with_name("ford.ron"))
NAMES = moodswarm.Match(scenario=FORD).plane_names(0)
PLANES = [NAMES.index(name) for name in ["own_warriors", "enemy_warriors", "flags", "enemy_faces", "banners", "fear"]]


def shrink(observation: dict[str, NDArray[Any]]) -> NDArray[np.float32]:
    """Six planes, in blocks of four by four cells."""
    blocks = observation["planes"][PLANES].reshape(len(PLANES), 4, 4, 8, 4).max(axis=(2, 4))
    return np.asarray(blocks.ravel() / 255, np.float32)


def make() -> gymnasium.Env[Any, Any]:
    env = gymnasium.make("moodswarm/Skirmish-v0", scenario=FORD, ticks_per_step=50)
    return TransformObservation(env, shrink, gymnasium.spaces.Box(0, 1, (32 * len(PLANES),)))


def wins(policy: Callable[[Any], Any], games: int = 200) -> int:
    env, won = make(), 0
    for seed in range(10**10, 10**10 + games):  # Training has no such seed.
        observation, _ = env.reset(seed=seed)
        terminated = truncated = False
        while not (terminated or truncated):
            observation, reward, terminated, truncated, _ = env.step(policy(observation))
        won += float(reward) > 0
    return won


if __name__ == "__main__":
    model = PPO("MlpPolicy", make_vec_env(make, 8, seed=1), n_steps=128, batch_size=256, learning_rate=1e-3, seed=1)
    model.learn(int(sys.argv[1]) if len(sys.argv) > 1 else 60_000)
    space = make().action_space
    space.seed(1)
    print(f"random play won {wins(lambda _: space.sample())} of 200")
    print(f"PPO won {wins(lambda observation: model.predict(observation)[0])} of 200")
