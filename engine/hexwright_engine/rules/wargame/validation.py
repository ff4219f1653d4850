"""What a wargame's state must satisfy, and what is probably not meant."""

from collections.abc import Iterator

from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.state import State
from hexwright_engine.rules.wargame import supply
from hexwright_engine.rules.wargame.combat_table import COMBAT, CombatTable
from hexwright_engine.rules.wargame.options import FIGHT, MOVE, Phase, options_of
from hexwright_engine.rules.wargame.position import Position
from hexwright_engine.rules.wargame.tables import PLACES, TURNS, sites
from hexwright_engine.rules.wargame.turn_state import TurnState
from hexwright_engine.rules.wargame.unit_kinds import FORMATION, formation_of, number_text
from hexwright_engine.text import _, parse_digits


def errors(state: State) -> Iterator[InvalidValue]:
    """Yield an error for each thing in the state that the rules do not allow."""
    yield from CombatTable.of(state).errors()
    phases = options_of(state).phases
    if not phases:
        yield InvalidValue(_("A turn needs a phase."), "options", "phases", rule="W5")
    for text in phases:
        if Phase.parse(text).kind not in (MOVE, FIGHT):
            message = _(
                "“{phase}” is not a phase. Write move or fight, and after it any classes "
                "that it is limited to."
            )
            yield InvalidValue(message.format(phase=text), "options", "phases", rule="W5")
    for name in TURNS.names(state):
        if not parse_digits(name) or name != str(int(name)):
            message = _("“{name}” is not the number of a turn.").format(name=name)
            yield InvalidValue(message, TURNS.key, name, rule="W5")
    for place in sites(state, PLACES):
        if place.wins and not place.side:
            message = _("“{name}” wins the game at once, so it needs the side that is to take it.")
            yield InvalidValue(message.format(name=place.name), PLACES.key, place.name, rule="W18")
    for cell, stack in Position(state).stacks.items():
        if other := next((unit for unit in stack if unit.side != stack[0].side), None):
            message = _("Units of two sides are in {cell}.").format(
                cell=state.board.grid.name(cell)
            )
            yield InvalidValue(message, "units", other.id, "at", rule="W6")
    yield from TurnState.errors(state)


def warnings(state: State) -> Iterator[InvalidValue]:
    """Yield what is allowed, but probably a slip."""
    position = Position(state)
    options, table = position.options, position.table
    for cell, stack in position.stacks.items():
        if not position.has_room(cell, [position.formation(stack[0].id)]):
            message = _("The stack in {cell} is over the limit of {limit}.")
            message = message.format(
                cell=position.grid.name(cell), limit=number_text(options.stacking)
            )
            yield InvalidValue(message, "units", stack[-1].id, "at", rule="W8")
    for code in sorted({code for row in table.rows for code in row}):
        if any(effect.kind == "text" for effect in table.effects(code)):
            message = _(
                "The result “{code}” is not a known code, so the GM will carry it out by hand."
            )
            index = next(index for index, row in enumerate(table.rows) if code in row)
            yield InvalidValue(message.format(code=code), COMBAT.key, "rows", index, rule="W12")
    units = [unit for unit in state.units.values() if unit.kind == FORMATION.id]
    classes = {formation_of(state, unit).unit_class for unit in units}
    for name in sorted({c for text in options.phases for c in Phase.parse(text).classes} - classes):
        message = _("A phase is for the class “{name}”, which no unit has.")
        yield InvalidValue(message.format(name=name), "options", "phases", rule="W5")
    for side in state.sides if options.supply else ():
        if not supply.sources_of(position, side.id):
            message = _("{side} has no supply source.").format(side=side.title)
            yield InvalidValue(message, "options", "supply", rule="W15")
