"""The turn report: what to do, an entry for each character, the goals, and the dice."""

from collections.abc import Iterator

from hexwright_engine.model.disclosure import disclosure_of
from hexwright_engine.model.reports import ReportItem, ReportSection, ReportSource
from hexwright_engine.model.state import GM, PUBLIC, State, Unit
from hexwright_engine.rules.skirmish import (
    activation_rules,
    choices,
    decisions,
    deployment,
    event_text,
    objective_display,
    squad_overview,
)
from hexwright_engine.rules.skirmish.character_news import CharacterNews, door_name
from hexwright_engine.rules.skirmish.disclosure import is_disclosed, wound_word
from hexwright_engine.rules.skirmish.options import options_of
from hexwright_engine.rules.skirmish.own_abilities import describe_received
from hexwright_engine.rules.skirmish.position import Position
from hexwright_engine.rules.skirmish.turn_state import (
    ACTIVATIONS_PER_TURN,
    STANDARD_SPEED,
    TurnState,
)
from hexwright_engine.rules.skirmish.unit_kinds import CHARACTER, Character, character_of
from hexwright_engine.ruleset import reporting
from hexwright_engine.ruleset.names import unit_name, unit_names
from hexwright_engine.text import N_, _, format_percent, join_sentences

_GENERAL = ("skirmish.built", "skirmish.deploys", "skirmish.defers", "skirmish.modifier")
_DOORS = {
    "skirmish.door-opens": N_("The door at {cells} is now open."),
    "skirmish.door-closes": N_("The door at {cells} is now closed."),
}
_MOST_TARGETS = 4


def sections(source: ReportSource) -> list[ReportSection]:
    """Return the sections of the report."""
    view, news = source.view, CharacterNews(source.view)
    for turn, event in source.events:
        news.add(turn, event)
    due = _due_characters(view)
    return [
        reporting.to_do_section(source, _instructions(view, due)),
        *_forces(source, news, due),
        ReportSection(_("Also this round"), _general(source)),
        _goals(view),
        reporting.dice_section(_dice(source, dated=news.covers_several_rounds())),
    ]


def _is_asked(view: State, side: str) -> bool:
    return view.viewer in (GM, PUBLIC, side)


def _due_characters(view: State) -> list[str]:
    """Return the characters that can be ordered now, unless the reader is another side."""
    asked = (each for each in decisions.decisions(view) if _is_asked(view, each.who))
    due = [name for decision in asked for name in decision.unordered_units]
    turn_state = TurnState.of(view)
    if turn_state.active and not turn_state.question and _is_asked(view, turn_state.side):
        return [turn_state.active.unit, *due]
    return due


def _instructions(view: State, due: list[str]) -> Iterator[ReportItem]:
    """Yield what the side whose turn it is may do."""
    turn_state = TurnState.of(view)
    if question := turn_state.question:
        if _is_asked(view, question.side):
            text = _("Say who reacts ({units}), or pass.")
            yield ReportItem(text.format(units=unit_names(view, question.units)))
    elif step := deployment.pending_step(view, turn_state):
        if _is_asked(view, step.side):
            place = _("Say where each defence goes, and which way it faces.")
            corner = _("Pick the corner to attack from, or stay where you are.")
            yield ReportItem(place if step.task == "defences" else corner, rule="S29")
    elif due:
        active = turn_state.active
        if active:
            text = _("Its activation is under way, with {left} of its move left.")
            left = activation_rules.movement_left(active)
            yield ReportItem(text.format(left=left), unit_name(view, active.unit))
        if left := min(ACTIVATIONS_PER_TURN - turn_state.used, len(due) - bool(active)):
            text = _(
                "Activations left in this turn: {left}. In each, one character moves up to {move} "
                "and attacks, or moves up to {double}. A diagonal step counts {diagonal}."
            )
            diagonal = options_of(view).diagonal
            text = text.format(
                left=left, move=STANDARD_SPEED, double=2 * STANDARD_SPEED, diagonal=diagonal
            )
            yield ReportItem(text, rule="S26")
        if turn_state.chooser and decisions.rivals(view, turn_state.chooser):
            text = _("{side} won the roll, and may let another side start instead.")
            yield ReportItem(text.format(side=view.side_title(turn_state.chooser)), rule="S26")


def _forces(source: ReportSource, news: CharacterNews, due: list[str]) -> Iterator[ReportSection]:
    """Yield each side's entries, the reader's first. The defeated come last, and only once."""
    view, own = source.view, reporting.own_sides(source.view)
    headings = dict.fromkeys(own, _("Your squad"))
    for side in view.sides:
        headings.setdefault(side.id, _("Forces: {side}").format(side=side.title))
    grouped: dict[str, list[ReportItem]] = {side: [] for side in headings}
    several, characters = news.covers_several_rounds(), Position(view).characters
    victims = tuple(unit_name(view, name) for name in sorted(news.defeated))
    for unit in sorted(view.sorted_units(), key=lambda unit: _is_defeated(view, unit)):
        if _is_defeated(view, unit) and unit.id not in news.defeated | news.sentences.keys():
            continue
        lines = [
            _("Round {turn}: {text}").format(turn=turn, text=text) if several else text
            for turn, text in news.paragraphs(unit.id).items()
        ]
        if unit.id in due:
            lines += [*_bonuses(characters[unit.id], view), _targets(view, unit)]
        entry = ReportItem(_status(view, unit), unit_name(view, unit), tuple(lines), bold=victims)
        grouped.setdefault(unit.side, []).append(entry)
    for name, items in grouped.items():
        heading = headings.get(name, _("Others"))
        points = squad_overview.points_text(view, name) if name in headings else ""
        yield ReportSection(f"{heading} ({points})" if points else heading, items)


