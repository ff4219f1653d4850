"""The commands that answer a question about a game: check, show, moves, odds and the like."""

from argparse import Namespace

from hexwright.cli.commands.common import CommandOutput, Subparsers, add_command, open_game
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.files import formats
from hexwright_engine.model import dice
from hexwright_engine.model.state import GM, State, Unit
from hexwright_engine.ruleset import registry, validation
from hexwright_engine.ruleset.names import find_unit_argument
from hexwright_engine.ruleset.notation import find_side
from hexwright_engine.ruleset.validation import unknown_name_error
from hexwright_engine.ruleset.view_json import view_as_json
from hexwright_engine.ruleset.views import counter_of, find_viewer, values_of
from hexwright_engine.session import battles
from hexwright_engine.text import _, format_percent

COMMANDS = ("check", "show", "moves", "targets", "odds", "supply", "sight")


def add_commands(commands: Subparsers) -> None:
    add_command(commands, "check", _("say what is wrong with a file"), check)
    add_command(commands, "show", _("list the map and its units"), show)
    parser = add_command(commands, "moves", _("list where a unit may move"), moves)
    parser.add_argument("unit", metavar="UNIT")
    parser = add_command(commands, "targets", _("list what a unit may attack, or why not"), targets)
    parser.add_argument("unit", metavar="UNIT")
    parser = add_command(commands, "odds", _("work out an attack on the combat table"), odds)
    parser.add_argument("cell", metavar="HEX")
    parser.add_argument("units", metavar="UNIT", nargs="+")
    parser = add_command(commands, "supply", _("list the hexes that a side can supply"), supply)
    parser.add_argument("side", metavar="SIDE")
    parser = add_command(commands, "sight", _("say what a cell sees"), sight)
    parser.add_argument("start", metavar="CELL")
    parser.add_argument("end", metavar="CELL", nargs="?")


def check(arguments: Namespace) -> CommandOutput:
    """Validate a file, and list its warnings. Only the GM gets them."""
    session, warnings = arguments.game_files.open(arguments.file)
    if arguments.battle:
        session = battles.find_battle(session, arguments.battle)
        warnings = [warning.at(arguments.file) for warning in validation.warnings(session.state)]
    data: dict[str, object] = {"ok": True}
    offer = []
    if find_viewer(session.state, arguments.viewer) != GM:
        warnings = []  # They may be about units that the side has not found.
    elif seed_warning := validation.seed_warning(session.state):
        warnings.append(
            seed_warning.at(arguments.file, formats.line_of_key(arguments.file, "seed"))
        )
        data["new_seed"] = seed = dice.draw_seed()
        message = _(
            "For a new one, write “seed = {seed}” in a scenario, or open the game in the window "
            "and press “Draw a new seed”."
        )
        offer.append(message.format(seed=seed))
    records = [
        {
            "file": warning.file,
            "line": warning.line,
            "rule": warning.rule,
            "message": warning.message,
        }
        for warning in warnings
    ]
    lines = [_("Warning: {warning}").format(warning=warning) for warning in warnings]
    no_errors = _("{file}: no errors.").format(file=arguments.file)
    return CommandOutput({**data, "warnings": records}, [*lines, *offer, no_errors])


def show(arguments: Namespace) -> CommandOutput:
    """List the map's size, its units and any result."""
    session, viewer = open_game(arguments)
    view = session.view(viewer)
    grid, result, data = view.board.grid, session.rules.result(view), view_as_json(view)
    heading = _("{rules}, turn {turn}, on {columns} × {rows} cells").format(
        rules=_(session.rules.name), turn=view.turn, columns=grid.columns, rows=grid.rows
    )
    rows = [_unit_row(view, unit) for unit in view.sorted_units()]
    return CommandOutput(
        data,
        [
            *filter(None, [view.title]),
            heading,
            *_align_columns(rows),
            *(result.lines if result else ()),
        ],
    )


def _unit_row(view: State, unit: Unit) -> list[str]:
    values, kind = values_of(view, unit), registry.kinds()[unit.kind]
    shown = [field for field in kind.fields if field.key in ("facing", "size", "health")]
    facts = [f"{_(field.label).lower()} {values[field.key]}" for field in shown]
    facts = [_("destroyed")] if values.get("destroyed") else [counter_of(view, unit).detail, *facts]
    cell = unit.tray or view.board.grid.name(unit.at)
    return [unit.id, unit.side, unit.type or _(kind.name), cell, ", ".join(filter(None, facts))]


