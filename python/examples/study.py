"""A pandas study: how afraid is each kind of unit, in a timid people and in a stoic one?"""

import pandas as pd

import moodswarm


def watch(personality: str, seed: int) -> pd.DataFrame:
    game = moodswarm.Match(map="skirmish", players=[f"strategist:{personality}", "rusher"], seed=seed)
    looks = []
    while not game.is_over and game.tick < 12_000:
        game.step(250)
        looks.append(pd.DataFrame(game.units()).query("team == 0").assign(personality=personality, seed=seed))
    return pd.concat(looks)


if __name__ == "__main__":
    units = pd.concat(watch(personality, seed) for personality in ["timid", "stoic"] for seed in range(3))
    print(units.groupby(["personality", "kind"])[["fear", "frustration", "spirit"]].mean().round(1))
