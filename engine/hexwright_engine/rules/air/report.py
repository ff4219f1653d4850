"""The turn report: what to do, an entry for each unit, the goals, and the dice."""

from collections.abc import Iterator

from hexwright_engine.model.disclosure import condition_word
from hexwright_engine.model.reports import ReportItem, ReportSection, ReportSource
from hexwright_engine.model.state import State, Unit
from hexwright_engine.rules.air import cards, event_text
from hexwright_engine.rules.air.attack_rules import AttackRules
from hexwright_engine.rules.air.combatants import Aircraft, GroundUnit, combatant_of
from hexwright_engine.rules.air.disclosure import (
    disclosure_of_unit,
    friendly_sides,
    is_disclosed,
    readers_team,
)
from hexwright_engine.rules.air.goal_text import goal_progress_text
from hexwright_engine.rules.air.goals import goals_of
from hexwright_engine.rules.air.report_targets import target_lines
from hexwright_engine.rules.air.report_warnings import setup_items, unguided_missiles, warnings_for
from hexwright_engine.rules.air.turn_state import TurnState
from hexwright_engine.rules.air.unit_kinds import KINDS, pilot_of
from hexwright_engine.rules.air.unit_news import UnitNews
from hexwright_engine.rules.air.weapons import range_text, weapon_name, weapons_of
from hexwright_engine.ruleset import reporting
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.text import _, join_sentences, natural_sort_key

_GENERAL = ("air.emp", "air.approach", "air.pilot")
_DICE = (
    *("air.test", "air.critical", "air.ejection", "air.ruling"),
    *("air.modifier", "air.hidden-modifier", "air.unmodified"),
)


def sections(source: ReportSource) -> list[ReportSection]:
    """Return the sections of the report."""
    view, news = source.view, UnitNews(source.view)
    for turn, event in source.events:
        news.add(turn, event)
    attack_rules = AttackRules(view)
    warnings = {unit.id: warnings_for(attack_rules, unit) for unit in view.sorted_units()}
    # The reader's own warnings open the report. Any others stay in their units' entries.
    urgent = [
        warning._replace(lead=unit_name(view, unit))
        for unit in view.sorted_units()
        if _is_readers(source, unit)
        for warning in warnings.pop(unit.id)
    ]
    entries = {}
    for name in _listed(source, news):
        notes = [warning.text for warning in warnings.get(name, ())]
        notes += unguided_missiles(attack_rules, name)
        if name in view.units and _is_readers(source, view.units[name]):
            notes += target_lines(view, view.units[name])
        entries[name] = _entry(source, news, name, notes)
    return [
        reporting.to_do_section(source, [*setup_items(view), *urgent]),
        *_forces(view, entries),
        ReportSection(_("Also this turn"), _event_items(source, _GENERAL)),
        _goals(view),
        reporting.dice_section(_event_items(source, _DICE)),
    ]


def _covers_several_turns(source: ReportSource) -> bool:
    """Return whether news must be dated. Reserves that arrive as a turn begins do not count."""
    events = [(turn, event) for turn, event in source.events if event.code != "air.arrived"]
    return reporting.covers_several_turns(source._replace(events=events))


def _is_readers(source: ReportSource, unit: Unit) -> bool:
    if reporting.own_sides(source.view):
        return reporting.is_own(source, unit)
    return unit.side in source.view.player_sides()


def _listed(source: ReportSource, news: UnitNews) -> list[str]:
    """Return the units that are in the battle or in the news, the reader's own first."""
    view = source.view
    own = {unit.id for unit in view.units.values() if reporting.is_own(source, unit)}
    present = {
        unit.id
        for unit in view.units.values()
        if unit.kind not in KINDS or _is_in_the_battle(combatant_of(view, unit))
    }
    told = {
        name
        for name in news.units() | news.destroyed
        if not news.is_only_a_victim(name) or (name in view.units and _is_friend(view, name))
    }
    flying = {name for name, unit in view.units.items() if unit.kind == "aircraft"}
    return sorted(
        present | told,
        key=lambda n: (n not in own, n not in present, n not in flying, natural_sort_key(n)),
    )


def _is_friend(view: State, name: str) -> bool:
    return view.units[name].side in readers_team(view)


def _is_in_the_battle(combatant: Aircraft | GroundUnit) -> bool:
    """Return whether a unit is on the map, or has yet to arrive."""
    return not (combatant.destroyed or combatant.has_left)


