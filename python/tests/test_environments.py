import runpy
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test

import moodswarm

EXAMPLES = Path(__file__).parents[1] / "examples"
FORD = str(EXAMPLES / "ford.ron")
ID = "moodswarm/Skirmish-v0"


def test_pettingzoos_checks():
    options = {"map": "skirmish", "players": ["agent", "agent:timid"], "ticks_per_step": 25, "max_ticks": 3000}
    parallel_api_test(moodswarm.parallel_env(**options), num_cycles=200)
    parallel_seed_test(lambda: moodswarm.parallel_env(**options))


def test_gymnasiums_checks():
    check_env(gymnasium.make(ID, opponent="rusher").unwrapped)


def test_naming_a_scenarios_opponent_keeps_the_agents_personality():
    for personality, expected in [(None, "human:timid"), ("stoic", "human:stoic")]:
        env = moodswarm.Skirmish(scenario="haunted_pass", opponent="none:numb", personality=personality)
        env.reset(seed=1)
        assert [team["player"] for team in env.game.result()["teams"]][:2] == [expected, "none:numb"]


def test_the_vector_plays_as_single_ones_do_and_starts_again():
    vector, single = gymnasium.make_vec(ID, 3, scenario=FORD), gymnasium.make(ID, scenario=FORD)
    vector.reset(seed=5)
    single.reset(seed=7)
    vector.action_space.seed(1)
    terminated = False
    while not terminated:
        actions = vector.action_space.sample()
        observations, rewards, ends, _, _ = vector.step(actions)
        observation, reward, terminated, _, _ = single.step(actions[2])
        assert observations in vector.observation_space
        assert np.array_equal(observations["planes"][2], observation["planes"])
        assert (rewards[2], ends[2]) == (reward, terminated)
    vector.step(actions)
    assert vector.games[2].tick == 0


def test_an_order_is_refused_just_where_the_masks_say():
    env, random = moodswarm.Skirmish(ticks_per_step=10), np.random.default_rng(1)
    _, info = env.reset(seed=1)
    env.action_space.seed(1)
    refused = 0
    for _ in range(400):
        order = random.choice([it for it, name in enumerate(moodswarm.ORDERS) if name != "demolish"])
        cells = env.game.cell_mask(0, order)
        assert info["action_mask"][0][order] or not cells.any()
        y, x = random.choice(np.argwhere(cells)) if cells.any() and random.random() < 0.7 else (3, 3)
        *_, info = env.step((order, x, y))
        assert bool(info["refused"]) != cells[y, x], (moodswarm.ORDERS[order], info["refused"])
        refused += bool(info["refused"])
    assert 20 < refused < 300


@pytest.mark.parametrize("action", [(999, 0, 0), (0, -1, 0), (0, 0, 16), (0, 0), (0.5, 0, 0), "horn", None])
def test_a_bad_action_is_named_and_plays_nothing(action):
    env = moodswarm.Skirmish(scenario=FORD)
    env.reset()
    with pytest.raises(ValueError, match="action"):
        env.step(action)
    assert env.game.tick == 0


def test_the_bot_wins_where_waiting_does_not():
    assert sum(runpy.run_path(str(EXAMPLES / "bot.py"))["play"](seed) > 0 for seed in range(3)) >= 2
    env = moodswarm.Skirmish(scenario=FORD, ticks_per_step=5000)
    env.reset(seed=1)
    _, reward, terminated, *_ = env.step((0, 0, 0))
    assert terminated and reward < 1


def test_the_study_has_a_row_for_each_unit_and_look():
    units = runpy.run_path(str(EXAMPLES / "study.py"))["watch"]("timid", 1)
    assert {"worker", "warrior"} <= set(units.kind) and 0 < units.fear.max() <= 100
