"""The strip above the map in play: whose turn it is, what is owed, and the button to hand in."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget

from hexwright.canvas.card import with_rule
from hexwright.panels.panel import Panel
from hexwright.widgets import basics, icons
from hexwright_engine.game.preview import Choice
from hexwright_engine.game.state import GM
from hexwright_engine.text import N_, _

_MOST_OWED = 6


class TurnStrip(Panel):
    id, title = "strip", N_("Turn")

    unit_wanted = Signal(str)

    def build(self) -> None:
        self.box.setContentsMargins(8, 3, 8, 3)
        self.phase = basics.label(bold=True)
        self.prompt = basics.label()
        self.prompt.setMinimumWidth(1)
        self._buttons = QWidget()
        self._row = QHBoxLayout(self._buttons)
        self._row.setContentsMargins(0, 0, 0, 0)
        self.box.addWidget(basics.row(self.phase, self.prompt, None, self._buttons))
        self.document.selection_changed.connect(self.follow)

    def owed(self) -> list[str]:
        view = self.document.view
        decisions = self.document.session.rules.decisions(view)
        return [unit for each in decisions if view.viewer in (GM, each.who) for unit in each.owed]

    def refresh(self) -> None:
        view, rules = self.document.view, self.document.session.rules
        turn = _("Turn {turn}").format(turn=view.turn)
        self.phase.setText(" · ".join(filter(None, [turn, rules.phase(view)])))
        decisions = rules.decisions(view)
        own = [each for each in decisions if view.viewer in (GM, each.who)]
        owed = self.owed()
        basics.empty(self._row)
        if not own:
            names = (
                _("the GM") if each.who == GM else view.side_title(each.who) for each in decisions
            )
            self.prompt.setText(_("Waiting for {sides}.").format(sides=", ".join(names)))
        else:
            self.prompt.setText(own[0].prompt)
        if owed:
            self._row.addWidget(basics.label(_("No order yet:"), quiet=True))
        for name in owed[:_MOST_OWED]:
            chip = basics.button(name, partial(self.unit_wanted.emit, name))
            chip.setIcon(
                icons.symbol(self.document.sheet.placed[name].counter.look, self.document.gallery)
            )
            chip.setFlat(True)
            chip.setToolTip(_("Select it (N selects the next)"))
            self._row.addWidget(chip)
        if len(owed) > _MOST_OWED:
            self._row.addWidget(basics.label(f"+{len(owed) - _MOST_OWED}"))
        for name in self.document.selection.units if len(self.document.selection) == 1 else ():
            for choice in rules.choices(view, view.units[name]):
                self._row.addWidget(self._button(choice))
        for choice in (choice for each in own for choice in each.choices):
            self._row.addWidget(button := self._button(choice))
            button.setDefault(True)

    def _button(self, choice: Choice) -> QPushButton:
        button = basics.button(choice.label, lambda: self.document.order(choice.order))
        button.setToolTip(basics.as_text(with_rule(choice.remark)) if choice.remark else "")
        return button
