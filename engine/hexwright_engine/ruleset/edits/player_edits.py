"""Edits that bring players into a game, and give them their units."""

from collections.abc import Iterable

from msgspec.structs import replace

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.edit import Edit, make_edit
from hexwright_engine.model.state import SIDE_COLOURS, Player, Side, State, Unit
from hexwright_engine.ruleset import registry, validation
from hexwright_engine.ruleset.edits import selection_edits, setup_edits
from hexwright_engine.ruleset.edits.selection_edits import Clip
from hexwright_engine.text import _


def _placeholders(state: State) -> list[Side] | list[Player]:
    """Return the players or sides that a new map came with, and that nobody has named yet."""
    rules = registry.rules_of(state)
    if state.started:
        return []
    if rules.setup.player_kind:
        names = {player.name for player in rules.first_sides()[1]}
        return [player for player in state.players if player.name in names]
    taken = {player.side for player in state.players}
    return [
        side
        for side in state.sides
        if side.id in SIDE_COLOURS.keys() - taken and not side.name and side.control == "human"
    ]


def has_only_placeholders(state: State) -> bool:
    """Return whether no player has been named."""
    people = state.players if registry.rules_of(state).setup.player_kind else state.sides
    return len(_placeholders(state)) == len(people)


def add_players(state: State, names: Iterable[str]) -> Edit:
    """Add players by name: to the players' side, or each as a side, as the rules have it.

    The first of them take the places of those that a new map came with.
    """
    shares_side = bool(registry.rules_of(state).setup.player_kind)
    for name in names:
        taken = [*(each.name for each in state.players), *(side.name for side in state.sides)]
        validation.check_name(name, taken)
        vacant = next(iter(_placeholders(state)), None)
        if isinstance(vacant, Player):
            state = setup_edits.set_player(state, vacant.name, replace(vacant, name=name)).state
        elif isinstance(vacant, Side):
            state = _with_side_named(state, vacant, name)
        elif shares_side:
            player = Player(name, players_side(state), state.unused_colour())
            state = replace(state, players=(*state.players, player))
        else:
            state = setup_edits.add_side(state).state
            state = _with_side_named(state, state.sides[-1], name)
    return make_edit(state, "people")


def _with_side_named(state: State, side: Side, name: str) -> State:
    # Where players are listed, a side with none is not waited for.
    listed = (Player(name, side.id),) if state.players else ()
    state = replace(state, players=(*state.players, *listed))
    return setup_edits.set_side(state, replace(side, name=name)).state


def rename_side(state: State, side_id: str, name: str) -> Edit:
    """Give a side a name that no other has. With none, it goes by its id."""
    side = state.side(side_id)
    assert side
    if name:
        validation.check_name(name, (each.title for each in state.sides if each is not side))
    return setup_edits.set_side(state, replace(side, name=name))


def change_player(state: State, name: str, player: Player) -> Edit:
    """Change a player. Their units are taken from any other, and stay on a side that they leave."""
    if any(each.name == name and each.side != player.side for each in state.players):
        player = replace(player, units=())
    others = tuple(
        replace(each, units=tuple(unit for unit in each.units if unit not in player.units))
        for each in state.players
    )
    return setup_edits.set_player(replace(state, players=others), name, player)


def players_side(state: State) -> str:
    """Return the side that a new player or goal belongs to, or raise InvalidValue."""
    if not state.sides:
        raise InvalidValue(_("Add a side first."))
    return next((side for side in state.sides if side.role == "player"), state.sides[0]).id


def next_player(state: State, side: str, preferred: str = "") -> Player | None:
    """Return the side's player who gets the next unit placed: one who has none yet."""
    waiting = [player for player in state.players if player.side == side and not player.units]
    return min(waiting, key=lambda player: player.name != preferred, default=None)


def place_unit(state: State, clip: Clip, at: Cell, side: str, preferred: str = "") -> Edit:
    """Place a library's unit. If players have their own of its kind, it goes to the next one.

    In a game under way, a player with no units leads the whole side, so only `preferred` gets it.
    """
    edit = selection_edits.paste(state, clip, at, side)
    [unit] = (unit for name, unit in edit.state.units.items() if name not in state.units)
    player = next_player(state, unit.side, preferred)
    if not player or unit.kind != registry.rules_of(state).setup.player_kind:
        return edit
    if state.started and player.name != preferred:
        return edit
    given = setup_edits.set_player(edit.state, player.name, replace(player, units=(unit.id,)))
    return edit._replace(state=given.state)


def place_headquarters(state: State, side_id: str, at: Cell) -> Edit:
    """Put a side's headquarters in a cell.

    Before the game begins, what stood at its old one comes along, and a side with no units gets
    its first there.
    """
    side, owner = state.side(side_id), state.owners.get(at, side_id)
    assert side
    if owner != side_id and not state.started:
        message = _("{cell} is held by {side}. Choose another.")
        cell = state.board.grid.name(at)
        raise InvalidValue(message.format(cell=cell, side=state.side_title(owner)))
    state = setup_edits.set_side(state, replace(side, hq=at)).state
    if state.started:
        return make_edit(state, "people")
    own = [unit for unit in state.units.values() if unit.side == side_id]
    there = {unit.kind for unit in state.units.values() if unit.at == at}
    brought = [unit for unit in own if unit.at == side.hq]
    if brought and not there & {unit.kind for unit in brought}:
        owners = {cell: holder for cell, holder in state.owners.items() if cell != side.hq}
        state = replace(state, owners=owners).with_units(*(replace(u, at=at) for u in brought))
    kind = registry.rules_of(state).setup.start_kind
    if kind and kind not in there and all(unit.kind != kind for unit in own):
        state = selection_edits.paste(state, Clip((Unit(kind, kind, (0, 0)),)), at, side_id).state
    return make_edit(state, "people")
