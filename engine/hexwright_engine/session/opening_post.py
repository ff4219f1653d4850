"""What the opening post says: the briefing, the goals, and the cards of the known units."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexwright_engine.model.cards import Card
from hexwright_engine.model.reports import ReportItem, ReportSection, ReportSource
from hexwright_engine.model.state import ELIMINATED, EXITED, State, Unit
from hexwright_engine.ruleset import registry, reporting
from hexwright_engine.ruleset.views import card_of, counter_of
from hexwright_engine.text import _, join_sentences


def opening_sections(source: ReportSource) -> list[ReportSection]:
    """Return the sections of the opening post, on the game as it stands."""
    view, reports = source.view, registry.rules_of(source.view).reports
    if reports and (sections := reports.opening(source)):
        return [*_briefings(view), *sections]
    units = [unit for unit in view.sorted_units() if _is_listed(view, unit)]
    own = [unit for unit in units if reporting.is_own(source, unit)]
    sections = [*_briefings(view), _goals(view)]
    sections.append(ReportSection(_("Your units"), list(_cards(view, own))))
    for side in view.sides:
        others = [unit for unit in units if unit.side == side.id and unit not in own]
        heading = _("Forces: {side}").format(side=side.title)
        sections.append(ReportSection(heading, list(_cards(view, others))))
    guide = reports.how_to_order(source) if reports else []
    sections.append(ReportSection(_("How to order"), [ReportItem(text) for text in guide]))
    return [*sections, reporting.to_do_section(source)]


def _is_listed(view: State, unit: Unit) -> bool:
    counter = counter_of(view, unit)
    return not (counter.fixed or counter.style.destroyed or unit.tray in (ELIMINATED, EXITED))


def _briefings(view: State) -> Iterator[ReportSection]:
    briefed = [side for side in view.sides if side.briefing.strip()]
    for side in briefed:
        paragraphs = [part for part in side.briefing.split("\n\n") if part.strip()]
        for index, paragraph in enumerate(paragraphs):
            named = index == 0 and side.id not in reporting.own_sides(view)
            yield ReportSection("", [ReportItem(paragraph, side.title if named else "")])


def _goals(view: State) -> ReportSection:
    rules, own = registry.rules_of(view), reporting.own_sides(view)
    items = [
        ReportItem(goal.text, "" if goal.side in own else view.side_title(goal.side))
        for goal in (rules.goals.goals(view) if rules.goals else ())
    ]
    return ReportSection(_("Goals"), items)


def _cards(view: State, units: list[Unit]) -> Iterator[ReportItem]:
    """Yield one card for the units of each type, with a line for what sets each of them apart."""
    alike: dict[tuple[str, Card], list[tuple[Unit, Card]]] = {}
    for unit in units:
        card = card_of(view, unit)
        alike.setdefault((unit.type, replace(card, name="", stats=())), []).append((unit, card))
    for group in alike.values():
        unit, first = group[0]
        shared = tuple(s for s in first.stats if all(s in card.stats for _unit, card in group))
        if len(group) == 1 or not (unit.type and (shared or first.weapons or first.notes)):
            for unit, card in group:
                named_by_cell = view.board.grid.name(unit.at) in card.name.split()
                place = "" if named_by_cell else reporting.sentence(_place(view, unit))
                yield reporting.card_item(card, place)
            continue
        name = first.subtitle or registry.kinds()[unit.kind].type_name(unit.type)
        item = reporting.card_item(replace(first, name=name, subtitle="", stats=shared))
        lines = []
        for unit, card in group:
            own = reporting.stats_line(stat for stat in card.stats if stat not in shared)
            lines.append(join_sentences(f"{card.name}: {_place(view, unit)}.", own))
        yield item._replace(more=(*item.more, *lines), bold=tuple(c.name for _unit, c in group))


def _place(view: State, unit: Unit) -> str:
    style, cell = counter_of(view, unit).style, view.board.grid.name(unit.at)
    if style.absent or unit.tray:
        return _("not yet on the map")
    if style.facing:
        return _("in {cell}, facing {facing}").format(cell=cell, facing=style.facing)
    return _("in {cell}").format(cell=cell)
