"""Builds what the map shows besides the units, and the short facts about a unit."""

from collections import defaultdict

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.display import CounterStyle, Link, Motion, Path
from hexwright_engine.model.events import Event
from hexwright_engine.model.messages import Message
from hexwright_engine.model.state import State, Unit
from hexwright_engine.rules.campaign.actions import ACTIVE
from hexwright_engine.rules.campaign.battle_sheets import SIZE_NAMES
from hexwright_engine.rules.campaign.context import CampaignContext
from hexwright_engine.rules.campaign.options import ACTION_LABELS
from hexwright_engine.rules.campaign.plan import PlannedAction, TurnPlan
from hexwright_engine.rules.campaign.turn_state import TurnState
from hexwright_engine.rules.campaign.unit_kinds import EFFECTS, KINDS
from hexwright_engine.text import _

_WARNING_COLOUR = "#ff5c5c"


def _numbered_actions(view: State) -> list[tuple[int, PlannedAction]]:
    sides = sorted(TurnState.of(view).orders)
    return [each for side in sides for each in enumerate(TurnPlan(view, side).steps, 1)]


def paths(view: State) -> list[Path]:
    """Return the planned moves and roads."""
    planned_paths = []
    for _number, step in _numbered_actions(view):
        order, colour = step.order, view.side_colour(step.order["side"])
        if order.verb in ("move", "road"):
            ghost = (
                CounterStyle("dots", colour, pips=order.get("size", step.size))
                if order.verb == "move"
                else None
            )
            planned_paths.append(
                Path((order.cell("at"), order.cell("to")), colour, True, ghost, _("Ordered"))
            )
    return planned_paths


def links(view: State) -> list[Link]:
    """Return the planned attacks, the waiting battles and the notes on hexes."""
    turn_state, map_links = TurnState.of(view), []
    notes: dict[Cell, list[tuple[str, str, str]]] = defaultdict(list)
    for side in view.sides:
        if side.hq and view.owners.get(side.hq, "" if view.started else side.id) == side.id:
            notes[side.hq].append((_("HQ"), view.side_colour(side.id), _("HQ: headquarters")))
    for cell in turn_state.cuts:
        notes[cell].append((_("cut"), _WARNING_COLOUR, _("cut: its roads are out")))
    for cell in {ban.at for ban in turn_state.bans}:
        turns = max(ban.until for ban in turn_state.bans if ban.at == cell) - view.turn + 1
        notes[cell].append(
            (
                _("ban {turns}").format(turns=turns),
                _WARNING_COLOUR,
                _("ban: turns left with no conquest"),
            )
        )
    for troops in turn_state.troops:
        text = _("+1 in turn {turn}").format(turn=max(troops.arrives, view.turn + 1))
        notes[troops.at].append((text, view.side_colour(troops.side), _("Troops on their way")))
    for number, step in _numbered_actions(view):
        order, colour = step.order, view.side_colour(step.order["side"])
        text = f"{number}. {_(ACTION_LABELS[order.verb]).lower()}"
        if order.verb in ACTIVE:
            map_links.append(
                Link(order.cell("at"), order.cell("to"), colour, text, True, _("Ordered"))
            )
        elif order.verb != "move":
            notes[order.cell("at")].append((text, colour, _("Ordered")))
    for battle in turn_state.battles:
        text, colour = _(ACTION_LABELS[battle.verb]).lower(), view.side_colour(battle.attacker)
        map_links.append(
            Link(battle.start, battle.at, colour, text, legend=_("Battle to be fought"))
        )
    for cell, cell_notes in sorted(notes.items()):
        _text, colour, legend = cell_notes[-1]
        map_links.append(
            Link(cell, cell, colour, " · ".join(text for text, *_rest in cell_notes), legend=legend)
        )
    return map_links


def motion(event: Event) -> Motion | None:
    """Return the animation for an event, if it has one."""
    match event.code.removeprefix("campaign."):
        case "moved" | "took" | "retreated" if event["unit"]:
            return Motion((event.cell("start"), event.cell("to")), event["unit"])
        case "conquered":
            return Motion((event.cell("start"), event.cell("at")), event["unit"])
        case "battle" | "unopposed":
            return Motion((event.cell("start"), event.cell("at")))
        case "losses" | "trapped" | "won-sabotage":
            return Motion((event.cell("at"),), hit=True)
    return None


def unit_facts(view: State, unit: Unit) -> list[Message]:
    """Return the short facts about an army, a base or a special hex."""
    if unit.kind not in KINDS:
        return []
    context, values = CampaignContext(view), KINDS[unit.kind].values(view, unit)
    if unit.kind == "special":
        effects = values.get("effects") or {}
        messages = [Message(values["benefit"])] if values["benefit"] else []
        messages += [
            Message(f"{_(f.label)}: {int(effects[f.key])}") for f in EFFECTS if effects.get(f.key)
        ]
        works = unit.at in context.owners and context.has_base(unit.at)
        text = (
            _("It serves {side}.")
            if works
            else _("It serves nobody until its holder has a base here.")
        )
        return [
            *messages,
            Message(text.format(side=view.side_title(context.owners.get(unit.at, ""))), "C5"),
        ]
    messages = []
    if unit.kind == "army":
        text = _("{side}, size {size}: {list}")
        messages.append(
            Message(
                text.format(
                    side=view.side_title(unit.side),
                    size=values["size"],
                    list=_(SIZE_NAMES[values["size"] - 1]),
                )
            )
        )
        if context.is_held(unit):
            text = _("It cannot move until turn {turn}.").format(turn=values["held_until"] + 1)
            messages.append(Message(text, "C21", "risky"))
    if context.base(unit.at):
        messages.append(
            Message(
                _("Base, with defences: {count}").format(count=context.defences(unit.at)), "C15"
            )
        )
    return messages
