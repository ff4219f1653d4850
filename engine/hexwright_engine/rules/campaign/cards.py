"""The cards and the short facts of armies, bases and special hexes.

Sizes and defences are the map's own symbols (C3), and so are told whatever the GM reveals.
"""

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.cards import Card, Stat
from hexwright_engine.model.messages import Message
from hexwright_engine.model.state import State, Unit
from hexwright_engine.rules.campaign.army_lists import ARMY_LISTS
from hexwright_engine.rules.campaign.context import CampaignContext
from hexwright_engine.rules.campaign.unit_kinds import EFFECTS, KINDS
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.ruleset.reporting import with_full_stop
from hexwright_engine.text import _, ngettext


def card(view: State, unit: Unit) -> Card | None:
    """Return the card of an army, a base or a special hex."""
    if unit.kind not in KINDS:
        return None
    context, name = CampaignContext(view), unit_name(view, unit)
    urgent = alerts(context, unit)
    notes = tuple(note.text for note in unit_notes(context, unit) if note not in urgent)
    if unit.kind != "army":
        return Card(name, _(KINDS[unit.kind].name), notes=notes)
    size = context.size(unit.at)
    subtitle = (ARMY_LISTS.name_for_size(size), ARMY_LISTS.roster_of(view, unit.side).faction)
    stats = (
        Stat(_("Size"), str(size)),
        Stat(_("Points"), str(context.options.limits_for(size).points)),
    )
    return Card(name, ", ".join(filter(None, subtitle)), stats, notes=notes)


def facts(view: State, unit: Unit) -> list[Message]:
    """Return the short facts about an army, a base or a special hex."""
    if unit.kind not in KINDS:
        return []
    context = CampaignContext(view)
    size = [Message(size_text(context, unit))] if unit.kind == "army" else []
    return [*size, *unit_notes(context, unit)]


def size_text(context: CampaignContext, army: Unit) -> str:
    """Return a sentence such as "Size 2: Attack Force."."""
    size = context.size(army.at)
    return _("Size {size}: {list}.").format(size=size, list=ARMY_LISTS.name_for_size(size))


def alerts(context: CampaignContext, unit: Unit) -> list[Message]:
    """Return what keeps an army from moving, if anything does."""
    if unit.kind != "army" or not context.is_held(unit):
        return []
    text = _("It cannot move until turn {turn}.")
    return [Message(text.format(turn=context.value(unit, "held_until") + 1), "C21", "risky")]


def unit_notes(context: CampaignContext, unit: Unit) -> list[Message]:
    """Return the sentences on what a unit gives, what holds it, and what is built in its hex."""
    if unit.kind == "special":
        return _special_notes(context, unit)
    notes = alerts(context, unit)
    if built := _built_in(context, unit.at):
        notes.append(Message(built, "C15"))
    return notes


def _built_in(context: CampaignContext, cell: Cell) -> str:
    count = context.defences(cell)
    if not context.has_base(cell):
        text = ngettext("{count} defence, and no base.", "{count} defences, and no base.", count)
        return text.format(count=count) if count else ""
    text = ngettext("A base with {count} defence.", "A base with {count} defences.", count)
    return text.format(count=count) if count else _("A base with no defences.")


def _special_notes(context: CampaignContext, special: Unit) -> list[Message]:
    effects = context.value(special, "effects") or {}
    benefit = with_full_stop(context.value(special, "benefit"))
    applied = [
        f"{_(each.label)}." if value is True else f"{_(each.label)}: {value}."
        for each in EFFECTS
        if (value := effects.get(each.key))
    ]
    if (owner := context.owners.get(special.at)) is None:
        serves = _("Nobody holds it.")
    elif context.has_base(special.at):
        serves = _("It serves {side}.")
    else:
        serves = _("{side} holds it, but needs a base there to use it.")
    holder = Message(serves.format(side=context.state.side_title(owner or "")), "C5")
    # A written benefit is the GM's own wording of the effects.
    return [*map(Message, [benefit] if benefit else applied), holder]
