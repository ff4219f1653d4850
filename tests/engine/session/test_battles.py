"""A campaign's battles that are fought under other rules: kept, found, hidden and settled."""

import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from hexwright.cli import main
from hexwright_engine.errors import FileError
from hexwright_engine.files.formats import open_game, save_game
from hexwright_engine.files.gamefile.working_copy import WorkingCopy
from hexwright_engine.model.assets import Asset
from hexwright_engine.model.edit import make_edit
from hexwright_engine.ruleset.engagements import BattleResult
from hexwright_engine.session import battles, history_correction, timeline
from support.games.builders import play
from support.games.campaigns import armies, owner
from support.games.nested_battles import stage_battle, two_fronts
from support.games.skirmish_battles import play_to_end, staged_skirmish


def keys_of(session):
    return [each.key for each in battles.list_battles(session)]


def summary(session):
    games = {None: session, **session.battles}
    return {key: (game.state, game.head, len(game.steps)) for key, game in games.items()}


def test_a_battle_is_offered_with_its_terms_and_each_sides_list_for_its_size():
    lists = {"blue": {"patrol": ["HQ: Ensign (50)"], "attack_force": ["HQ: Major (90)"]}}
    session = two_fronts(lists=lists)
    conquest, recon = session.rules.battles.engagements(session.state)
    assert (conquest.aim, conquest.has_base, conquest.defences) == ("destroy", True, 1)
    assert (conquest.attacker.size, conquest.defender.size) == (2, 1)
    assert [pick.name for pick in conquest.attacker.picks] == ["Major"]
    assert (recon.aim, recon.has_base, recon.attacker.side.id) == ("scout", False, "green")
    assert conquest.seed != recon.seed
    assert session.rules.battles.engagements(session.view("red"))[0].attacker.picks == ()


def test_several_are_kept_with_their_history_and_each_image_once(tmp_path):
    session, path = two_fronts(), tmp_path / "war.hexw"
    session.add_asset(Asset("flag.png", b"shared"))
    (_first, air), (_second, skirmish) = stage_battle(session), stage_battle(session, 1, "skirmish")
    play(air, "gm dice d6", "gm dice d8")
    air.undo()
    skirmish.add_asset(Asset("flag.png", b"shared"))
    save_game(session, path)
    opened = open_game(path)
    assert summary(opened) == summary(session)
    assert len(opened.assets) == 1
    assert all(battle.assets is opened.assets for battle in opened.battles.values())
    with closing(sqlite3.connect(path)) as database:
        database.executescript("DELETE FROM snapshots WHERE game = 3")
    with pytest.raises(FileError, match="damaged"):
        open_game(path)


def test_the_working_copy_follows_battles_that_are_played_replaced_and_discarded(tmp_path):
    session, copy = two_fronts(), WorkingCopy(tmp_path / "copy.hexw")
    for change in (
        lambda: play(stage_battle(session)[1], "gm dice d6", "gm dice d8"),
        lambda: play(stage_battle(session, 1)[1], "gm dice d6"),
        lambda: session.battles[keys_of(session)[0]].undo(),
        lambda: play(session.battles[keys_of(session)[0]], "gm dice d10"),
        lambda: stage_battle(session, 0, "skirmish"),
        lambda: battles.discard(session, keys_of(session)[1]),
        lambda: stage_battle(session, 1),
    ):
        change()
        copy.update(session, None, True)
        assert summary(copy.recover().session) == summary(session)
    copy.discard()


def test_a_discarded_battle_takes_only_its_own_pictures_with_it(tmp_path):
    session, copy = two_fronts(), WorkingCopy(tmp_path / "copy.hexw")
    (key, battle), (_key, other) = stage_battle(session), stage_battle(session, 1)
    own, shared = (session.add_asset(Asset(name, name.encode())) for name in ("own", "shared"))
    for game, picture in ((battle, own), (battle, shared), (other, shared)):
        pictured = game.state.units["P1"].with_values(picture=picture)
        game.edit(make_edit(game.state.with_units(pictured), "people"))
    other.undo()
    copy.update(session, None, True)
    battles.discard(session, key)
    copy.update(session, None, True)
    save_game(session, tmp_path / "war.hexw")
    assert set(copy.recover().session.assets) == {shared}
    assert set(open_game(tmp_path / "war.hexw").assets) == {shared}
    copy.discard()


