"""The strip above the map in play."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget

from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.panels.base import Panel
from hexwright.ui.widgets import basics, icons, theme
from hexwright.ui.widgets.keyed_layout import KeyedLayout, Part
from hexwright.ui.widgets.message_label import RuleLinkLabel
from hexwright_engine.model.decisions import Choice, Decision
from hexwright_engine.model.display import CounterStyle
from hexwright_engine.model.state import GM
from hexwright_engine.ruleset.names import turn_title, unit_name
from hexwright_engine.text import N_, _, join_sentences

_MAX_CHIPS, _MAX_DECISIONS, _MAX_ANSWERS = 4, 2, 2
_MAX_CHIP_WIDTH = 150
_CHIP_ICON = QSize(24, 24)


class TurnStrip(Panel):
    """Shows the turn and the phase, the units without orders, and the decisions to make."""

    id, title = "strip", N_("Turn")

    unit_requested = Signal(str)
    """Emitted with the id of a unit without orders, when its chip is clicked."""

    def __init__(self, canvas: MapView) -> None:
        self.canvas = canvas
        super().__init__(canvas.view_state)

    def build(self) -> None:
        self.box.setContentsMargins(12, 6, theme.MARGIN, 6)
        self.box.setSpacing(2)
        theme.with_role(self, "bar")
        self.turn = theme.with_role(theme.title(scale=1), "badge")
        self.phase = theme.title(scale=1.15)
        self.prompt = RuleLinkLabel()
        self.prompt.linkActivated.connect(self.rule_requested)
        self._buttons = QWidget()
        self._chip_row, self._row = KeyedLayout(QHBoxLayout.Direction.LeftToRight), QHBoxLayout()
        both = QHBoxLayout(self._buttons)
        both.setContentsMargins(0, 0, 0, 0)
        both.setAlignment(Qt.AlignmentFlag.AlignRight)
        both.addLayout(self._chip_row)
        both.addLayout(self._row)
        self._offered: object = None
        """What the buttons were last made from."""
        self._chips: list[QWidget] = []
        self._heading = basics.row(self.turn, self.phase, *self.heading_buttons(), None)
        top = QWidget()
        self._top = QHBoxLayout(top)
        self._top.setContentsMargins(0, 0, 0, 0)
        height = QPushButton(_("Enter")).sizeHint().height() + 2
        for part in (self._heading, self._buttons):
            # Of one height whatever it holds, so that the map does not jump.
            part.setFixedHeight(height)
            self._top.addWidget(part)
        top.setMinimumWidth(1)
        self.box.addWidget(top)
        self.box.addWidget(self.prompt)

    def heading_buttons(self) -> list[QWidget]:
        """Create the buttons that stand beside the turn and the phase."""
        return []

    def decisions(self) -> Sequence[Decision]:
        """Return the decisions to show buttons for."""
        return self.client.own_decisions()

    def choice_for_everyone(self) -> Choice | None:
        """Return the choice that hands in for all the awaited sides, if there is one."""
        return self.client.choice_for_everyone()

    def units_without_orders(self) -> list[str]:
        return [unit for decision in self.decisions() for unit in decision.unordered_units]

    def _fit(self) -> None:
        """Fit a narrow strip: first the units' chips give way, and then the buttons take a line."""
        margins, gap = self.box.contentsMargins(), self._row.spacing()
        spare = self.width() - margins.left() - margins.right() - self._heading.sizeHint().width()
        parts = self._buttons.findChildren(
            QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly
        )
        widths = {
            part: min(part.sizeHint().width(), part.maximumWidth()) + gap
            for part in parts
            if part in self._chips or self._row.indexOf(part) >= 0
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
        status, own = self.client.status(), self.decisions()
        self.turn.setText(turn_title(self.view_state.view, status.turn))
        self.phase.setText(status.phase)
        self.prompt.set_sentence(status.result.lines[0] if status.result else self._prompt(own))
        font = self.prompt.font()
        font.setBold(any(decision.question for decision in own))
        self.prompt.setFont(font)

        focused = self.window().focusWidget()
        if focused is not None and self._buttons.isAncestorOf(focused):
            self.canvas.setFocus()  # Or it would go to whatever happens to come next.
        units = [unit for decision in own for unit in decision.unordered_units]
        self._chips = self._chip_row.set_parts(self._chip_parts(units))
        self._fill_choices(own)

    def _fill_choices(self, own: Sequence[Decision]) -> None:
        after_result, for_everyone = self.client.choices_after_result(), self.choice_for_everyone()
        offered = [(each.choices, each.on_map) for each in own], after_result, for_everyone
        # A question is put anew each time, since that gives it the focus.
        if offered == self._offered and not any(each.question for each in own):
            return
        self._offered = offered
        basics.clear_layout(self._row)
        self._add_choices(after_result)
        if len(own) > _MAX_DECISIONS:
            self._add_choices(replace(each.choices[-1], menu=_("Hand in")) for each in own)
        elif for_everyone:
            self._add_choices(choice for decision in own for choice in decision.choices)
        else:
            for decision in own:
                others = decision.choices[:-1]
                if decision.on_map and len(others) > _MAX_ANSWERS:
                    others = tuple(replace(each, menu=_("Other choices")) for each in others)
                self._add_choices(others)
                self._add_main_choice(decision.choices[-1], focus=decision.question)
        if for_everyone:
            self._add_main_choice(for_everyone, focus=False)

    def _add_choices(self, choices: Iterable[Choice]) -> None:
        for button in self.canvas.choices.buttons(choices):
            self._row.addWidget(button)

    def _prompt(self, own: Sequence[Decision]) -> str:
        view = self.view_state.view
        if not own:
            decisions = self.client.decisions()
            if view.seating == "no-gm" and {each.who for each in decisions} == {GM}:
                return _("It is the game's move. Press “Play on”, above.")
            notices = (each.notice for each in decisions if each.notice)
            return next(notices, self._waiting_text(decisions))
        side = view.side(own[0].who)
        if side and len(side.hints) >= view.turn and not own[0].question:
            return side.hints[view.turn - 1]
        if side and own[0].on_map and view.viewer == GM:  # It may not be the side that is playing.
            return f"{side.title}: {own[0].prompt}"
        if view.viewer == GM and self.choice_for_everyone():
            return join_sentences(self._waiting_text(own), own[0].prompt)
        return own[0].prompt

    def _waiting_text(self, decisions: Sequence[Decision]) -> str:
        view = self.view_state.view
        waiting = (who for each in decisions for who in each.players or [each.who])
        names = (_("the GM") if who == GM else view.side_title(who) for who in waiting)
        return _("Waiting for {sides}.").format(sides=", ".join(names))

    def _chip_parts(self, units: list[str]) -> Iterator[Part]:
        view, model = self.view_state.view, self.view_state.render_model
        if units:
            yield "heading", partial(basics.label, _("No order yet:"), quiet=True)
        for name in units[:_MAX_CHIPS]:
            shown = name, unit_name(view, name), model.style_of(name)
            yield shown, partial(self._chip, *shown)
        if (more := len(units) - _MAX_CHIPS) > 0:
            yield more, partial(basics.label, f"+{more}")

    def _chip(self, unit: str, name: str, style: CounterStyle) -> QWidget:
        text = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, _MAX_CHIP_WIDTH)
        chip = basics.button(text, partial(self.unit_requested.emit, unit))
        # Its health would be too small to read, and would cover part of its face.
        plain = replace(style, health=1.0, points="")
        chip.setIcon(icons.symbol(plain, self.view_state.image_cache, radius=0.44))
        chip.setIconSize(_CHIP_ICON)
        chip.setToolTip(_("Select it (N selects the next)"))
        return theme.with_role(chip, "chip")

    def _add_main_choice(self, choice: Choice, *, focus: bool) -> None:
        """Add a decision's last choice. If it asks for one number, that is typed right here."""
        if [field.shape for field in choice.asks] != ["int"]:
            [button] = self.canvas.choices.buttons([choice])
            self._row.addWidget(button)
            button.setDefault(True)
            if focus and self.isVisible():
                button.show()
                button.setFocus()
            return
        [field] = choice.asks
        box = basics.spin_box(int(field.low), int(field.high), field.default)
        box.setAccessibleName(_(field.label))

        def give_order() -> None:
            box.interpretText()
            self.view_state.give_order(choice.with_answers({field.key: box.value()}))

        box.lineEdit().returnPressed.connect(give_order)
        for widget in (basics.label(_(field.label)), box, basics.button(_("Enter"), give_order)):
            self._row.addWidget(widget)
        box.show()
        box.setFocus(Qt.FocusReason.TabFocusReason)
