"""A new map, and edits to its sides, players and settings."""

from collections.abc import Mapping

from msgspec.structs import replace

from hexwright_engine.board.board import NO_SIDE, Board, Image
from hexwright_engine.board.grid import Grid, GridKind
from hexwright_engine.errors import InvalidValue
from hexwright_engine.model import dice
from hexwright_engine.model.edit import Edit, make_edit
from hexwright_engine.model.fields import Values, check_values
from hexwright_engine.model.shared_events import Edited
from hexwright_engine.model.state import SIDE_COLOURS, Player, Seating, Side, State
from hexwright_engine.ruleset import registry, validation
from hexwright_engine.ruleset.edits import board_edits, geo_edits
from hexwright_engine.text import _, ngettext

DEFAULT_COLUMNS = 32


def new_map(
    rules: str,
    *,
    title: str = "",
    image: Image | None = None,
    kind: GridKind | None = None,
    columns: int = DEFAULT_COLUMNS,
    rows: int = 18,
) -> State:
    """Return an empty map. On an image, it has as many rows as fit."""
    rule_set = registry.rule_sets()[rules]
    grid = Grid(kind or rule_set.grids[0], columns, rows).with_cell_size(64)
    if image:
        grid = grid.with_columns_across(image.width, image.height, columns)
        grid = geo_edits.with_true_scale(Board(grid, image), grid)
    sides, players = rule_set.first_sides()
    state = State(rules, title, Board(grid, image), sides=sides, players=players)
    validation.check_state(state)
    return state


def set_settings(state: State, title: str, rules: str, options: Values) -> Edit:
    """Set the title, the rule set and all of its options."""
    rule_set = registry.rule_sets()[rules]
    if rules != state.rules:
        # What the old rules were waiting for means nothing to the new ones.
        state = replace(state, tables=_tables_kept(state, rules))
        state = replace(state, rules=rules, started=False, play={}, contacts={}, trails={})
        if rule_set.adoption:
            state = rule_set.adoption.adopt(state)
        grid = state.board.grid
        if grid.kind not in rule_set.grids:
            grid = replace(grid, kind=rule_set.grids[0]).with_cell_size(grid.size)
            state = board_edits.set_grid(state, grid).state
    checked = check_values(options, rule_set.options)
    return make_edit(replace(state, title=title, options=checked), "settings")


def _tables_kept(state: State, rules: str) -> dict[str, Mapping[str, Values]]:
    """Return the state's tables, less those whose key means another table under these rules."""
    old, new = registry.tables(state.rules), registry.tables(rules)
    return {key: entries for key, entries in state.tables.items() if old[key] is new[key]}


def set_option(state: State, key: str, value: object) -> Edit:
    return set_settings(state, state.title, state.rules, {**state.options, key: value})


def set_seating(state: State, seating: Seating) -> Edit:
    """Set who takes turns at the computer."""
    # Everyone is told, since whoever takes the GM's seat sees every secret.
    return Edit(replace(state, seating=seating), Edited("seating").to_event(state.everyone()))


def add_side(state: State) -> Edit:
    taken = {side.id.casefold() for side in state.sides}
    taken |= {player.name.casefold() for player in state.players}
    names = [*SIDE_COLOURS, *(f"side{number}" for number in range(1, len(taken) + 2))]
    side = Side(next(name for name in names if name not in taken))
    return make_edit(replace(state, sides=(*state.sides, side)), "people")


def set_side(state: State, side: Side) -> Edit:
    sides = tuple(side if each.id == side.id else each for each in state.sides)
    return make_edit(replace(state, sides=sides), "people")


def remove_side(state: State, side_id: str) -> Edit:
    """Remove a side with its players and holdings. It is refused while the side has units."""
    if count := sum(unit.side == side_id for unit in state.units.values()):
        message = ngettext(
            "{side} still has {count} unit. Delete it or give it to another side first.",
            "{side} still has {count} units. Delete them or give them to another side first.",
            count,
        )
        raise InvalidValue(message.format(side=state.side_title(side_id), count=count))
    roads = {step: NO_SIDE if side == side_id else side for step, side in state.board.roads.items()}
    state = replace(
        state.with_board(roads=roads),
        sides=tuple(side for side in state.sides if side.id != side_id),
        players=tuple(player for player in state.players if player.side != side_id),
        owners={cell: side for cell, side in state.owners.items() if side != side_id},
        contacts={side: units for side, units in state.contacts.items() if side != side_id},
    )
    return make_edit(state, "people")


def add_player(state: State, side_id: str) -> Edit:
    taken = {player.name for player in state.players}
    names = (_("Player {number}").format(number=number) for number in range(1, len(taken) + 2))
    player = Player(
        next(name for name in names if name not in taken), side_id, state.unused_colour()
    )
    return make_edit(replace(state, players=(*state.players, player)), "people")


def set_player(state: State, name: str, player: Player | None) -> Edit:
    """Change the player of this name; None removes them."""
    players = (player if each.name == name else each for each in state.players)
    return make_edit(replace(state, players=tuple(filter(None, players))), "people")


def draw_new_seed(state: State) -> Edit:
    """Replace the seed with one that nobody can guess. The rolls so far stay as they fell."""
    return make_edit(replace(state, seed=dice.draw_seed()), "seed")