def _forces(view: State, entries: dict[str, ReportItem]) -> Iterator[ReportSection]:
    """Yield the entries under a heading for each force, as the reader would call it."""
    own, friends = reporting.own_sides(view), friendly_sides(view)
    all_fly = all(unit.kind == "aircraft" for unit in view.units.values() if unit.side in own)
    headings = dict.fromkeys(own, _("Your flight") if all_fly else _("Your forces"))
    for side in sorted(view.sides, key=lambda side: side.id not in friends):
        relation = _("Allies") if side.id in friends else _("The enemy")
        by_name = _("Forces: {side}").format(side=side.title)
        headings.setdefault(side.id, relation if own else by_name)
    grouped: dict[str, list[ReportItem]] = {heading: [] for heading in headings.values()}
    for name, entry in entries.items():
        if unit := view.units.get(name):
            heading = headings.get(unit.side, _("Others"))
        else:
            heading = _("The enemy") if own else _("Others")
        grouped.setdefault(heading, []).append(entry)
    return (ReportSection(heading, items) for heading, items in grouped.items())


def _entry(source: ReportSource, news: UnitNews, name: str, notes: list[str]) -> ReportItem:
    view, several = source.view, _covers_several_turns(source)
    lines = []
    for turn, sentences in news.sentences(name).items():
        text = join_sentences(*sentences)
        lines.append(_("Turn {turn}: {text}").format(turn=turn, text=text) if several else text)
    lines += notes
    victims = tuple(unit_name(view, each) for each in sorted(news.destroyed))
    return ReportItem(_status(view, news, name), unit_name(view, name), tuple(lines), bold=victims)


def _status(view: State, news: UnitNews, name: str) -> str:
    """Return where a unit is, and how it stands."""
    cell_name = view.board.grid.name
    if (unit := view.units.get(name)) is None:
        seen = news.last_seen.get(name)
        return _("Last seen in {cell}.").format(cell=cell_name(seen)) if seen else ""
    place = _("In {cell}").format(cell=cell_name(unit.at))
    if unit.kind not in KINDS:
        return reporting.sentence(place)
    combatant = combatant_of(view, unit)
    if combatant.destroyed:
        return _("Destroyed in {cell}.").format(cell=cell_name(unit.at))
    if combatant.absent:
        arrives = KINDS[unit.kind].values(view, unit)["arrives"]
        return _("Arrives in turn {turn}.").format(turn=arrives) if arrives > view.turn else ""
    if isinstance(combatant, Aircraft):
        place = _("{cell}, facing {facing}, altitude {altitude}, speed {speed}").format(
            cell=cell_name(unit.at),
            facing=combatant.facing,
            altitude=combatant.altitude,
            speed=combatant.speed,
        )
    condition = _condition(view, unit, combatant.health)
    pilot = pilot_of(view, name)
    flown_by = _("Pilot: {pilot}").format(pilot=pilot) if pilot not in unit_name(view, unit) else ""
    route = cards.route_text(view, combatant) if isinstance(combatant, GroundUnit) else ""
    return join_sentences(
        f"{place}.",
        route,
        reporting.with_full_stop(flown_by),
        condition,
        *_armament(view, combatant),
    )


def _condition(view: State, unit: Unit, health: int) -> str:
    full, disclosure = cards.full_health(view, unit), disclosure_of_unit(view, unit.id)
    if disclosure == "exact":
        return _("Durability {health} of {full}").format(health=health, full=full) + "."
    hurt = disclosure == "words" and health < full
    return reporting.sentence(condition_word(health, full)) if hurt else ""


def _armament(view: State, combatant: Aircraft | GroundUnit) -> Iterator[str]:
    """Yield the stores that an aircraft has left, or how far an AA unit reaches."""
    weapons = weapons_of(view, combatant)
    if isinstance(combatant, Aircraft):
        if left := {weapon.name: weapon.left for weapon in weapons if weapon.left}:
            yield _("Carries: {stores}.").format(stores=cards.counted_weapons(left))
        elif combatant.stores:
            yield _("Has only its gun left.")
    elif is_disclosed(view, combatant.id):
        for weapon in weapons:
            text = _("Its {weapon} has range {reach} and ceiling {ceiling}.")
            reach = range_text(weapon)
            yield text.format(weapon=weapon_name(weapon.name), reach=reach, ceiling=weapon.ceiling)


def _goals(view: State) -> ReportSection:
    turn_state, own = TurnState.of(view), reporting.own_sides(view)
    states = {"met": _("Goal met: {goal}"), "failed": _("Goal failed: {goal}"), "": "{goal}"}
    items = [
        ReportItem(
            states[turn_state.goals.get(goal.name, "")].format(goal=goal_progress_text(view, goal)),
            "" if goal.side in own else view.side_title(goal.side),
        )
        for goal in (goals_of(view) if turn_state.winners is None else ())
    ]
    return ReportSection(_("Goals"), items)


def _event_items(source: ReportSource, codes: tuple[str, ...]) -> list[ReportItem]:
    several = _covers_several_turns(source)
    return [
        reporting.cited_item(text, _("Turn {turn}").format(turn=turn) if several else "")
        for turn, event in source.events
        if event.code in codes and (text := event_text.describe_event(event, source.view))
    ]