def test_a_battle_outlives_undo_and_taking_back_but_not_into_other_terms():
    session = two_fronts()
    key, _battle = stage_battle(session)
    session.undo()
    assert keys_of(session) == []
    session.redo()
    assert keys_of(session) == [key]
    closed = session.head
    session.take_back(closed - 1)
    play(session, "gm set blue-1 size 1", "done gm")
    assert keys_of(session) == []
    assert len(session.rules.battles.engagements(session.state)) == 2
    session.take_back(closed)
    assert keys_of(session) == [key]


def test_a_result_goes_through_c24_and_names_its_battle_even_when_mended():
    session = two_fronts()
    key, _battle = stage_battle(session)
    choice = session.rules.battles.result_choice(session.state, key, BattleResult(True, (30, 100)))
    order = choice.with_answers({field.key: field.default for field in choice.asks})
    assert [each.text for each in session.rules.gm_actions.preview(session.state, order)] == [
        "Blue loses 30% of 1000 points: size 2 becomes 1.",
        "Red loses 100% of 500 points: its army is destroyed.",
    ]
    session.order(order)
    assert (owner(session, "E5"), armies(session, "blue")) == ("blue", "E5:1")
    assert armies(session, "red") == "H8:1"
    assert timeline.moments(session, "public")[-1].battle == key
    history_correction.try_correction(session, session.head - 2, ["done gm"]).commit()
    assert [each.key for each in battles.resolved_battles(session)] == [key]


def test_a_drawn_skirmish_is_offered_as_a_draw():
    battle = staged_skirmish("destroy", (1, 1))
    battle.state = replace(battle.state, options={**battle.state.options, "turn_limit": 1})
    ending = play_to_end(battle)
    assert (ending.is_draw, ending.attacker_won) == (True, False)
    session = two_fronts()
    key, _battle = stage_battle(session)
    choice = session.rules.battles.result_choice(session.state, key, ending)
    answers = {field.key: field.default for field in choice.asks}
    assert (answers["winner"], choice.message.text) == ("draw", "As it was fought, it is a draw.")
    session.order(choice.with_answers(answers))
    assert owner(session, "E5") == "red"


def test_bots_fight_on_a_copy_which_all_players_can_watch():
    _key, battle = stage_battle(two_fronts(), 1)
    shares = []
    fought = battles.played_by_bots(battle, shares.append)
    assert (battle.head, battles.battle_result(battle)) == (0, None)
    assert battles.battle_result(fought)
    assert shares == sorted(shares)
    seen = (
        unit for stop in timeline.moments(fought, "public") for unit in stop.view.units.values()
    )
    assert "aircraft" in {unit.kind for unit in seen}


def test_commands_reach_a_battle_and_give_a_side_nothing_of_it(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    session = two_fronts()
    key, battle = stage_battle(session)
    save_game(session, tmp_path / "war.hexw")
    (tmp_path / "dice.orders").write_text("gm dice d6")

    def run(line):
        return main(line.split()), "".join(capsys.readouterr())

    assert run("export war.hexw blue.hexw --as blue")[0] == 0
    assert open_game(tmp_path / "blue.hexw").battles == {}
    assert run("export war.hexw blue.hexw --as blue --battle e5")[0] == 0
    known = open_game(tmp_path / "blue.hexw").state
    assert (known.rules, known.seed) == ("air", None)
    assert set(known.units) == set(battle.view("blue").units) < set(battle.state.units)
    assert "no side or player “green”" in run("show war.hexw --as green --battle E5")[1]
    assert "Choose one of: E5:1." in run("show war.hexw --battle H8")[1]
    assert "would lose the rest" in run("export war.hexw war.hexw --battle E5:1")[1]
    assert "leaves out the history, and 1 battle" in run("export war.hexw war.toml")[1]
    assert run("play war.hexw dice.orders --battle E5 -o war.hexw")[0] == 0
    assert open_game(tmp_path / "war.hexw").battles[key].head == 1
