"""The Orders panel."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QToolButton, QVBoxLayout

from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.canvas.move_focus import AimedMove
from hexwright.ui.panels.base import Panel
from hexwright.ui.panels.play.attack_list import AttackList, reasons_by_weapons
from hexwright.ui.tools.hit_testing import selected_unit
from hexwright.ui.tools.play.attack_picker import group_by_target
from hexwright.ui.widgets import basics, icons
from hexwright.ui.widgets.flow_layout import flow_row
from hexwright.ui.widgets.keyed_layout import KeyedLayout, Part
from hexwright.ui.widgets.unit_card import UnitCardView
from hexwright_engine.model.cards import Card
from hexwright_engine.model.decisions import Choice
from hexwright_engine.model.display import CounterStyle
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import Order
from hexwright_engine.model.preview import Armament, Attack
from hexwright_engine.model.state import Unit, tray_name
from hexwright_engine.ruleset.names import unit_heading
from hexwright_engine.session.answers import UnitCard
from hexwright_engine.text import N_, _, ngettext

_MAX_TARGETS = 12
"""The most targets whose forbidden attacks are explained."""


class OrdersPanel(Panel):
    """Shows the selected unit's card, and its attacks after the move that the map shows."""

    id, title, in_edit = "orders", N_("Orders"), False

    def __init__(self, canvas: MapView) -> None:
        self._canvas = canvas
        self._choices, self._focus = canvas.choices, canvas.map_scene.move_focus
        super().__init__(canvas.view_state)

    def build(self) -> None:
        column = basics.scrolling_column(self.box)
        self._card, self._foot = KeyedLayout(), KeyedLayout()
        self._attacks, self._reasons = QVBoxLayout(), QVBoxLayout()
        self.why_not = QToolButton(autoRaise=True)
        self.why_not.setCheckable(True)
        self.why_not.setText(_("Why not?"))
        self.why_not.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.why_not.toggled.connect(self._show_reasons)
        column.addLayout(self._card)
        column.addLayout(self._attacks)
        column.addWidget(self.why_not)
        column.addLayout(self._reasons)
        self.box.addLayout(self._foot)  # Outside the scrolling part, so that it is always in reach.
        self._armament = Armament()
        self._shown: tuple[AimedMove | None, bool] = None, False
        # The map is drawn first, and a quick sweep of the pointer fills the panel only once.
        self._follow_timer = QTimer(self, singleShot=True, interval=0)
        self._follow_timer.timeout.connect(self._follow_move)
        self._focus.move_changed.connect(self._follow_timer.start)
        self.view_state.selection_changed.connect(self.refresh_if_visible)

    def refresh(self) -> None:
        # The buttons are about to go, and Qt would hand their focus to any control at all.
        focused = self.window().focusWidget()
        if focused and focused is not self.why_not and self.isAncestorOf(focused):
            self._canvas.setFocus()
        unit = selected_unit(self.view_state)
        self._card.set_parts(self._card_parts(unit))
        choices = self.client.unit_card(unit.id).choices if unit else ()
        buttons: Part = choices, lambda: flow_row(*self._choices.buttons(choices))
        self._foot.set_parts([buttons] if choices else [])
        self._show_attacks()

    def _card_parts(self, unit: Unit | None) -> Iterator[Part]:
        if unit is None:
            text = _("Click a unit to see how it stands and what it can do.")
            yield None, partial(basics.label, text, wrap=True, quiet=True)
            return
        card, style = self.client.unit_card(unit.id), self.view_state.render_model.style_of(unit.id)
        printed, grid = card.printed, self.view_state.view.board.grid
        place = tray_name(unit.tray) if unit.tray else grid.name(unit.at)
        yield (printed, style, place), partial(self._card_view, printed, style, place)
        if card.facts and not (printed.stats or printed.weapons or printed.notes):
            yield card.facts, partial(self.messages_label, card.facts)
        for line in card.orders:
            yield line, partial(basics.label, line, wrap=True, bold=True)

    def _card_view(self, printed: Card, style: CounterStyle, place: str) -> UnitCardView:
        portrait = icons.symbol(style, self.view_state.image_cache) if style.picture else None
        widget = UnitCardView(printed, style.colour, place, portrait)
        widget.weapon_pointed.connect(self._show_range)
        return widget

    def _follow_move(self) -> None:
        if self.isVisible() and self._shown != (self._focus.move, self._focus.is_planning):
            self._show_attacks()

    def _show_attacks(self) -> None:
        self._shown = self._focus.move, self._focus.is_planning
        basics.clear_layout(self._attacks)
        self._armament = Armament()
        self._focus.set_weapon_range(None)
        if unit := selected_unit(self.view_state):
            self._add_attacks(unit, self.client.unit_card(unit.id))
        self._show_reasons()
        # Qt would show them only later, and so draw one frame with the list empty.
        for index in range(self._attacks.count()):
            if (item := self._attacks.itemAt(index)) and (widget := item.widget()):
                widget.show()

    def _add_attacks(self, unit: Unit, card: UnitCard) -> None:
        move, view = self._focus.move, self.view_state.view
        if move and move.draft.unit == unit.id:
            cell, facing = move.plan.path[-1], move.plan.values.get("facing")
            self._armament = self.client.armament_after(move.draft, cell, facing)
            heading = _("From {cell}, facing {facing}") if facing else _("From {cell}")
            heading = heading.format(cell=view.board.grid.name(cell), facing=facing)
            remarks = [
                *(each for each in move.plan.messages if each.tone != "plain"),
                *move.outlook.messages,
            ]
        else:
            self._armament = self.client.armament(unit.id)
            heading, remarks = self._heading(card), list(card.alerts)
        is_idle = not any(attack.order for attack in self._armament.attacks)
        if is_idle and self.client.features().has_odds and not self.client.best_attacks():
            # Attacks on a combat table have a phase of their own, so none is missed outside it.
            self._armament = replace(self._armament, attacks=())
        if self._armament.attacks:
            self._attacks.addWidget(basics.label(heading, bold=True, wrap=True))
            if legal := [attack for attack in self._armament.attacks if attack.order]:
                buttons = AttackList(view, legal)
                # On a combat table, the attack follows the move only in a later phase.
                is_later = move is not None and self.client.features().has_odds
                buttons.setEnabled(card.blocked is None and not is_later)
                buttons.chosen.connect(self._attack)
                buttons.weapon_pointed.connect(self._show_range)
                self._attacks.addWidget(buttons)
                remarks += [card.blocked] if card.blocked else []
            else:
                self._attacks.addWidget(basics.label(_("No attack is possible."), wrap=True))
        if not card.attacks_after_move:  # Otherwise the targets need the room.
            remarks += _choice_messages(card.choices, disabled=False)
        if remarks:
            self._attacks.addWidget(self.messages_label(remarks))

    def _heading(self, card: UnitCard) -> str:
        if not (card.attacks_after_move and card.moves_by_rule):
            return _("From where it stands")
        if self._focus.is_planning and not card.orders:
            return _("If it flies straight on")
        return _("From where its move will end")

    def _show_reasons(self) -> None:
        """Offer the reasons for what is forbidden, and list them if they are unfolded."""
        basics.clear_layout(self._reasons)
        unit, is_open = selected_unit(self.view_state), self.why_not.isChecked()
        forbidden = [attack for attack in self._armament.attacks if not attack.order]
        choices = self.client.unit_card(unit.id).choices if unit else ()
        refusals = _choice_messages(choices, disabled=True)
        self.why_not.setVisible(bool(forbidden or refusals))
        self.why_not.setArrowType(Qt.ArrowType.DownArrow if is_open else Qt.ArrowType.RightArrow)
        if unit and is_open:
            if refusals:
                self._reasons.addWidget(self.messages_label(refusals))
            self._add_reasons(unit, forbidden)

    def _add_reasons(self, unit: Unit, forbidden: list[Attack]) -> None:
        view, attacks = self.view_state.view, group_by_target(forbidden)
        nearest = sorted(attacks, key=lambda n: view.board.grid.distance(unit.at, view.units[n].at))
        for name in nearest[:_MAX_TARGETS]:
            heading = _("Against {unit}").format(unit=unit_heading(view, view.units[name]))
            self._reasons.addWidget(basics.label(heading, bold=True, wrap=True))
            self._reasons.addWidget(self.messages_label(reasons_by_weapons(attacks[name])))
        if (more := len(attacks) - _MAX_TARGETS) > 0:
            text = ngettext(
                "And {count} more, farther off.", "And {count} more, farther off.", more
            )
            self._reasons.addWidget(basics.label(text.format(count=more), quiet=True))

    def _show_range(self, weapon: str) -> None:
        ranges = (area for area in self._armament.ranges if area.name == weapon)
        self._focus.set_weapon_range(next(ranges, None))

    def _attack(self, order: Order) -> None:
        """Order an attack, and before it the move from whose end it was offered."""
        if (move := self._focus.move) is None or move.commit():
            self.view_state.give_order(order)


def _choice_messages(choices: Sequence[Choice], *, disabled: bool) -> list[Message]:
    return [
        replace(choice.message, text=f"{choice.label.rstrip('…')}: {choice.message.text}")
        for choice in choices
        if choice.message and not choice.menu and choice.disabled == disabled
    ]
