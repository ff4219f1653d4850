"""A seat's client: its rights, its revision, and answers that are plain data."""

import typing

import msgspec
import pytest
from msgspec.structs import replace

import hexwright_maps
from hexwright_engine.errors import HexwrightError, IllegalOrder
from hexwright_engine.files.formats import open_game, save_game
from hexwright_engine.model.preview import Draft
from hexwright_engine.model.state import GM, PUBLIC
from hexwright_engine.session import autoplay
from hexwright_engine.session.rights import HOTSEAT_RIGHTS
from hexwright_engine.session.seat_client import SeatClient
from hexwright_engine.session.seats import GM_SEAT, Seat

ONE, TWO = Seat("blue", "one"), Seat("blue", "two")


@pytest.fixture
def air(examples):
    return open_game(examples / "air-turn.toml")


def requests(client):
    """Yield each question that a seat can ask, as a method's name and its arguments."""
    view, features = client.view, client.features()
    yield from ((name,) for name in ("data", "features", "status", "decisions", "own_decisions"))
    yield ("result",)
    yield from [("history", 20), ("latest_step",), ("report", None), ("completions", "")]
    yield from [("gm_settings",), ("gm_choices", None, None)]
    yield from (("overview", key) for key, _title in features.overviews)
    movers = [unit for unit in view.sorted_units() if client.moves_by_rule(unit.id)]
    for unit in (movers[0], movers[-1]):
        draft = Draft.of(unit.id)
        yield from [("unit_card", unit.id), ("attacks", (unit.id,)), ("move_options", draft)]
        reachable = [cell for cell, _ in client.move_options(draft).destinations]
        yield from (("preview_move", draft, cell, None) for cell in (*reachable[:2], (0, 0)))
        yield ("free_move", unit.id, unit.at, None)
        if features.has_supply:
            yield from [("supply_overlay", unit.side), ("supply_line", unit.side, unit.at)]
            yield "supply_choices", unit.side, unit.at
    for attack in (client.attack_verdicts(movers[0].id) or ())[:1]:
        yield ("explain_attack", movers[0].id, attack.target)
        yield ("firing_positions", movers[0].id, attack.target)


@pytest.mark.parametrize("index", [0, 3, 6], ids=["air", "campaign", "skirmish"])
def test_every_request_and_answer_can_travel_as_json(index):
    session = open_game(hexwright_maps.scenarios()[index])
    session.state = replace(session.state, seed=1)
    side = session.state.sides[0].id
    session.order("gm dice d6")
    asked = set()
    for seat in (GM_SEAT, Seat(side)):
        client = SeatClient(session, seat)
        for name, *arguments in requests(client):
            method = getattr(client, name)
            *shapes, answer_shape = typing.get_type_hints(method).values()
            received = [
                msgspec.json.decode(msgspec.json.encode(argument), type=shape)
                for argument, shape in zip(arguments, shapes, strict=False)
            ]
            sent = msgspec.json.encode(method(*received), order="deterministic")
            answer = msgspec.json.decode(sent, type=answer_shape)
            again = msgspec.json.encode(answer, order="deterministic")
            assert msgspec.json.decode(again) == msgspec.json.decode(sent), name
            assert sent == msgspec.json.encode(method(*arguments), order="deterministic"), name
            asked.add(name)
    assert {"preview_move", "unit_card", "attacks"} <= asked


def test_a_previewed_move_is_an_order_that_the_game_takes(air):
    client, draft = SeatClient(air, ONE), Draft.of("P1")
    cell = air.state.board.grid.cell("J17")
    preview = client.preview_move(draft, cell, 2)
    client.order(preview.plan.order)
    assert client.unit_card("P1").orders == ("one (1) is to fly to J17, facing 2.",)
    too_far = client.preview_move(draft, air.state.board.grid.cell("A1"))
    assert too_far.plan is None
    assert too_far.refusal.rule


def test_only_a_hotseat_player_may_order_a_teammates_aircraft_or_throw_dice(air):
    with pytest.raises(IllegalOrder, match="another player's"):
        SeatClient(air, TWO).order("P1 fly J17 facing 2")
    with pytest.raises(IllegalOrder, match="rolls the dice"):
        SeatClient(air, TWO).order("two dice d6 roll 6")
    assert not air.steps
    friend = SeatClient(air, TWO, HOTSEAT_RIGHTS)
    friend.order("P1 fly J17 facing 2")
    assert "6" in friend.order("two dice d6 roll 6").lines[0]
    with pytest.raises(IllegalOrder, match="Only the GM"):
        friend.order("gm move P1 A1")


def test_a_player_undoes_and_redoes_only_their_own_order(air):
    one, two = SeatClient(air, ONE), SeatClient(air, TWO)
    one.order("P1 fly J17 facing 2")
    with pytest.raises(IllegalOrder, match="only their own"):
        two.undo()
    one.undo()
    assert not one.unit_card("P1").orders
    with pytest.raises(IllegalOrder, match="no order of yours"):
        two.redo()
    one.redo()
    assert one.unit_card("P1").orders


def test_an_unseen_unit_gets_the_same_answer_as_none():
    session = open_game(hexwright_maps.scenarios()[1])
    client = SeatClient(session, Seat("blue"))
    unseen = min(session.state.units.keys() - client.view.units.keys())
    for ask in (client.unit_card, lambda name: client.move_options(Draft.of(name))):
        errors = []
        for name in (unseen, "Z99"):
            with pytest.raises(HexwrightError) as caught:
                ask(name)
            errors.append(str(caught.value).replace(name, ""))
        assert errors[0] == errors[1]


def test_the_revision_changes_only_with_what_the_seat_may_know(air, tmp_path):
    air.order("gm dice d6")
    clients = {viewer: SeatClient(air, Seat(viewer)) for viewer in ("blue", "red", GM)}

    def changed_by(line):
        before = {viewer: client.revision for viewer, client in clients.items()}
        air.order(line)
        return {viewer for viewer, client in clients.items() if client.revision != before[viewer]}

    assert changed_by("P1 fly J17 facing 2") == {"blue", GM}
    assert changed_by("gm dice d6 hidden") == {GM}
    assert changed_by("gm dice d6") == {"blue", "red", GM}
    save_game(air, path := tmp_path / "game.hexw")
    assert SeatClient(open_game(path), Seat("blue")).revision == clients["blue"].revision


def test_the_revision_follows_undo_and_another_branch_of_history(air):
    client = SeatClient(air, Seat(PUBLIC))
    air.order("gm dice d6")
    first = client.revision
    air.order("gm dice d8")
    second = client.revision
    air.undo()
    assert client.revision == first
    air.order("gm dice d10")
    assert client.revision not in (first, second)
    assert client.revision == SeatClient(air, Seat(PUBLIC)).revision


def test_a_players_history_does_not_count_hidden_steps(air):
    client = SeatClient(air, Seat("red"))
    air.order("gm dice d6")
    before = client.history(5)
    air.order("P1 fly J17 facing 2")
    air.order(autoplay.next_order(air.state))
    air.undo()
    assert client.history(5) == before
    assert SeatClient(air, GM_SEAT).history(6).step_count == 3
