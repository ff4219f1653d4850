"""What a new rule set gets from the core: its own tables and keys, secrecy, and group orders."""

import pytest
from msgspec.structs import replace

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.files.formats import open_game, save_game
from hexwright_engine.model.display import Counter, CounterStyle
from hexwright_engine.model.fields import Field
from hexwright_engine.model.state import GM, Player, Unit
from hexwright_engine.model.unit_kinds import Table, UnitKind
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.core import Outcome, RuleSet
from hexwright_engine.ruleset.edits import setup_edits, table_edits
from hexwright_engine.ruleset.notation import Form
from hexwright_engine.ruleset.view_json import view_as_json
from hexwright_engine.session.seat_client import SeatClient
from hexwright_engine.session.seats import Seat
from hexwright_engine.session.session import Session


class Pawn(UnitKind):
    id, name, section, fields = "pawn", "Pawn", "pawns", ()

    def counter(self, state, unit):
        return Counter(unit.id, unit.at, CounterStyle("disc", "#000000"))


class Pawns(RuleSet):
    id, name = "pawns", "Pawns"
    kinds = (Pawn(),)
    tables = (Table("goals", "Goals", (Field("pawns_home", "Pawns home", default=1),)),)
    forms = (Form("shuffle", "shuffle"), Form("push", "push {to:cell}", "with {units}"))

    def apply(self, state, order, dice, present):
        if order.verb == "shuffle":
            return Outcome(replace(state, play={"deck": [3, 1, 2]}), [])
        units = (replace(state.units[name], at=order.cell("to")) for name in order["units"])
        return Outcome(state.with_units(*units), [])


@pytest.fixture
def game():
    with registry.temporarily_registered(Pawns()):
        sides = {"a": "blue", "b": "blue", "c": "red"}
        units = (Unit(name, "pawn", (0, 0), side) for name, side in sides.items())
        session = Session(setup_edits.new_map("pawns").with_units(*units))
        session.edit(table_edits.set_entry(session.state, "goals", "home", {"pawns_home": 2}))
        yield session


def test_its_list_of_units_is_in_no_other_games_json(game, examples):
    assert len(view_as_json(game.state)["pawns"]) == 3
    air = view_as_json(open_game(examples / "air-turn.toml").state)
    assert "pawns" not in air
    assert {"units", "bases", "specials"} <= air.keys()


@pytest.mark.parametrize("name", ["game.toml", "game.hexw"])
def test_two_games_can_each_have_goals(game, tmp_path, name):
    save_game(game, tmp_path / name)
    assert open_game(tmp_path / name).state.tables == {"goals": {"home": {"pawns_home": 2}}}
    assert registry.tables("air")["goals"] is not registry.tables("pawns")["goals"]


def test_goals_are_not_taken_for_another_games_when_the_rules_change(game):
    game.edit(setup_edits.set_settings(game.state, "", "air", {}))
    assert not game.state.tables
    game.undo()
    assert game.state.tables["goals"]


def test_an_order_with_no_unit_or_side_is_the_gms(game):
    with pytest.raises(IllegalOrder, match="Only the GM"):
        game.order("shuffle", by="blue")
    assert game.order("shuffle").side == GM


def test_the_turn_state_and_the_tables_are_secret_until_the_rules_show_them(game):
    game.order("shuffle")
    assert game.state.play
    assert (game.view("blue").play, game.view("blue").tables) == ({}, {})


def test_an_order_can_name_several_units_if_all_are_the_seats(game):
    game.state = replace(
        game.state, players=(Player("Ann", "blue", units=("a",)), Player("Bo", "blue"))
    )
    with pytest.raises(IllegalOrder, match="Only the GM"):
        SeatClient(game, Seat("blue")).order("push B2 with a c")
    with pytest.raises(IllegalOrder, match="another player's"):
        SeatClient(game, Seat("blue", "Bo")).order("push B2 with b a")
    SeatClient(game, Seat("blue", "Ann")).order("push B2 with a, b")
    assert [unit.at for unit in game.state.sorted_units()] == [(1, 1), (1, 1), (0, 0)]
    assert game.steps[-1].side == "blue"
