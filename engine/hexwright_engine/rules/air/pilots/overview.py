"""Pilots' records as text, for the overview beside the map and for the final report."""

from hexwright_engine.model.decisions import Choice
from hexwright_engine.model.fields import Field
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import make_order
from hexwright_engine.model.overviews import Overview, OverviewRow
from hexwright_engine.model.state import GM, State, Unit
from hexwright_engine.rules.air.pilots.assignment import can_reassign
from hexwright_engine.rules.air.pilots.records import DOWN, PilotRecord, pilot_name, records_of
from hexwright_engine.rules.air.tables import FATES
from hexwright_engine.rules.air.turn_state import TurnState
from hexwright_engine.ruleset.names import unit_heading, unit_name, unit_names
from hexwright_engine.text import N_, _, join_sentences

_NAME = Field("name", N_("Name"), "text", "")


def _fate_text(record: PilotRecord) -> str:
    return _("Down") if record.fate == DOWN else _(FATES[record.fate])


def _totals_text(record: PilotRecord) -> str:
    text = _("Missions {missions}, kills {kills}, ground targets {ground}.")
    return text.format(missions=record.missions, kills=record.kills, ground=record.ground_kills)


def _kills_text(view: State, record: PilotRecord) -> str:
    text = _("Credited in this mission with {units}.")
    return text.format(units=unit_names(view, record.victims)) if record.victims else ""


def _story(turn_state: TurnState, record: PilotRecord) -> str:
    return turn_state.fates[record.unit].story if record.unit in turn_state.fates else ""


def _pilot_and_aircraft(view: State, record: PilotRecord) -> str:
    """Return both names, or only the aircraft's if it goes by its pilot's."""
    unit = unit_name(view, record.unit)
    if unit.startswith(f"{record.name} ("):
        return unit
    return _("{pilot}, in {unit}").format(pilot=record.name, unit=unit)


def report_lines(view: State) -> list[str]:
    """Return a line of the final report for each pilot who flew."""
    turn_state, text = TurnState.of(view), _("{pilot}: {fate}.")
    return [
        join_sentences(
            text.format(
                pilot=_pilot_and_aircraft(view, record),
                fate=_fate_text(record).lower(),
            ),
            _kills_text(view, record),
            _totals_text(record),
            _story(turn_state, record),
        )
        for record in records_of(view)
        if record.unit
    ]


def pilots_overview(view: State) -> Overview:
    """Return the list of pilots, with the orders that assign them and set their fates."""
    turn_state, records = TurnState.of(view), records_of(view)
    sides = [side.id for side in view.sides]
    records.sort(key=lambda r: (not r.can_fly and not r.unit, [*sides, r.side].index(r.side)))
    rows = [_row(view, turn_state, record) for record in records]
    empty = [unit for unit in _assignable_aircraft(view) if not pilot_name(view, unit)]
    names = tuple(
        Choice(
            f"{unit_heading(view, unit)}…",
            make_order("pilot", unit=unit.id),
            asks=(_NAME,),
            menu=_("Name a pilot"),
        )
        for unit in empty
    )
    if not rows:
        rows = [OverviewRow(messages=(Message(_("No aircraft has a named pilot."), "A38"),))]
    fate_pending = any(
        each.unit in turn_state.ejections and each.unit not in turn_state.fates for each in records
    )
    urgent = fate_pending and view.viewer == GM and turn_state.winners is not None
    return Overview((*rows, OverviewRow(choices=names)), urgent=urgent)


def _assignable_aircraft(view: State) -> list[Unit]:
    planes = [unit for unit in view.sorted_units() if unit.kind == "aircraft"]
    return [unit for unit in planes if view.viewer in (GM, unit.side)] if can_reassign(view) else []


def _row(view: State, turn_state: TurnState, record: PilotRecord) -> OverviewRow:
    unit, over = view.units.get(record.unit), turn_state.winners is not None
    values = _("{fate}. Luck {luck}, piloting {piloting}.")
    values = values.format(fate=_fate_text(record), luck=record.luck, piloting=record.piloting)
    messages = [
        Message(values, tone="plain" if record.can_fly else "fatal"),
        Message(_totals_text(record)),
    ]
    messages += [
        Message(text) for text in (_kills_text(view, record), _story(turn_state, record)) if text
    ]
    if over and record.unit in turn_state.ejections and record.unit not in turn_state.fates:
        text = _("The fate follows the ejection, {result}, unless the GM tells another.")
        messages.append(
            Message(text.format(result=turn_state.ejections[record.unit]), "A32", "risky")
        )
    choices = [
        Choice(
            unit_heading(view, plane),
            make_order("pilot", unit=plane.id, name=record.name),
            menu=_("Fly"),
        )
        for plane in _assignable_aircraft(view)
        if record.can_fly and record.side in ("", plane.side) and plane is not unit
    ]
    if unit and over and view.viewer == GM:
        asks = (
            Field("fate", N_("Fate"), "choice", record.fate, choices=FATES),
            Field("because", N_("The story, if any"), "text", _story(turn_state, record)),
        )
        choices.append(Choice(_("Tell the fate…"), make_order("gm-fate", unit=unit.id), asks=asks))
    heading = _pilot_and_aircraft(view, record) if unit else record.name
    colour = view.side_colour(record.side)
    return OverviewRow(heading, tuple(messages), tuple(choices), unit.at if unit else None, colour)
