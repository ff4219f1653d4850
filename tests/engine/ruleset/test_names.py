"""Display names, and their use wherever an id is accepted."""

import pytest
from msgspec.structs import replace

import hexwright_maps
from hexwright_engine import open_game
from hexwright_engine.errors import HexwrightError, MalformedOrder
from hexwright_engine.model.selection import Selection
from hexwright_engine.model.state import GM
from hexwright_engine.ruleset import order_dispatch, registry
from hexwright_engine.ruleset.edits import selection_edits
from hexwright_engine.ruleset.names import find_unit, find_unit_argument, unit_name
from hexwright_engine.ruleset.order_text import describe_order
from hexwright_engine.ruleset.views import find_viewer_and_player
from hexwright_engine.session.step_text import describe_step
from support.games.builders import bandit, game, jet
from support.games.crowded import CROWDED, crowded_campaign, crowded_skirmish


def read(line, state):
    return order_dispatch.format_order(order_dispatch.parse_order(line, state), state)


def with_side_named(state, name):
    return replace(state, sides=(replace(state.sides[0], name=name), *state.sides[1:]))


@pytest.mark.parametrize("rules", CROWDED)
def test_every_units_name_finds_it_with_or_without_quotes(rules):
    state = CROWDED[rules]().state
    for unit in state.units:
        name, line = unit_name(state, unit), f"gm move {unit} A1"
        assert read(f'gm move "{name}" A1', state) == read(f"gm move {name} A1", state) == line


def test_a_number_is_needed_only_among_the_namesakes_that_the_viewer_knows():
    hidden = bandit(id="M3", at="A1", name="Shrike")
    session = game(jet(), bandit(at="K8", name="Shrike", detected=True), hidden)
    assert find_unit(session.view("blue"), "shrike") == "M2"
    with pytest.raises(MalformedOrder, match="No unit “Shrike \\(3\\)” is known"):
        find_unit(session.view("blue"), "Shrike (3)")
    with pytest.raises(MalformedOrder, match=r"one of: Shrike \(2\), Shrike \(3\)"):
        find_unit(session.state, "Shrike")


def test_an_id_wins_over_another_units_name():
    state = game(jet(), bandit(name="P1")).state
    assert (find_unit(state, "P1"), find_unit(state, "P1 (2)")) == ("P1", "M2")


def test_only_characters_with_a_namesake_have_a_number():
    state = crowded_skirmish().state
    names = [unit_name(state, unit) for unit in ("X3", "X8", "X9")]
    assert names == ["Wren", "Pike Trooper (8)", "Pike Trooper (9)"]


def test_a_sides_name_stands_for_it_in_orders_and_in_its_armies_names():
    state = with_side_named(crowded_campaign().state, "The Salt Company")
    army = next(unit for unit in state.sorted_units() if (unit.kind, unit.side) == ("army", "blue"))
    cell = state.board.grid.name(army.at)
    assert unit_name(state, army) == f"Army of The Salt Company in {cell}"
    assert find_unit_argument(state, f"army of the salt company in {cell}") == army.id
    order = order_dispatch.parse_order(f"The Salt Company {cell} move A1 size 2", state)
    assert order["side"] == "blue"
    assert (
        describe_order(order, state)
        == f"The army of The Salt Company in {cell} is to move to A1, size 2."
    )


def test_a_viewer_is_a_sides_id_or_name_or_a_player():
    state = with_side_named(game(jet(), players=[{"name": "Ann", "units": ["P1"]}]).state, "Escort")
    found = [find_viewer_and_player(state, word) for word in ("blue", "escort", "ANN", GM)]
    assert found == [("blue", ""), ("blue", ""), ("blue", "Ann"), (GM, "")]
    with pytest.raises(HexwrightError, match="Escort, Red, Ann, public, gm"):
        find_viewer_and_player(state, "Bob")


def test_the_history_names_a_unit_that_was_deleted():
    session = game(jet(name="Falcon"), bandit())
    step = session.edit(selection_edits.delete(session.state, Selection.of("P1")))
    assert describe_step(step, session.state).title == "Delete Falcon (1)"


@pytest.mark.parametrize("rules", registry.rule_sets().values(), ids=lambda rules: rules.id)
def test_an_orders_sentence_uses_only_the_arguments_of_its_form(rules):
    wording, forms = rules.order_wording, {form.verb: form for form in rules.forms}
    for verb, sentence in wording.sentences.items():
        keys = {slot.key: "" for slot in forms[verb].slots()}
        details = wording.details.get(verb, {})
        assert details.keys() <= keys.keys()
        assert all(text.format(**keys) for text in (sentence, *details.values()))


def test_the_library_finds_a_side_by_its_name():
    library = open_game(hexwright_maps.FOLDER / "4-first-campaign.toml")
    assert library.side("The Oasis").data() == library.side("oasis").data()
    assert library.side("The Oasis").report() != library.side("salt").report()
