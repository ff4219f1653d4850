"""Pilots from one mission to the next (A38)."""

import pytest
from msgspec.structs import replace

from hexwright_engine.errors import IllegalOrder, InvalidValue
from hexwright_engine.files import formats
from hexwright_engine.files.csv.units.reader import read_csv
from hexwright_engine.rules.air.pilots.records import records_of
from hexwright_engine.ruleset import validation
from hexwright_engine.ruleset.edits import selection_edits, table_edits
from hexwright_engine.ruleset.views import values_of
from hexwright_engine.session.turn_report import build_report
from support.games.air_battles import ARENA, library, mission, play_to_end, reopened
from support.games.builders import bandit, game, jet


def records(state):
    return {each.name: each for each in records_of(state)}


def seats(state):
    return {each.unit: each.name for each in records_of(state) if each.unit}


def after_a_kill():
    """Wren shoots down P3, and P4's pilot bails out."""
    session = mission()
    grid = session.state.board.grid
    for line in ("P1 pilot Wren", "gm set P1 piloting 20", "gm set P3 health 1"):
        session.order(line)
    plane = session.state.units["P1"]
    ahead = grid.ahead(plane.at, plane.values["facing"], 6)
    for line in (f"gm move P3 {grid.name(ahead)}", "P1 attack P3 with gun"):
        session.order(line)
    session.order("P4 eject roll 20")
    return play_to_end(session)


@pytest.mark.parametrize("suffix", [".hexw", ".toml"])
def test_values_kills_and_fates_go_on_to_the_next_mission(tmp_path, suffix):
    first = after_a_kill()
    assert records(first.state)["red 2"].fate == "dead"
    first.order('gm fate P3 wounded because "Walked home."')
    first = reopened(first, tmp_path / f"first{suffix}")
    report = "\n".join(first.rules.result(first.view("red")).lines)
    assert "Wren, in Kestrel (1): unhurt. Credited in this mission with Kestrel (3)." in report
    assert "(3). Missions 1, kills 1" in report
    assert "red 1, in Kestrel (3): wounded. Missions 1, kills 0, ground targets 0." in report
    assert "ground targets 0. Walked home." in report

    second = mission()
    second.edit(second.rules.carry_over.carry_over(second.state, first.state))
    assert seats(second.state) == {"P1": "blue 1", "P2": "blue 2", "P3": "red 1"}
    second.order("P2 pilot wren", by="blue")
    assert values_of(second.state, second.state.units["P2"])["piloting"] == 20
    assert (records(second.state)["Wren"].kills, records(second.state)["Wren"].missions) == (1, 1)
    second.order("P1 pilot Wren", by="blue")
    assert values_of(second.state, second.state.units["P2"])["piloting"] == 3
    with pytest.raises(IllegalOrder, match="dead or captured"):
        second.order('P4 pilot "red 2"')
    with pytest.raises(InvalidValue, match="dead or captured"):
        second.edit(
            table_edits.set_entry(
                second.state, "pilots", "red 2", {"fate": "dead", "flies": ["P4"]}
            )
        )


def test_a_campaign_sends_its_veterans_but_not_those_still_in_the_air():
    first = after_a_kill()
    first.order("gm fate P3 captured")
    second = ARENA.with_veterans(mission().state, [first.state])
    assert seats(second) == {"P1": "Wren", "P2": "blue 2", "P3": "red 3", "P4": "red 4"}
    third = ARENA.with_veterans(mission().state, [first.state, second])
    assert seats(third) == {"P1": "blue 1", "P2": "blue 3", "P3": "red 5", "P4": "red 6"}


def test_the_other_team_learns_neither_the_roster_nor_an_ejection():
    session = mission()
    assert set(records(session.view("red"))) == {"red 1", "red 2"}
    session.order("P1 eject roll 20")
    assert records(session.view("blue"))["blue 1"].fate == "down"
    with pytest.raises(IllegalOrder, match="after the battle"):
        session.order("gm fate P1 fit")


def test_pilots_neither_leave_nor_join_a_mission_under_way():
    flying, fresh = mission(), mission()
    flying.order("done blue")
    with pytest.raises(IllegalOrder, match="mission is on"):
        flying.order("P3 pilot Wren")
    with pytest.raises(InvalidValue, match="not over"):
        fresh.rules.carry_over.carry_over(fresh.state, flying.state)
    with pytest.raises(InvalidValue, match="no pilots"):
        fresh.rules.carry_over.carry_over(fresh.state, replace(fresh.state, tables={}))


def test_a_player_flies_in_person_and_takes_the_same_seat_again(examples):
    first, second = (formats.open_game(examples / "air-turn.toml") for _each in range(2))
    player = first.state.players[0]
    first.order(f"gm set {player.units[0]} luck 11")
    second.edit(second.rules.carry_over.carry_over(second.state, first.state))
    assert seats(second.state)[player.units[0]] == player.name
    assert values_of(second.state, second.state.units[player.units[0]])["luck"] == 11


def test_a_roster_comes_from_a_spreadsheet_and_follows_edits(tmp_path):
    session, path = mission(), tmp_path / "pilots.csv"
    path.write_text("Pilot,Side,Piloting,Kills,Fate\nWren,blue,7,4,wounded\nLark,blue,5,0,dead\n")
    session.edit(read_csv(path, session.state, library(), set()).edit)
    session.edit(selection_edits.rename(session.state, "P1", "P9"))
    assert seats(session.state)["P9"] == "blue 1"
    session.order("P9 pilot Wren", by="blue")
    wren = records(session.state)["Wren"]
    assert (wren.unit, wren.piloting, wren.kills) == ("P9", 7, 4)
    assert not records(session.state)["Lark"].can_fly
    session.edit(selection_edits.delete(session.state, selection_edits.Selection.of("P9")))
    assert records(session.state)["Wren"].unit == ""


def with_enemy_pilot(name, entry, **plane):
    units = jet(), jet(id="P2", at="K13"), bandit(at="A1", **plane)
    return game(*units, pilots={name: {"luck": 9, **entry}})


@pytest.mark.parametrize(
    "entry",
    [{"side": "red", "flies": ["M2"]}, {"flies": ["M2"]}, {"side": "red", "fate": "dead"}],
)
def test_naming_a_pilot_tells_nothing_of_an_unseen_namesake(entry):
    one, other = with_enemy_pilot("Viper", entry), with_enemy_pilot("Other", entry)
    before = one.state.tables["pilots"]["Viper"]
    for line in ("P1 pilot Viper", "P2 pilot viper", 'P1 pilot "Viper (blue)"'):
        assert one.order(line, "blue").events == other.order(line, "blue").events
        assert one.view("blue") == other.view("blue")
    assert seats(one.view("blue")) == {"P1": "Viper"}
    assert one.state.tables["pilots"]["Viper"] == before
    validation.check_state(one.state)


def test_a_known_enemy_pilots_name_is_refused():
    session = with_enemy_pilot("Viper", {"side": "red", "flies": ["M2"]}, detected=True)
    with pytest.raises(IllegalOrder, match="already used"):
        session.order("P1 pilot Viper", "blue")


def test_the_report_gives_a_named_pilots_flight_too():
    session = game(jet(), pilots={"Maverick": {"side": "blue", "flies": ["P1"]}})
    [item] = build_report(session, "blue").sections[1].items
    assert "facing 1, altitude 5, speed 4. Pilot: Maverick." in item.text
