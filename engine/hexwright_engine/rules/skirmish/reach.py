"""Where a character can go, and how things would stand from there."""

from collections.abc import Mapping

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.game.display import Link
from hexwright_engine.game.orders import order
from hexwright_engine.game.preview import Ending, Outlook, Reach, Remark, Spot
from hexwright_engine.game.state import State
from hexwright_engine.rules.skirmish import orders
from hexwright_engine.rules.skirmish.abilities import ATTACK, power_of
from hexwright_engine.rules.skirmish.explanation import BARRED, colour_of, mark_of
from hexwright_engine.rules.skirmish.pieces import Character
from hexwright_engine.rules.skirmish.play import Play
from hexwright_engine.rules.skirmish.position import Position
from hexwright_engine.rules.skirmish.targeting import Targeting, chance
from hexwright_engine.text import _, percent


def aim_at(plain: Targeting, target: Character) -> Targeting:
    """The ordinary attack; but if only a power that it can pay for is legal, that power."""
    position, who = plain.position, plain.attacker
    paid = (
        w for w in orders.weapons_of(who)[1:] if power_of(position.state, w).cost <= who.force_left
    )
    aims = (plain, *(Targeting(position, who.id, weapon) for weapon in paid))
    return next((aim for aim in aims if aim.verdict(target).legal), plain)


class CharacterReach(Reach):
    def __init__(self, view: State, name: str) -> None:
        self._who, self._position = orders.character(view, name), Position(view)
        self._active = active = orders.activation_of(Play.of(view), name)
        self._left, self._and_attack = orders.steps_left(active), orders.steps_before_attack(active)
        self.ways = self._position.ways(self._who, self._left)
        self.spots = {
            cell: Spot(as_dialled=bool(active.attacks) or way.cost <= self._and_attack)
            for cell, way in self.ways.items()
        }

    def facings(self, cell: Cell) -> Mapping[int, float]:
        return {}

    def ending(self, cell: Cell, facing: int | None = None) -> Ending:
        way = self.ways[cell]
        text = (
            _("Costs {cost}, and it can still attack")
            if way.cost <= self._and_attack
            else _("Costs {cost}, with no attack after it")
        )
        remarks = [Remark(text.format(cost=way.cost), "S26")]
        near = (e.id for step in way.path[:-1] for e in self._position.provoked_by(self._who, step))
        if provoked := [name for name in dict.fromkeys(near) if name not in self._active.provoked]:
            text = _("Attacks of opportunity: {units}").format(units=", ".join(provoked))
            remarks.append(Remark(text, "S25", "fatal"))
        return Ending(
            order("move", unit=self._who.id, to=cell), way.path, {}, remarks=tuple(remarks)
        )

    def why_not(self, cell: Cell) -> Remark:
        refusal = orders.move_refusal(self._position, self._who, self._left, cell)
        return Remark(refusal.message, refusal.rule or "")

    def outlook(self, ending: Ending) -> Outlook:
        at, name = ending.path[-1], self._who.id
        there = self._position.with_moved(name, at)
        aim, links, targets, threats = Targeting(there, name), [], [], []
        me = aim.attacker
        for enemy in aim.enemies:
            verdict = aim_at(aim, enemy).verdict(enemy)
            mark = mark_of(aim, enemy, verdict)
            links.append(Link(enemy.at, enemy.at, colour_of(verdict), mark))
            targets += [f"{enemy.id} ({mark})"] if verdict.legal else []
            if (back := aim_at(Targeting(there, enemy.id), me).verdict(me)).legal:
                threats.append(f"{enemy.id} ({percent(chance(enemy, me, back.cover))})")
                links.append(Link(enemy.at, at, BARRED, planned=True))
        remarks = (
            Remark(
                _("Targets from here: {units}").format(units=", ".join(targets) or _("none")),
                tone="good" if targets else "plain",
            ),
            Remark(
                _("Could shoot back: {units}").format(units=", ".join(threats) or _("none")),
                tone="risky" if threats else "plain",
            ),
        )
        return Outlook(links=tuple(links), remarks=remarks)


def vantage(view: State, name: str, target: str) -> frozenset[Cell]:
    """Every square from which it could attack the target in this activation, its own included."""
    position = Position(view)
    who, enemy = orders.character(view, name), orders.character(view, target)
    play = Play.of(view)
    active = orders.activation_of(play, name)
    try:
        orders.check_attack_left(who, active, ATTACK)
    except IllegalOrder:
        return frozenset()
    if name in play.acted and active is not play.active:
        return frozenset()
    most = orders.steps_before_attack(active)
    return frozenset(
        cell
        for cell in (who.at, *position.ways(who, most))
        if aim_at(Targeting(position.with_moved(name, cell), name), enemy).verdict(enemy).legal
    )
