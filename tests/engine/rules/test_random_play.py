"""Seeded random games under every rule set, played only by what the rule set itself offers."""

import random

import pytest

from hexwright_engine.ruleset import registry
from support.games.random_play import (
    BUILDERS,
    plain_game,
    play_at_random,
)

SEEDS = {"air": 4, "campaign": 3, "skirmish": 3}
GAMES = [(rules, n) for rules in registry.rule_sets() for n in range(SEEDS.get(rules, 1))]


@pytest.mark.parametrize(("rules", "seed"), GAMES)
def test_random_play(rules, seed, tmp_path):
    rng = random.Random(seed)
    session = BUILDERS[rules](rng) if rules in BUILDERS else plain_game(rules, rng)
    play_at_random(session, rng, tmp_path)
