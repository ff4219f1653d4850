"""What an air counter and its facts tell of a unit."""

import pytest
from msgspec.structs import replace

from hexwright_engine.ruleset.views import counter_of
from support.games.builders import bandit, game, jet


@pytest.mark.parametrize(
    ("disclosure", "status", "looks"),
    [("exact", "2 of 10", 2), ("words", "badly damaged", 1), ("none", "", 1)],
)
def test_an_enemys_counter_tells_no_more_than_may_be_told(disclosure, status, looks):
    seen = []
    for health in (2, 3):
        session = game(jet(), bandit(durability=10, health=health, detected=True))
        view = replace(session.view("blue"), disclosure=disclosure)
        enemy = view.units["M2"]
        seen.append((counter_of(view, enemy), tuple(session.rules.unit_actions.facts(view, enemy))))
    assert seen[0][0].status == status
    assert len(set(seen)) == looks


def test_a_players_own_counter_has_its_name_and_exact_values():
    view = replace(game(jet(name="Falcon", health=1), bandit()).view("blue"), disclosure="none")
    counter = counter_of(view, view.units["P1"])
    assert counter.label == "Falcon (1)"
    assert counter.status.startswith("1 of ")