def _align_columns(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def moves(arguments: Namespace) -> CommandOutput:
    """List where a unit may move."""
    session, viewer = open_game(arguments)
    view = session.view(viewer)
    unit, movement = find_unit_argument(view, arguments.unit), session.rules.movement
    if movement is None:
        raise IllegalOrder(_("These rules do not judge moves: any counter may go anywhere."))
    legal_moves = movement.list_moves(view, unit)
    rows = [
        [move["to"], *(f"{key} {value}" for key, value in move.items() if key != "to")]
        for move in legal_moves
    ]
    return CommandOutput(legal_moves, _align_columns(rows) or [_("It has no move.")])


def targets(arguments: Namespace) -> CommandOutput:
    """List a unit's possible attacks, with the reason why each is legal or not."""
    session, viewer = open_game(arguments)
    view = session.view(viewer)
    unit, combat = find_unit_argument(view, arguments.unit), session.rules.combat
    attacks = combat.list_targets(view, unit) if combat else []
    data = [
        {
            "target": attack.target,
            "weapon": attack.weapon,
            "legal": attack.order is not None,
            "rule": attack.message.rule,
            "why": attack.message.text,
            "chance": attack.chance,
            "cover": attack.cover,
        }
        for attack in attacks
    ]
    rows = [
        [
            attack.target,
            attack.weapon,
            _("yes") if attack.order else _("no"),
            attack.message.rule,
            attack.message.text,
        ]
        for attack in attacks
    ]
    return CommandOutput(data, _align_columns(rows) or [_("It has no target.")])


def odds(arguments: Namespace) -> CommandOutput:
    """Work out several units' attack on a hex, whatever the phase."""
    session, viewer = open_game(arguments)
    view = session.view(viewer)
    if session.rules.odds is None:
        raise IllegalOrder(_("These rules have no combat table."))
    units = [find_unit_argument(view, name) for name in arguments.units]
    sums = session.rules.odds.odds(view, view.board.grid.cell(arguments.cell), units)
    if sums.refusal:
        raise IllegalOrder(sums.refusal.text, rule=sums.refusal.rule)
    data = {
        "attack": sums.attack,
        "defence": sums.defence,
        "shift": sum(columns for _cause, columns in sums.shifts),
        "column": sums.column or None,
        "results": {each.code: each.chance for each in sums.results},
    }
    rows = [[each.code, format_percent(each.chance), each.meaning] for each in sums.results]
    return CommandOutput(data, [sums.summary, *_align_columns(rows)])


def supply(arguments: Namespace) -> CommandOutput:
    """List the hexes that a side can supply."""
    session, viewer = open_game(arguments)
    view = session.view(viewer)
    sides = [side.title for side in view.sides]
    if (side := find_side(view, arguments.side)) is None:
        raise unknown_name_error(_("There is no side “{word}”."), arguments.side, sides)
    if session.rules.supply is None:
        raise IllegalOrder(_("These rules have no supply lines."))
    supply_lines = session.rules.supply.list_lines(view, side)
    rows = [
        [cell, _("distance {distance}, turns {turns}").format(**line)]
        for cell, line in supply_lines.items()
    ]
    return CommandOutput(supply_lines, _align_columns(rows) or [_("It has no supply line.")])


def sight(arguments: Namespace) -> CommandOutput:
    """List the cells that a cell sees, or say whether it sees one other."""
    from hexwright_engine.board.sight import Sight  # Slow to import.

    session, viewer = open_game(arguments)
    board = session.view(viewer).board
    start = board.grid.cell(arguments.start)
    if arguments.end is None:
        names = [board.grid.name(cell) for cell in sorted(Sight(board).seen_from(start))]
        return CommandOutput({"cells": names}, [" ".join(names)])
    end = board.grid.cell(arguments.end)
    line = Sight(board).line(start, end)
    verdict = _("{start} sees {end}.") if line else _("{start} does not see {end}.")
    text = verdict.format(start=board.grid.name(start), end=board.grid.name(end))
    return CommandOutput({"visible": line is not None, "line": line}, [text])
