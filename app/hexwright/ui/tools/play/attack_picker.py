"""Choosing an attack on the map: targets are marked with their odds, and a click offers weapons."""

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
from hexwright_engine.text import _, format_percent


def attack_order(attack: Attack, count: int) -> Order:
    assert attack.order is not None
    return attack.order.with_args(count=count if count > 1 else None)


def message_with_weapon(attack: Attack) -> Message:
    remark = attack.message
    return replace(remark, text=f"{attack.label}: {remark.text}") if attack.label else remark


def group_by_target(attacks: Iterable[Attack]) -> dict[str, list[Attack]]:
    """Each target's legal attacks come first, so its first one tells whether it has any."""
    found: dict[str, list[Attack]] = defaultdict(list)
    for attack in attacks:
        found[attack.target].append(attack)
    return {name: sorted(own, key=lambda each: not each.order) for name, own in found.items()}


class AttackPicker:
    """The attacks that a unit can be ordered to make, from where its ordered move ends."""

    def __init__(self, canvas: MapView, unit: Unit | None = None) -> None:
        self._canvas, self._document = canvas, canvas.document
        self._attacks: dict[str, list[Attack]] = {}
        view = self._document.view
        if unit and view.viewer in (GM, unit.side):
            self._attacks = group_by_target(self._document.session.rules.attacks(view, unit))

    def _legal(self, target: str) -> list[Attack]:
        return [attack for attack in self._attacks.get(target, ()) if attack.order]

    def messages(self, target: str) -> list[Message]:
        return [message_with_weapon(attack) for attack in self._attacks.get(target, ())]

    def obstacles(self, target: str) -> list[Message]:
        """Why it cannot be attacked just now, if it cannot."""
        return [] if self._legal(target) else self.messages(target)[:1]

    def show_menu(self, target: str) -> bool:
        """False if it has nothing to attack that with."""
        offers = []
        for attack in self._legal(target):
            text = _("Attack {target} with {weapon}") if attack.label else _("Attack {target}")
            text = text.format(target=target, weapon=attack.label)
            for count in range(1, attack.max_count + 1):
                label = f"{text} × {count}" if attack.max_count > 1 else text
                any_hit = format_percent(1 - (1 - attack.chance) ** count)
                several = Message(_("at least one hits: {chance}").format(chance=any_hit))
                offers.append(
                    Choice(
                        label, attack_order(attack, count), several if count > 1 else attack.message
                    )
                )
        if offers:
            self._canvas.show_choices(
                self._document.render_model.counters_by_unit[target].at, offers
            )
        return bool(offers)

    def paint(self, overlay: Overlay) -> None:
        for target in self._attacks:
            if legal := self._legal(target):
                placed = overlay.sheet.counters_by_unit[target]
                best = max(attack.chance for attack in legal)
                overlay.ring(placed.counter.at, TONE_COLOURS["good"])
                overlay.badge_beside(placed.at, format_percent(best), TONE_COLOURS["good"])