def _is_defeated(view: State, unit: Unit) -> bool:
    return unit.kind == CHARACTER.id and CHARACTER.values(view, unit)["destroyed"]


def _status(view: State, unit: Unit) -> str:
    """Return where a unit is, and how it stands."""
    cell = view.board.grid.name(unit.at)
    if _is_defeated(view, unit):
        return _("Defeated in {cell}.").format(cell=cell)
    if unit.kind != CHARACTER.id:
        return f"{cell}."
    turn_state = TurnState.of(view)
    acted = unit.id in turn_state.acted and turn_state.winners is None
    condition = _condition(view, character_of(view, unit))
    return join_sentences(f"{cell}.", *condition, _("Has acted.") if acted else "")


def _condition(view: State, character: Character) -> Iterator[str]:
    health, full = character.health, character.hit_points
    disclosure = disclosure_of(view, character.side)
    if disclosure == "exact":
        yield _("Hit points {health} of {full}.").format(health=health, full=full)
        if character.force:
            text = _("Force points {left} of {full}")
            yield text.format(left=character.force_left, full=character.force) + "."
    elif disclosure == "words" and health < full:
        yield reporting.sentence(wound_word(health, full))


def _bonuses(character: Character, view: State) -> Iterator[str]:
    """Yield what a player needs to know of a character that is not on every card."""
    if is_disclosed(view, character.id):
        yield from (f"{describe_received(each)}." for each in character.bonuses)
        if character.speed != STANDARD_SPEED:
            text = _("Moves up to {move} and attacks, or up to {double}.")
            yield text.format(move=character.speed, double=2 * character.speed)


def _targets(view: State, unit: Unit) -> str:
    """Return whom a character can attack without moving, the likeliest hit first."""
    legal = [attack for attack in choices.attacks(view, unit, as_ordered=True) if attack.order]
    exact = is_disclosed(view, unit.id, *(attack.target for attack in legal))
    # A chance, and even the order of the chances, would give a hidden defence away.
    legal.sort(key=lambda attack: -attack.chance if exact else attack.cover)
    targets: dict[str, str] = {}
    for attack in sorted(legal, key=lambda attack: bool(attack.label)):
        notes = (
            attack.label,
            _("in cover") if attack.cover else "",
            format_percent(attack.chance) if exact else "",
        )
        name, note = unit_name(view, attack.target), ", ".join(filter(None, notes))
        targets.setdefault(attack.target, f"{name} – {note}" if note else name)
    if not targets:
        return _("Has no target from here.")
    listed = list(targets.values())
    if len(listed) > _MOST_TARGETS:
        listed[_MOST_TARGETS:] = [_("and {count} more").format(count=len(listed) - _MOST_TARGETS)]
    return _("Can attack from here: {targets}.").format(targets="; ".join(listed))


def _goals(view: State) -> ReportSection:
    own, over = reporting.own_sides(view), TurnState.of(view).winners is not None
    items = [
        ReportItem(
            _("Goal met: {goal}").format(goal=goal.text) if goal.state == "met" else goal.text,
            "" if goal.side in own else view.side_title(goal.side),
        )
        for goal in (() if over else objective_display.goals(view))
    ]
    return ReportSection(_("Goals"), items)


def _general(source: ReportSource) -> list[ReportItem]:
    events = (event for _turn, event in source.events if event.code in _GENERAL)
    items = [reporting.cited_item(event_text.describe_event(each, source.view)) for each in events]
    return [*items, *_doors(source)]


def _doors(source: ReportSource) -> Iterator[ReportItem]:
    """Yield how each door that opened or closed stands in the end."""
    latest = {
        door_name(source.view, event): event.code
        for _turn, event in source.events
        if event.code in _DOORS and "squares" in event.values  # Older games do not say which.
    }
    for door, code in latest.items():
        yield ReportItem(_(_DOORS[code]).format(cells=door), rule="S26")


def _dice(source: ReportSource, *, dated: bool) -> Iterator[ReportItem]:
    view = source.view
    for turn, event in source.events:
        code = event.code.removeprefix("skirmish.")
        # The roll for who starts may already be the next round's.
        lead = _("Round {turn}").format(turn=turn) if dated or code == "initiative" else ""
        if code in ("initiative", "saved", "unsaved") or (
            # An attack without its sum would only repeat the attacker's entry.
            code == "attacks" and is_disclosed(view, event["unit"], event["target"])
        ):
            yield reporting.cited_item(event_text.describe_event(event, view), lead)
        elif code == "uses" and event["ability"] == "force-alter":
            text = _("{unit} has the attack rolled again.")
            yield ReportItem(text.format(unit=unit_name(view, event["unit"])), lead, rule="S15")
