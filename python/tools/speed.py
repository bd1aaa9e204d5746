"""The Gymnasium environment's speed, beside that of the same matches with no observations."""

import sys
from time import process_time

import moodswarm

SEEDS = range(1, 5)


def measure(venue: str) -> None:
    env = moodswarm.Skirmish(map=venue, opponent="strategist", max_ticks=15_000)
    seconds, unit_ticks = [0.0, 0.0], 0
    for seed in SEEDS:
        env.reset(seed=seed)
        twin, began, has_ended = env.game.clone(), process_time(), False
        while not has_ended:
            has_ended = any(env.step((0, 0, 0))[2:4])
        seconds[0] += process_time() - began
        began = process_time()
        twin.step(env.game.tick)
        seconds[1] += process_time() - began
        assert twin.result() == env.game.result()
        unit_ticks += twin.result()["unit_ticks"]
    print(
        f"{venue}: {seconds[1] / seconds[0]:.0%} of the native speed, {unit_ticks / seconds[0]:,.0f} unit-ticks a second"
    )


if __name__ == "__main__":
    for name in sys.argv[1:] or ["skirmish"]:
        measure(name)
