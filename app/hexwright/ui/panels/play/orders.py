"""The Orders panel."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QSpinBox, QWidget

from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.panels.base import Panel
from hexwright.ui.tools.hit_testing import selected_unit
from hexwright.ui.tools.play.attack_picker import attack_order, group_by_target, message_with_weapon
from hexwright.ui.widgets import basics
from hexwright.ui.widgets.flow_layout import flow_row
from hexwright_engine.model.preview import Attack
from hexwright_engine.model.state import GM, Unit
from hexwright_engine.ruleset.names import unit_heading
from hexwright_engine.session.answers import UnitCard
from hexwright_engine.text import N_, _, ngettext

_MAX_TARGETS = 12


class OrdersPanel(Panel):
    """Shows the selected unit: how it stands, its orders, and each weapon against each target."""

    id, title, in_edit = "orders", N_("Orders"), False

    def __init__(self, canvas: MapView) -> None:
        self._choices = canvas.choices
        super().__init__(canvas.view_state)

    def build(self) -> None:
        self._column = basics.scrolling_column(self.box)
        self.view_state.selection_changed.connect(self.refresh_if_visible)

    def _add(self, widget: QWidget) -> None:
        self._column.addWidget(widget)

    def refresh(self) -> None:
        view = self.view_state.view
        basics.clear_layout(self._column)
        if (unit := selected_unit(self.view_state)) is None:
            text = _("Click a unit to see how it stands and what it can do.")
            self._add(basics.label(text, wrap=True, quiet=True))
            return
        card = self.client.unit_card(unit.id)
        heading, cell = unit_heading(view, unit), view.board.grid.name(unit.at)
        if not heading.endswith(cell):
            heading = _("{unit}, in {cell}").format(unit=heading, cell=cell)
        self._add(basics.label(heading, bold=True, wrap=True))
        self._add(self.messages_label(card.facts))
        for line in card.orders:
            self._add(basics.label(line, wrap=True, bold=True))
        if buttons := self._choices.buttons(card.choices):
            self._add(flow_row(*buttons))
        if not card.attacks_after_move:  # Otherwise the targets need the room.
            messages = (
                replace(choice.message, text=f"{choice.label.rstrip('…')}: {choice.message.text}")
                for choice in card.choices
                if choice.message and not choice.menu
            )
            self._add(self.messages_label(messages))
        if view.viewer in (GM, unit.side):
            self._add_targets(unit, card)

    def _add_targets(self, unit: Unit, card: UnitCard) -> None:
        view = self.view_state.view
        attacks = group_by_target(self.client.attacks([unit.id]))

        def rank(name: str) -> tuple[bool, int]:
            distance = view.board.grid.distance(unit.at, view.units[name].at)
            return not attacks[name][0].order, distance

        if attacks and card.attacks_after_move and card.moves_by_rule:
            self._add(basics.label(_("From where its move will end:"), quiet=True))
        for name in sorted(attacks, key=rank)[:_MAX_TARGETS]:
            heading = _("Against {unit}").format(unit=unit_heading(view, view.units[name]))
            self._column.addSpacing(4)
            self._add(basics.label(heading, bold=True, wrap=True))
            for attack in (attack for attack in attacks[name] if attack.order):
                self._add_attack(attack, enabled=card.blocked is None)
            illegal = [attack for attack in attacks[name] if not attack.order]
            lines = (replace(message_with_weapon(each), tone="plain") for each in illegal)
            self._add(self.messages_label(lines))
        if (more := len(attacks) - _MAX_TARGETS) > 0:
            text = ngettext(
                "And {count} more, farther off.", "And {count} more, farther off.", more
            )
            self._add(basics.label(text.format(count=more), quiet=True))

    def _add_attack(self, attack: Attack, *, enabled: bool) -> None:
        count = basics.spin_box(1, attack.max_count)
        count.setPrefix("× ")
        count.setAccessibleName(_("How many"))
        text = _("Ordered: {weapon}") if attack.ordered else _("Attack with {weapon}")
        give_order = partial(self._attack, attack, count)
        label = text.format(weapon=attack.label) if attack.label else _("Attack")
        button = basics.button(label, give_order)
        line = basics.row(button, *([count] if attack.max_count > 1 else []), None)
        line.setEnabled(enabled)
        self._add(line)
        self._add(self.messages_label([attack.message]))

    def _attack(self, attack: Attack, count: QSpinBox) -> None:
        count.interpretText()
        self.view_state.give_order(attack_order(attack, count.value()))
