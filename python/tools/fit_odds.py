"""Fits `assets/odds.json` on generated maps, and then checks it on other maps and seeds.

Run it from the repository's root, and build again.
"""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import moodswarm

COMMANDERS = ["strategist", "rusher", "turtle", "boomer", "plodder", "adaptive"]
PERSONALITIES = ["steady", "steady", "hothead", "timid", "stoic", "cheerful", "gloomy", "numb"]
SAMPLE_TICKS = 125
MOST_TICKS = 45_000
RIDGE = 0.03
CALL_AT = 0.95
CALLING_SAMPLES = 7

Floats = NDArray[np.float64]


class Game(NamedTuple):
    leads: Floats
    """For each sample, the first team's features less the second's."""
    first_won: bool


def play(seed: int) -> Game | None:
    dice = random.Random(seed)
    kind, side = dice.choice(["open", "rivers", "passes", "islands"]), dice.choice([56, 64, 72, 80, 96, 128])
    players = [f"{dice.choice(COMMANDERS)}:{dice.choice(PERSONALITIES)}" for _ in range(2)]
    try:
        game = moodswarm.Match(f"generated:{kind}:{side}x{side}:{seed}", players, seed)
    except ValueError:  # Not every kind of land fits every size.
        return None
    leads = []
    while not game.is_over and game.tick < MOST_TICKS:
        game.step(SAMPLE_TICKS)
        leads.append(game.odds_features(0) - game.odds_features(1))
    winner = game.result()["winner"]
    return None if winner is None else Game(np.array(leads), winner == 0)


def play_all(seeds: range) -> list[Game]:
    with ThreadPoolExecutor(cpu_count()) as pool:
        games = [game for game in pool.map(play, seeds) if game]
    print(f"{len(games)} of {len(seeds)} games had a winner")
    return games


def chance(leads: Floats, weights: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-leads @ weights)))


def pooled(games: list[Game]) -> tuple[Floats, Floats, Floats]:
    """Every sample, whether the first team won, and a weight by which each game counts once."""
    counts = [len(game.leads) for game in games]
    won = np.repeat([float(game.first_won) for game in games], counts)
    return np.concatenate([game.leads for game in games]), won, 1 / np.repeat(counts, counts)


def fit(games: list[Game]) -> Floats:
    """Ridge logistic regression, by Newton's method."""
    leads, won, shares = pooled(games)
    weights = np.zeros(leads.shape[1])
    for _ in range(30):
        odds = chance(leads, weights)
        curvature = (leads.T * (shares * odds * (1 - odds))) @ leads + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, leads.T @ (shares * (won - odds)) - RIDGE * weights)
    return weights.round(3)


def check(games: list[Game], weights: Floats) -> None:
    leads, won, shares = pooled(games)
    odds = chance(leads, weights)
    favourite, is_right = np.maximum(odds, 1 - odds), (odds > 0.5) == won
    for tenth in range(5, 10):
        band = np.minimum(favourite * 10 // 1, 9) == tenth
        said, found = (np.average(it[band], weights=shares[band]) for it in (favourite, is_right))
        print(f"favourites given {said:.1%} won {found:.1%}")
    at_half = [(chance(game.leads, weights)[len(game.leads) // 2] > 0.5) == game.first_won for game in games]
    print(f"at half time it names the winner in {np.mean(at_half):.1%}")
    called = wrong = saved = 0
    for game in games:
        runs = np.lib.stride_tricks.sliding_window_view(chance(game.leads, weights), CALLING_SAMPLES)
        for first in np.flatnonzero((runs >= CALL_AT).all(axis=1) | (runs <= 1 - CALL_AT).all(axis=1))[:1]:
            called += 1
            wrong += int((runs[first][0] > 0.5) != game.first_won)
            saved += len(runs) - 1 - int(first)
    print(f"call_at {CALL_AT} calls {called}, {wrong} of them wrongly, and saves {saved / len(won):.1%} of the ticks")


if __name__ == "__main__":
    fitted = fit(play_all(range(20_000, 20_600)))
    Path("assets/odds.json").write_text(json.dumps(fitted.reshape(-1, 2).tolist()) + "\n")
    check(play_all(range(31_000, 31_500)), fitted)
