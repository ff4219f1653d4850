"""A formation's card, and what is said of it at a glance."""

from collections.abc import Iterator

from hexwright_engine.model.cards import Card, Stat
from hexwright_engine.model.disclosure import disclosure_of
from hexwright_engine.model.messages import Message
from hexwright_engine.model.printed_counters import UNIT_SYMBOLS
from hexwright_engine.model.state import REINFORCEMENTS, STANDARD_TRAYS, State, Unit
from hexwright_engine.rules.wargame import supply
from hexwright_engine.rules.wargame.position import Position
from hexwright_engine.rules.wargame.unit_kinds import FORMATION, formation_of, number_text
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.text import _


def card(view: State, unit: Unit) -> Card:
    """Return a formation's card, with no more of an enemy's values than may be told."""
    formation, values = formation_of(view, unit), FORMATION.values(view, unit)
    name = unit_name(view, unit)
    if formation.unknown:
        return Card(name, notes=(_("It is known once one of your units is next to it."),))
    subtitle = unit.type or (_(UNIT_SYMBOLS[values["symbol"]]) if values["symbol"] else "")
    if disclosure_of(view, unit.side) != "exact":
        return Card(name, subtitle)
    labels = _("Attack"), _("Defence"), _("Movement")
    stats = [
        Stat(label, number_text(n)) for label, n in zip(labels, formation.printed, strict=True)
    ]
    stats.append(Stat(_("Class"), formation.unit_class))
    if formation.range > 1:
        stats.append(Stat(_("Range"), str(formation.range)))
    if formation.size != 1:
        stats.append(Stat(_("Size in a stack"), number_text(formation.size)))
    if formation.reduced:
        stats.append(Stat(_("Reduced side"), str(formation.reduced)))
    notes = () if formation.zone else (_("It has no zone of control."),)
    return Card(name, subtitle, tuple(stats), notes=notes)


def facts(position: Position, unit: Unit) -> list[Message]:
    """Return a formation's strengths, and then its alerts."""
    formation = position.formation(unit.id)
    if formation.unknown or disclosure_of(position.state, unit.side) != "exact":
        return list(alerts(position, unit))
    return [Message(str(formation.printed), "W1"), *alerts(position, unit)]


def alerts(position: Position, unit: Unit) -> Iterator[Message]:
    """Yield what is unusual about a formation just now."""
    view, formation = position.state, position.formation(unit.id)
    if unit.tray == REINFORCEMENTS:
        cells = ", ".join(map(position.grid.name, formation.entry))
        text = _("Enters from turn {turn} at: {cells}")
        yield Message(text.format(turn=formation.arrive or 1, cells=cells), "W16")
    elif unit.tray:
        yield Message(_(STANDARD_TRAYS[unit.tray]) if unit.tray in STANDARD_TRAYS else unit.tray)
    if unit.tray or formation.unknown or disclosure_of(view, unit.side) == "none":
        return
    values = FORMATION.values(view, unit)
    if values["flipped"] and values.get("reduced"):
        yield Message(_("Turned over"), "W12", "risky")
    if values["hidden"]:
        yield Message(_("Hidden from the enemy"), "W17")
    if not supply.is_supplied(position, formation):
        yield Message(_("Out of supply"), "W15", "fatal")
    strengths = supply.strengths_of(position, formation)
    if strengths != formation.printed and disclosure_of(view, unit.side) == "exact":
        yield Message(_("Counts as {values}").format(values=strengths), tone="risky")
