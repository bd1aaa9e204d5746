import json
import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

from moodswarm import Match

FORD = str(Path(__file__).parents[1] / "examples/ford.ron")


def binary(*arguments):
    call = [os.environ.get("MOODSWARM", "moodswarm"), "--built-in", *map(str, arguments), "--json"]
    return json.loads(subprocess.run(call, check=True, capture_output=True).stdout)


def test_the_result_is_the_binarys():
    game = Match(map="skirmish", players=["strategist", "rusher:timid"], seed=7)
    game.step(6000)
    options = ["--map", "skirmish", "--players", "strategist,rusher:timid", "--seed", 7, "--ticks", 6000]
    assert game.result() == binary("match", *options)


def test_a_clone_and_a_save_play_on_alike_and_apart(tmp_path):
    game = Match("skirmish", ["rusher", "turtle"])
    game.step(2000)
    game.save(tmp_path / "a.save")
    copies = [game.clone(), Match.load(tmp_path / "a.save")]
    game.step(2000)
    for copy in copies:
        assert copy.tick == 2000
        copy.step(2000)
        assert copy.result() == game.result()


def test_feelings_that_are_set_make_workers_flee_and_are_in_the_replay(tmp_path):
    game = Match("skirmish", ["agent", "turtle"])
    calm = game.clone()
    game.record(tmp_path / "a.replay")
    game.order(0, "Plant", at=(np.int64(20), 9), stance="Hold")
    for _ in range(40):
        units = game.units()
        own = units["unit"][units["team"] == 0]
        game.set_feelings("fear", own, np.full(len(own), 100.0))
        game.step(1)
    game.set_feelings("spirit", own[:1], [12.5])
    assert game.units()["spirit"][0] == 12.5
    game.step(1)
    game.close()
    calm.step(41)
    assert game.result()["teams"][0]["reactions"]["flee"] > calm.result()["teams"][0]["reactions"]["flee"]
    assert binary("replay", tmp_path / "a.replay", "--verify") == game.result()


def test_the_planes_show_only_what_the_team_sees():
    game = Match("skirmish", ["strategist", "rusher"])
    hidden = seen = 0
    while not game.is_over and game.tick < 9000:
        game.step(100)
        planes = dict(zip(game.plane_names(0), game.planes(0)))
        enemies = (planes["enemy_workers"] | planes["enemy_warriors"] | planes["enemy_explorers"]) > 0
        assert not enemies[planes["visible"] == 0].any() and not planes["wheat"][planes["known"] == 0].any()
        seen += enemies.sum()
        units = game.units()
        hidden += (planes["visible"][units["y"], units["x"]] == 0)[units["team"] == 1].sum()
    assert hidden > 0 and seen > 0


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda _: Match("skirmsh", ["rusher"]), "map: .*skirmish"),
        (lambda _: Match("skirmish", ["rushr"]), "players: .*rusher"),
        (lambda _: Match("skirmish"), "players"),
        (lambda _: Match(players=["rusher"]), "map or a scenario"),
        (lambda _: Match("skirmish", ["rusher"], -1), "seed: -1"),
        (lambda _: Match("skirmish", ["rusher"], difficulty="mild"), "difficulty"),
        (lambda game: game.step(-1), "ticks: -1"),
        (lambda game: game.planes(2), "team: 2"),
        (lambda game: game.cell_mask(0, 999), "order: 999"),
        (lambda game: game.order(1, "Taunt"), "team: 1 is not an agent"),
        (lambda game: game.order(0, "Dance"), "order: .*Dance"),
        (lambda game: game.order(0, "Horn", at=(99, 1)), "off the map"),
        (lambda game: game.order(0, "Horn", at=(-1, 1)), "at"),
        (lambda game: game.order(0, "Build", at=(1, 1)), "does not allow"),
        (lambda game: game.set_feelings("feer", [0], [1]), "emotion: .*`fear`"),
        (lambda game: game.set_feelings("fear", [10**6], [1]), "units: .*1000000"),
        (lambda game: game.set_feelings("fear", [0], [float("nan")]), "levels: NaN"),
    ],
)
def test_a_bad_argument_is_named_and_changes_nothing(call, words):
    game = Match(scenario=FORD)
    before = game.result()
    with pytest.raises(ValueError, match=words):
        call(game)
    assert game.result() == before


def test_a_save_replaces_no_other_file(tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(OSError, match="notes"):
        Match(scenario=FORD).save(tmp_path / "notes")
    assert (tmp_path / "notes").read_text() == "mine"


def test_the_ground_planes_follow_the_drawing_and_fear_lies_around_the_afraid():
    drawing = (Path(__file__).parents[2] / "maps/meadows.ron").read_text()
    cells = np.array([list(row) for row in re.findall(r'^ +"(.{80})",$', drawing, re.MULTILINE)])
    game = Match("meadows", ["strategist:timid", "rusher"])
    most_afraid = 0
    for _ in range(60):
        game.step(125)
        planes = dict(zip(game.plane_names(0), game.planes(0)))
        assert not planes["fear"][planes["known"] == 0].any()
        most_afraid = max(
            most_afraid, (planes["fear"][(planes["own_workers"] | planes["own_warriors"]) == 0] > 0).sum()
        )
    known = planes["known"] > 0
    assert known[:, 64:].any() and not known.all()
    for name, marks in [("water", "~a"), ("sand", ":"), ("stone", "#")]:
        assert ((planes[name] > 0) == (np.isin(cells, list(marks)) & known)).all(), name
    assert most_afraid > 20
