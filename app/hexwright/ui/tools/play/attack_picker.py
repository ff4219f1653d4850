"""Choosing an attack on the map: targets show their odds, and a click attacks."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.canvas.overlay import TONE_COLOURS, Overlay
from hexwright_engine.model.decisions import Choice
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import Order
from hexwright_engine.model.preview import Attack
from hexwright_engine.model.state import GM, Unit
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.text import _, format_percent


def attack_order(attack: Attack, count: int) -> Order:
    """Return the order for a legal attack with this many of its weapon."""
    assert attack.order is not None
    return attack.order.with_args(count=count if count > 1 else None)


def message_with_weapon(attack: Attack) -> Message:
    """Return an attack's message, with its weapon's name in front."""
    message = attack.message
    return replace(message, text=f"{attack.label}: {message.text}") if attack.label else message


def group_by_target(attacks: Iterable[Attack]) -> dict[str, list[Attack]]:
    """Return the attacks on each target, legal ones first, so the first shows if any is."""
    groups: dict[str, list[Attack]] = defaultdict(list)
    for attack in attacks:
        groups[attack.target].append(attack)
    return {name: sorted(own, key=lambda each: not each.order) for name, own in groups.items()}


class AttackPicker:
    """The attacks that a unit can be ordered to make, from where its ordered move ends."""

    def __init__(self, canvas: MapView, unit: Unit | None = None) -> None:
        self._canvas, self._view_state = canvas, canvas.view_state
        self._attacks: dict[str, list[Attack]] = {}
        if unit and self._view_state.viewer in (GM, unit.side):
            self._attacks = group_by_target(self._view_state.client.attacks([unit.id]))

    def _legal(self, target: str) -> list[Attack]:
        return [attack for attack in self._attacks.get(target, ()) if attack.order]

    def can_attack(self, target: str) -> bool:
        return bool(self._legal(target))

    def messages(self, target: str) -> list[Message]:
        """Return each legal weapon's odds against the target; or else what forbids each."""
        attacks = self._legal(target) or self._attacks.get(target, [])
        return [message_with_weapon(each) for each in sorted(attacks, key=lambda a: -a.chance)]

    def obstacles(self, target: str) -> list[Message]:
        """Return why the target cannot be attacked just now; nothing if it can."""
        return [] if self._legal(target) else self.messages(target)[:1]

    def attack(self, target: str) -> bool:
        """Order the one legal attack on a target, or offer several. Return whether there is any."""
        choices = []
        for attack in sorted(self._legal(target), key=lambda each: -each.chance):
            text = _("Attack {target} with {weapon}") if attack.label else _("Attack {target}")
            text = text.format(target=unit_name(self._view_state.view, target), weapon=attack.label)
            for count in range(1, attack.max_count + 1):
                label = f"{text} × {count}" if attack.max_count > 1 else text
                any_hit = format_percent(1 - (1 - attack.chance) ** count)
                odds = _("at least one hits: {chance}") if count > 1 else "{chance}"
                message = Message(odds.format(chance=any_hit))
                is_warning = count == 1 and attack.message.tone == "fatal"
                order = attack_order(attack, count)
                choices.append(Choice(label, order, attack.message if is_warning else message))
        if len(choices) == 1:
            self._view_state.give_order(choices[0].order)
        elif choices:
            self._canvas.show_choices(
                self._view_state.render_model.counters_by_unit[target].at, choices
            )
        return bool(choices)

    def paint(self, overlay: Overlay) -> None:
        """Ring each legal target, and write the best odds beside it."""
        for target in self._attacks:
            if legal := self._legal(target):
                placed = overlay.model.counters_by_unit[target]
                best = max(attack.chance for attack in legal)
                overlay.ring(placed.counter.at, TONE_COLOURS["good"])
                overlay.badge_beside(placed.at, format_percent(best), TONE_COLOURS["good"])
