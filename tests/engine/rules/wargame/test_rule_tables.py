"""A wargame's rules as tables of text, its presets, and taking its rules to another map."""

import pytest

from hexwright_engine.errors import InvalidValue
from hexwright_engine.files import formats
from hexwright_engine.rules.wargame.presets import PRESETS
from hexwright_engine.rules.wargame.rule_tables import RULE_TABLES
from hexwright_engine.ruleset import validation
from hexwright_engine.ruleset.edits import rule_edits, setup_edits
from hexwright_engine.ruleset.rule_tables import CellError, Contents, split_cells
from hexwright_engine.session.session import Session
from support.games.wargames import blue, moves, red, wargame

TERRAIN, COMBAT, COUNTERS, HEXSIDES, _CODES, _TURNS, SOURCES, _EXITS = RULE_TABLES
RESULTS = "".join(f"{total}|AR|DR\n" for total in range(1, 7))


def game():
    return wargame(
        blue("a", "A1", **{"class": "horse"}),
        red("r", "J8"),
        terrain={"forest": ["A2"]},
        hexside_types={"river": {"cost": 1}},
        hexsides={"river": [["A1", "B1"]]},
    )


def paste(session, table, text, former_names=None):
    rows = split_cells(text.replace("|", "\t"))
    contents = Contents(rows, table.setting_values(session.state), former_names or {})
    session.edit(rule_edits.set_tables(session.state, [(table, contents)]))


@pytest.mark.parametrize("preset", PRESETS, ids=lambda each: each.title)
def test_a_preset_is_a_sound_game_whose_tables_read_back_the_same(preset):
    session = game()
    session.edit(rule_edits.use_preset(session.state, preset))
    state = session.state
    assert not list(validation.warnings(state))
    assert state.options["turn_limit"] == 8
    for table in RULE_TABLES:
        written = table.write(state, Contents(table.rows(state), table.setting_values(state), {}))
        assert (table.rows(written), written.board) == (table.rows(state), state.board)


def test_a_pasted_terrain_chart_is_read_by_its_headings():
    session = game()
    paste(session, TERRAIN, "|column shift|COST: horse|Cost\r\n Forest |−1|2,5|1½\r\n")
    forest = session.state.board.terrain_types["forest"]
    assert (forest.shift, forest.cost, moves(session, "a")["A2"]) == (-1, 1.5, 2.5)


def test_renaming_keeps_what_is_on_the_map():
    session = game()
    paste(session, TERRAIN, "|Cost\nwoods|3", {1: "forest"})
    paste(session, HEXSIDES, "|Extra cost\ncanal|2.5", {1: "river"})
    assert [moves(session, "a")[cell] for cell in ("A2", "B1")] == [3, 3.5]


def test_a_terrain_that_is_on_the_map_cannot_be_dropped():
    with pytest.raises(InvalidValue, match="“forest” is on the map"):
        paste(game(), TERRAIN, "|Cost\nswamp|3")


@pytest.mark.parametrize(
    ("table", "text", "position", "said"),
    [
        (TERRAIN, "|Cost\nforest|two", (1, 1), "forest › Cost: “two” is not a number"),
        (TERRAIN, "|Cost\nforest|11/2", (1, 1), "not a number"),
        (TERRAIN, "|Price\nforest|2", (0, 1), "“Price” is not a heading"),
        (TERRAIN, "|Cost\nforest|2\nForest|3", (2, 0), "two rows"),
        (COMBAT, "|2:1|1:1\n" + RESULTS, (0, 2), "1:1 comes after 2:1"),
        (COMBAT, "|1:1|2:1\n" + RESULTS.replace("3|AR|DR", "3|AR|"), (3, 2), "no result"),
        (COMBAT, "1:1|2:1\nAR|DR", (1, 0), "totals of the dice"),
        (COUNTERS, "|Symbol\nGuards|pikes", (1, 1), "“pikes” is not one of"),
        (SOURCES, "|Side|Hexes\nPort|Blue|A1, Z99", (1, 2), "off the map"),
    ],
)
def test_a_wrong_cell_is_named(table, text, position, said):
    with pytest.raises(CellError, match=said) as caught:
        paste(game(), table, text)
    assert caught.value.position == position


def test_kept_rules_go_to_another_map_without_its_places(tmp_path):
    first = game()
    first.edit(rule_edits.use_preset(first.state, PRESETS[2]))
    paste(first, SOURCES, "|Side|Hexes\nPort|Blue|A1")
    formats.save_game(Session(rule_edits.rules_alone(first.state)), tmp_path / "rules.toml")
    kept = formats.open_game(tmp_path / "rules.toml").state
    other = rule_edits.use_rules_of(setup_edits.new_map("wargame"), kept).state
    assert other.board.terrain_types == first.state.board.terrain_types
    for table in (COMBAT, COUNTERS, HEXSIDES):
        assert sorted(table.rows(other)) == sorted(table.rows(first.state))
    assert (other.options["stacking"], list(other.tables), other.units) == (2, ["combat"], {})
    with pytest.raises(InvalidValue, match="other rules"):
        rule_edits.use_rules_of(other, setup_edits.new_map("air"))
