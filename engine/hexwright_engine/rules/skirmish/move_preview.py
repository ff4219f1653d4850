"""Previews a character's move: where it can go, and who can attack whom from there."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.display import Area, Link
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import make_order
from hexwright_engine.model.preview import Armament, Destination, MovePlan, MoveRange, Preview
from hexwright_engine.model.state import State
from hexwright_engine.rules.skirmish import activation_rules, choices, orders
from hexwright_engine.rules.skirmish.abilities import ATTACK, power_of
from hexwright_engine.rules.skirmish.attack_explanation import (
    ILLEGAL_COLOUR,
    verdict_badge,
    verdict_colour,
)
from hexwright_engine.rules.skirmish.attack_sums import hit_chance
from hexwright_engine.rules.skirmish.position import Position
from hexwright_engine.rules.skirmish.targeting import Targeting
from hexwright_engine.rules.skirmish.turn_state import TurnState
from hexwright_engine.rules.skirmish.unit_kinds import Character
from hexwright_engine.ruleset.names import unit_name, unit_names
from hexwright_engine.text import _, format_percent, ngettext

_PROVOKING_COLOUR = "#ff922b"


def best_targeting(plain: Targeting, target: Character) -> Targeting:
    """Return the plain attack's targeting, or an affordable power's if only that is legal."""
    position, character = plain.position, plain.attacker
    paid = (
        w
        for w in activation_rules.weapons_of(character)[1:]
        if power_of(position.state, w, character.powers).cost <= character.force_left
    )
    options = (plain, *(Targeting(position, character.id, weapon) for weapon in paid))
    return next((targeting for targeting in options if targeting.verdict(target).legal), plain)


class CharacterReach(MoveRange):
    """The squares that a character can move to in the rest of its activation."""

    def __init__(self, view: State, name: str) -> None:
        self._character, self._position = (
            activation_rules.living_character(view, name),
            Position(view),
        )
        self._active = active = activation_rules.activation_of(TurnState.of(view), self._character)
        self._left = activation_rules.movement_left(active)
        self._before_attack = activation_rules.movement_before_attack(active)
        self.routes = self._position.routes(self._character, self._left)
        self.destinations = {
            cell: Destination(as_dialled=bool(active.attacks) or route.cost <= self._before_attack)
            for cell, route in self.routes.items()
        }

    def facings(self, cell: Cell) -> Mapping[int, float]:
        return {}

    def plan(self, cell: Cell, facing: int | None = None) -> MovePlan:
        route = self.routes[cell]
        text = (
            _("Costs {cost}, and it can still attack")
            if route.cost <= self._before_attack
            else _("Costs {cost}, with no attack after it")
        )
        messages = [Message(text.format(cost=route.cost), "S26")]
        near = (
            e.id
            for step in route.path[:-1]
            for e in self._position.provoked_by(self._character, step)
        )
        if provoked := [name for name in dict.fromkeys(near) if name not in self._active.provoked]:
            text = _("Attacks of opportunity: {units}").format(
                units=unit_names(self._position.state, provoked)
            )
            messages.append(Message(text, "S25", "fatal"))
        return MovePlan(
            make_order("move", unit=self._character.id, to=cell),
            route.path,
            {},
            messages=tuple(messages),
        )

    def why_not(self, cell: Cell) -> Message:
        refusal = orders.move_error(self._position, self._character, self._left, cell)
        return Message(refusal.message, refusal.rule or "")

    def preview(self, plan: MovePlan) -> Preview:
        at, name = plan.path[-1], self._character.id
        moved = self._position.with_moved(name, at)
        targeting, links, targets, threats = Targeting(moved, name), [], 0, []
        mover = targeting.attacker
        can_attack = self.routes[at].cost <= self._before_attack
        for enemy in targeting.enemies:
            if can_attack and (verdict := best_targeting(targeting, enemy).verdict(enemy)).legal:
                badge = verdict_badge(targeting, enemy, verdict)
                links.append(Link(enemy.at, enemy.at, verdict_colour(verdict), badge))
                targets += 1
            return_fire = best_targeting(Targeting(moved, enemy.id), mover).verdict(mover)
            if return_fire.legal:
                chance = format_percent(hit_chance(enemy, mover, return_fire.cover))
                threats.append(f"{unit_name(moved.state, enemy.id)} {chance}")
                links.append(Link(enemy.at, at, ILLEGAL_COLOUR, planned=True))
        messages, summary = [], []
        if targets:
            text = ngettext("Can attack {count} enemy", "Can attack {count} enemies", targets)
            summary.append(Message(text.format(count=targets), tone="good"))
        if threats:
            text = _("Could shoot back: {units}").format(units=", ".join(threats))
            messages.append(Message(text, tone="risky"))
            text = ngettext(
                "{count} enemy could shoot back", "{count} enemies could shoot back", len(threats)
            )
            summary.append(Message(text.format(count=len(threats)), tone="risky"))
        return Preview(links=tuple(links), messages=tuple(messages), summary=tuple(summary))

    def armament(self, plan: MovePlan) -> Armament:
        at, name = plan.path[-1], self._character.id
        active = replace(self._active, moved=self._active.moved + self.routes[at].cost)
        moved = self._position.with_moved(name, at)
        return Armament(tuple(choices.attacks_from(moved, TurnState(active=active), name)))


def threatened_areas(view: State, name: str, reach: Collection[Cell]) -> list[Area]:
    """Return the squares in reach, its own too, where enemies could attack it as they stand.

    The second area is those that it cannot leave without provoking an attack.
    """
    position, character = Position(view), activation_rules.living_character(view, name)
    exposed, provoking = set(), set()
    for cell in (character.at, *reach):
        moved = position.with_moved(name, cell)
        mover = Targeting(moved, name).attacker
        if any(Targeting(moved, each.id).verdict(mover).legal for each in moved.enemies(mover)):
            exposed.add(cell)
        if position.provoked_by(character, cell):
            provoking.add(cell)
    return [
        Area(frozenset(exposed), ILLEGAL_COLOUR, _("Open to attack"), quiet=True, dotted=True),
        Area(frozenset(provoking), _PROVOKING_COLOUR, _("Leaving provokes an attack"), quiet=True),
    ]


def firing_squares(view: State, name: str, target: str) -> frozenset[Cell]:
    """Return the squares, its own too, from which it could attack the target in this activation."""
    position = Position(view)
    character, enemy = (
        activation_rules.living_character(view, name),
        activation_rules.living_character(view, target),
    )
    turn_state = TurnState.of(view)
    active = activation_rules.activation_of(turn_state, character)
    try:
        activation_rules.check_attack_left(view, character, active, ATTACK)
    except IllegalOrder:
        return frozenset()
    if name in turn_state.acted and active is not turn_state.active:
        return frozenset()
    movement = activation_rules.movement_before_attack(active)

    def can_attack_from(cell: Cell) -> bool:
        plain = Targeting(position.with_moved(name, cell), name)
        return best_targeting(plain, enemy).verdict(enemy).legal

    return frozenset(filter(can_attack_from, (character.at, *position.routes(character, movement))))
