"""The strip above the map in play: whose turn and phase it is, what is owed, and what is asked."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QMenu, QPushButton, QWidget

from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.panels.base import Panel
from hexwright.ui.tools.gm.menu import fill_gm_menu
from hexwright.ui.tools.hit_testing import selected_unit
from hexwright.ui.widgets import basics, icons, order_choices
from hexwright_engine.model.decisions import Choice, Decision
from hexwright_engine.model.messages import Message
from hexwright_engine.model.state import GM
from hexwright_engine.posts.inbox import Inbox
from hexwright_engine.text import N_, _

_MOST_OWED, _MOST_SIDES = 4, 2


class TurnStrip(Panel):
    id, title = "strip", N_("Turn")

    unit_requested = Signal(str)

    def build(self) -> None:
        self.box.setContentsMargins(8, 3, 8, 3)
        self.box.setSpacing(2)
        self.phase = basics.label(bold=True)
        self.prompt = basics.label(wrap=True)
        self._buttons = QWidget()
        self._row = QHBoxLayout(self._buttons)
        self._row.setContentsMargins(0, 0, 0, 0)
        self.gm_menu = QMenu(self)
        self.gm_menu.aboutToShow.connect(self._fill_gm_menu)
        self.gm_button = QPushButton(_("GM"), autoDefault=False)
        self.gm_button.setMenu(self.gm_menu)
        self._row.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._chips: list[QWidget] = []
        self._heading, top = basics.row(self.phase, self.gm_button, None), QWidget()
        self._top = QHBoxLayout(top)
        self._top.setContentsMargins(0, 0, 0, 0)
        for part in (self._heading, self._buttons):
            # Of one height whatever it holds, so that the map does not jump.
            part.setFixedHeight(self.gm_button.sizeHint().height() + 2)
            self._top.addWidget(part)
        top.setMinimumWidth(1)
        self.box.addWidget(top)
        self.box.addWidget(self.prompt)

    def _own(self) -> list[Decision]:
        view, rules = self.document.view, self.document.session.rules
        own = (each for each in rules.decisions(view) if view.viewer in (GM, each.who))
        asked = (each for each in own if self.document.seat.is_asked(each))
        return [self._minding_posts(self._for_seat(each)) for each in asked]

    def _minding_posts(self, decision: Decision) -> Decision:
        """Their orders are drawn on the map, so it is easy to think that they have been given."""
        document = self.document
        if document.viewer != GM or decision.question:
            return decision
        if not Inbox(document.session).has_unaccepted_posts(decision.who):
            return decision
        warning = Message(
            _("A pasted post has not been accepted, and will not count."), tone="fatal"
        )
        *others, usual = decision.choices
        return replace(decision, choices=(*others, replace(usual, message=warning)))

    def _for_seat(self, decision: Decision) -> Decision:
        """One of several players on a side sees to their own units, and hands in for those."""
        view, name = self.document.view, self.document.seat.player
        own = [choice for choice in decision.choices if name and choice.order.get("who") == name]
        if not own:
            return decision
        others = {unit for player in view.players if player.name != name for unit in player.units}
        whole_side = [replace(decision.choices[-1], menu=_("Everyone"))]
        owed = tuple(unit for unit in decision.unordered_units if unit not in others)
        offers = *(whole_side if len(decision.players) > 1 else ()), replace(own[0], menu="")
        return replace(decision, choices=offers, unordered_units=owed)

    def units_without_orders(self) -> list[str]:
        return [unit for decision in self._own() for unit in decision.unordered_units]

    def _fill_gm_menu(self) -> None:
        self.gm_menu.clear()
        fill_gm_menu(self.gm_menu, self, self.document, selected_unit(self.document), None)

    def _fit(self) -> None:
        """Where it is narrow, the units owed give way, and then the buttons take a line."""
        margins, gap = self.box.contentsMargins(), self._row.spacing()
        spare = self.width() - margins.left() - margins.right() - self._heading.sizeHint().width()
        parts = self._buttons.findChildren(
            QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly
        )
        widths = {
            part: min(part.sizeHint().width(), part.maximumWidth()) + gap
            for part in parts
            if self._row.indexOf(part) >= 0
        }
        chips = sum(widths[chip] for chip in self._chips)
        needed = sum(widths.values()) - chips
        stacked = needed > spare
        if stacked:
            spare += self._heading.sizeHint().width()
        for chip in self._chips:
            chip.setVisible(needed + chips <= spare)
        ways = QHBoxLayout.Direction
        self._top.setDirection(ways.TopToBottom if stacked else ways.LeftToRight)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def refresh(self) -> None:
        self._fill()
        self._fit()

    def _fill(self) -> None:
        view, rules, own = self.document.view, self.document.session.rules, self._own()
        turn = _("Turn {turn}").format(turn=view.turn)
        self.phase.setText(" · ".join(filter(None, [turn, rules.phase(view)])))
        self.prompt.setText(self._prompt(own))
        font = self.prompt.font()
        font.setBold(any(decision.question for decision in own))
        self.prompt.setFont(font)
        self.gm_button.setVisible(view.viewer == GM)

        focused = self.window().focusWidget()
        answering = focused is not None and self._buttons.isAncestorOf(focused)
        basics.clear_layout(self._row)
        if answering and (canvas := self.window().findChild(MapView)):
            canvas.setFocus()  # Or it would go to whatever happens to come next.
        self._add_owed([unit for decision in own for unit in decision.unordered_units])
        if len(own) > _MOST_SIDES:
            gathered = (replace(each.choices[-1], menu=_("Hand in")) for each in own)
            self._row.addWidget(order_choices.buttons(self, self.document, gathered)[0])
            return
        for decision in own:
            *others, usual = decision.choices
            for button in order_choices.buttons(self, self.document, others):
                self._row.addWidget(button)
            self._add_usual(usual, focus=decision.question)

    def _prompt(self, own: list[Decision]) -> str:
        view, rules = self.document.view, self.document.session.rules
        if result := rules.result(view):
            return result.lines[0]
        if not own:
            waiting = (who for each in rules.decisions(view) for who in each.players or [each.who])
            names = (_("the GM") if who == GM else view.side_title(who) for who in waiting)
            return _("Waiting for {sides}.").format(sides=", ".join(names))
        side = view.side(own[0].who)
        if side and len(side.hints) >= view.turn and not own[0].question:
            return side.hints[view.turn - 1]
        return own[0].prompt

    def _add_owed(self, owed: list[str]) -> None:
        self._chips = [basics.label(_("No order yet:"), quiet=True)] if owed else []
        for name in owed[:_MOST_OWED]:
            chip = basics.button(name, partial(self.unit_requested.emit, name))
            look = self.document.render_model.counters_by_unit[name].counter.style
            chip.setIcon(icons.symbol(look, self.document.image_cache))
            chip.setFlat(True)
            chip.setFixedWidth(self.fontMetrics().horizontalAdvance(name) + 36)
            chip.setToolTip(_("Select it (N selects the next)"))
            self._chips.append(chip)
        if len(owed) > _MOST_OWED:
            self._chips.append(basics.label(f"+{len(owed) - _MOST_OWED}"))
        for part in self._chips:
            self._row.addWidget(part)

    def _add_usual(self, choice: Choice, *, focus: bool) -> None:
        """A decision's last choice. If it asks for one number, that is typed right here."""
        if [field.shape for field in choice.asks] != ["int"]:
            [button] = order_choices.buttons(self, self.document, [choice])
            self._row.addWidget(button)
            button.setDefault(True)
            if focus and self.isVisible():
                button.show()
                button.setFocus()
            return
        [field] = choice.asks
        box = basics.spin_box(int(field.low), int(field.high), field.default)
        box.setAccessibleName(_(field.label))

        def give() -> None:
            box.interpretText()
            self.document.give_order(choice.with_answers({field.key: box.value()}))

        box.lineEdit().returnPressed.connect(give)
        for widget in (basics.label(_(field.label)), box, basics.button(_("Enter"), give)):
            self._row.addWidget(widget)
        box.show()
        box.setFocus(Qt.FocusReason.TabFocusReason)
