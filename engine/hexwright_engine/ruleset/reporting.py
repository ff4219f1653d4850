"""The parts that every game's report is made of."""

import re
from collections.abc import Iterable, Sequence

from hexwright_engine.model.cards import Card, Stat, WeaponLine
from hexwright_engine.model.decisions import Decision
from hexwright_engine.model.reports import ReportItem, ReportSection, ReportSource
from hexwright_engine.model.state import GM, PUBLIC, State, Unit
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.names import turn_or_round, unit_name
from hexwright_engine.text import _, join_sentences

_CITED = re.compile(r"(.*) \(([A-Z]\d{1,2})\)(\.?)", re.DOTALL)


def sentence(text: str) -> str:
    """Return a phrase with a capital and a full stop. It must not start with a name."""
    return with_full_stop(text[:1].upper() + text[1:])


def with_full_stop(text: str) -> str:
    """Return the text with a full stop, unless it is empty or has its end already."""
    return text if not text or text.endswith((".", "!", "?", "…")) else f"{text}."


def cited_item(text: str, lead: str = "") -> ReportItem:
    """Return an entry for a sentence, with the rule that ends it, as in "… (A15).", set apart."""
    if cited := _CITED.fullmatch(text):
        return ReportItem(cited[1] + cited[3], lead, rule=cited[2])
    return ReportItem(text, lead)


def own_sides(view: State) -> list[str]:
    """Return the sides that a reader would call "yours": none for the GM or a divided public."""
    if view.viewer == PUBLIC:
        sides = view.player_sides()
        return sides if len(sides) == 1 else []
    return [] if view.viewer == GM else [view.viewer]


def is_own(source: ReportSource, unit: Unit) -> bool:
    """Return whether a unit is the reader's to order: its side's, and no teammate's."""
    player = source.view.player_of(unit)
    teammates = bool(source.player and player and player.name != source.player)
    return unit.side in own_sides(source.view) and not teammates


def covers_several_turns(source: ReportSource) -> bool:
    """Return whether the events must say in which turn they happened."""
    return len({turn for turn, _event in source.events}) > 1


def to_do_section(source: ReportSource, more: Iterable[ReportItem] = ()) -> ReportSection:
    """Return the lines that a report starts with: who must order or answer, and then `more`.

    Once the game is over, it is the result instead.
    """
    rules = registry.rules_of(source.view)
    if result := rules.result(source.view):
        items = [cited_item(line) for line in result.lines if line]
        return ReportSection(_("The game is over"), items)
    # The reader's own come first.
    decisions = sorted(rules.decisions(source.view), key=lambda d: d.who != source.view.viewer)
    return ReportSection("", [*(_to_do_item(source, each) for each in decisions), *more])


def _to_do_item(source: ReportSource, decision: Decision) -> ReportItem:
    view = source.view
    if decision.who == GM:
        return ReportItem(_("The GM has the next word."))
    side = view.side_title(decision.who)
    if decision.question:
        return cited_item(decision.prompt or _("An answer, please."), side)
    awaited = ", ".join(decision.players) or side
    others_turn = view.viewer not in (GM, PUBLIC, decision.who)
    handed_in = source.player and decision.players and source.player not in decision.players
    if others_turn or handed_in:
        return ReportItem(_("Waiting for {names}.").format(names=awaited))
    lead = turn_or_round(
        view, _("Orders for turn {turn}, please"), _("Orders for round {turn}, please")
    ).format(turn=view.turn)
    units = [view.units[name] for name in decision.unordered_units if name in view.units]
    names = [unit_name(view, each) for each in units if not source.player or is_own(source, each)]
    if not names:
        return ReportItem(with_full_stop(source.player or awaited), lead)
    listed = with_full_stop(", ".join(names))
    if decision.who not in own_sides(view):
        listed = _("{side}, for {units}").format(side=side, units=listed)
    return ReportItem(listed, lead)


def dice_section(items: Iterable[ReportItem]) -> ReportSection:
    """Return the folded section of sums and dice."""
    return ReportSection(_("Dice"), list(items), folded=True)


def card_item(card: Card, where: str = "") -> ReportItem:
    """Return a unit's card as an entry. `where` is a sentence on where it stands."""
    # A name such as "Convoy (8)" says what it is already.
    subtitle = "" if card.name.startswith(card.subtitle) else with_full_stop(card.subtitle)
    lines = [
        join_sentences(subtitle, where),
        stats_line(card.stats),
        *_weapon_lines(card.weapons),
        *card.notes,
    ]
    first, *more = [line for line in lines if line] or [""]
    return ReportItem(first, card.name, tuple(more))


def stats_line(stats: Iterable[Stat]) -> str:
    """Return a card's values on one line."""
    return " · ".join(
        f"{stat.label}{': ' if stat.value[:1].isalpha() else ' '}{stat.value}" for stat in stats
    )


def _weapon_lines(weapons: Sequence[WeaponLine]) -> list[str]:
    names = [each.name if each.left is None else f"{each.name} × {each.left}" for each in weapons]
    if weapons and not any(each.text for each in weapons):
        return [_("Armed with: {weapons}").format(weapons=", ".join(names))]
    return [
        ": ".join(filter(None, (name, each.text)))
        for name, each in zip(names, weapons, strict=True)
    ]
