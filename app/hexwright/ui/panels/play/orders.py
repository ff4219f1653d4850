"""The selected unit: how it stands, its orders, and each weapon against each target."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QSpinBox, QWidget

from hexwright.ui.panels.base import Panel
from hexwright.ui.tools.hit_testing import selected_unit
from hexwright.ui.tools.play.attack_picker import attack_order, group_by_target, message_with_weapon
from hexwright.ui.widgets import basics, order_choices
from hexwright.ui.widgets.flow_layout import flow_row
from hexwright.ui.widgets.message_label import messages_label
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.preview import Attack
from hexwright_engine.model.state import GM, Unit
from hexwright_engine.ruleset import order_dispatch, registry
from hexwright_engine.text import N_, _, ngettext

_MOST_TARGETS = 12


class OrdersPanel(Panel):
    id, title, in_edit = "orders", N_("Orders"), False

    def build(self) -> None:
        self._column = basics.scrolling_column(self.box)
        self.document.selection_changed.connect(self.refresh_if_visible)

    def _add(self, widget: QWidget) -> None:
        self._column.addWidget(widget)

    def refresh(self) -> None:
        view, rules = self.document.view, self.document.session.rules
        basics.clear_layout(self._column)
        if (unit := selected_unit(self.document)) is None:
            text = _("Click a unit to see how it stands and what it can do.")
            self._add(basics.label(text, wrap=True, quiet=True))
            return
        kind = unit.type or _(registry.kinds()[unit.kind].name)
        place = view.board.grid.name(unit.at)
        heading = _("{unit}: {kind}, in {cell}").format(unit=unit.id, kind=kind, cell=place)
        self._add(basics.label(heading, bold=True, wrap=True))
        self._add(messages_label(self.document, rules.unit_facts(view, unit)))
        for order in rules.orders(view, unit):
            self._add(basics.label(order_dispatch.format_order(order, view), wrap=True, bold=True))
        offers = rules.choices(view, unit)
        if buttons := order_choices.buttons(self, self.document, offers):
            self._add(flow_row(*buttons))
        said = [(each.label.rstrip("…"), each.message) for each in offers if not each.menu]
        lines = [
            replace(remark, text=f"{label}: {remark.text}") for label, remark in said if remark
        ]
        if not rules.aims:  # Where there are targets, they need the room.
            self._add(messages_label(self.document, lines))
        if view.viewer in (GM, unit.side):
            self._add_targets(unit)

    def _add_targets(self, unit: Unit) -> None:
        view, rules = self.document.view, self.document.session.rules
        attacks = group_by_target(rules.attacks(view, unit))
        try:
            rules.check_turn(view, unit)
        except IllegalOrder:
            its_turn = False
        else:
            its_turn = True

        def rank(name: str) -> tuple[bool, int]:
            distance = view.board.grid.distance(unit.at, view.units[name].at)
            return not attacks[name][0].order, distance

        if attacks and rules.aims and rules.moves_by_rule(unit):
            self._add(basics.label(_("From where its move will end:"), quiet=True))
        for name in sorted(attacks, key=rank)[:_MOST_TARGETS]:
            target = view.units[name]
            heading = (
                _("Against {unit}, {kind}").format(unit=name, kind=target.type)
                if target.type
                else _("Against {unit}").format(unit=name)
            )
            self._column.addSpacing(4)
            self._add(basics.label(heading, bold=True, wrap=True))
            for attack in (attack for attack in attacks[name] if attack.order):
                self._add_attack(attack, enabled=its_turn)
            barred = [attack for attack in attacks[name] if not attack.order]
            lines = (replace(message_with_weapon(each), tone="plain") for each in barred)
            self._add(messages_label(self.document, lines))
        if (more := len(attacks) - _MOST_TARGETS) > 0:
            text = ngettext(
                "And {count} more, farther off.", "And {count} more, farther off.", more
            )
            self._add(basics.label(text.format(count=more), quiet=True))

    def _add_attack(self, attack: Attack, *, enabled: bool) -> None:
        count = basics.spin_box(1, attack.max_count)
        count.setPrefix("× ")
        count.setAccessibleName(_("How many"))
        text = _("Ordered: {weapon}") if attack.ordered else _("Attack with {weapon}")
        give = partial(self._attack, attack, count)
        label = text.format(weapon=attack.label) if attack.label else _("Attack")
        button = basics.button(label, give)
        line = basics.row(button, *([count] if attack.max_count > 1 else []), None)
        line.setEnabled(enabled)
        self._add(line)
        self._add(messages_label(self.document, [attack.message]))

    def _attack(self, attack: Attack, count: QSpinBox) -> None:
        count.interpretText()
        self.document.give_order(attack_order(attack, count.value()))
