"""A scripted bot: it marches on the enemy, and sounds the horn when they look afraid."""

from pathlib import Path

import gymnasium
import numpy as np

import moodswarm


def play(seed: int) -> float:
    env = gymnasium.make("moodswarm/Skirmish-v0", scenario=str(Path(__file__).with_name("ford.ron")))
    observation, _ = env.reset(seed=seed)
    skirmish = env.unwrapped
    assert isinstance(skirmish, moodswarm.Skirmish)
    faces = skirmish.game.plane_names(0).index("enemy_faces")
    horn, march = moodswarm.ORDERS.index("horn"), moodswarm.ORDERS.index("move_flag")
    while True:
        targets = np.argwhere((observation["planes"][faces] > 0) & skirmish.game.cell_mask(0, horn))
        action = (horn, targets[0][1], targets[0][0]) if len(targets) else (march, 21, 8)
        observation, reward, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            return float(reward)


if __name__ == "__main__":
    print(f"won {sum(play(seed) > 0 for seed in range(20))} of 20")
