"""Moodswarm's matches, and reinforcement-learning environments over them. See docs/python.md."""

import gymnasium

from ._native import ORDERS, STATS, Match
from .parallel import ParallelMatch, parallel_env
from .single import Skirmish
from .vector import SkirmishVector

__all__ = ["ORDERS", "STATS", "Match", "ParallelMatch", "Skirmish", "SkirmishVector", "parallel_env"]

gymnasium.register(
    "moodswarm/Skirmish-v0",
    entry_point="moodswarm.single:Skirmish",
    vector_entry_point="moodswarm.vector:SkirmishVector",
)
