"""The attacks under a unit's card: a button for each possible one, and why not the others."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import (
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QStyle,
    QStyleOptionButton,
    QStylePainter,
    QVBoxLayout,
    QWidget,
)

from hexwright.ui.tools.play.attack_picker import attack_order
from hexwright.ui.widgets import basics
from hexwright.ui.widgets.hover_watcher import HoverWatcher
from hexwright.ui.widgets.message_label import text_with_rule
from hexwright_engine.model.messages import Message
from hexwright_engine.model.preview import Attack
from hexwright_engine.model.state import State
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.text import _, format_percent


class AttackButton(QPushButton):
    """A button with a target and a weapon at its left, and the chance at its right."""

    def __init__(self, attack: Attack, target: str) -> None:
        text = _("{target} with {weapon}") if attack.label else "{target}"
        self._text = text.format(target=target, weapon=attack.label)
        super().__init__(basics.escape_mnemonic(self._text), autoDefault=False)
        self.attack = attack
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setToolTip(basics.plain_tooltip(f"{self._text}\n{text_with_rule(attack.message)}"))
        self.setAccessibleDescription(attack.message.text)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, option = QStylePainter(self), QStyleOptionButton()
        self.initStyleOption(option)
        option.text = ""
        painter.drawControl(QStyle.ControlElement.CE_PushButton, option)
        area, align = self.rect().adjusted(8, 0, -8, 0), Qt.AlignmentFlag
        chance = format_percent(self.attack.chance)
        text = f"✓ {self._text}" if self.attack.ordered else self._text
        room = area.width() - self.fontMetrics().horizontalAdvance(chance) - 12
        text = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, room)
        painter.drawText(area, align.AlignLeft | align.AlignVCenter, text)
        font = self.font()
        font.setBold(True)
        painter.setFont(font)
        painter.drawText(area, align.AlignRight | align.AlignVCenter, chance)
        painter.end()


class AttackList(QWidget):
    """The possible attacks, best first."""

    chosen = Signal(object)
    """Emitted with the order of the attack that was clicked."""
    weapon_pointed = Signal(str)
    """Emitted with the name of the weapon under the pointer, and then with none."""

    def __init__(self, view: State, attacks: Iterable[Attack]) -> None:
        super().__init__()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        for attack in sorted(attacks, key=lambda each: -each.chance):
            button, count = AttackButton(attack, unit_name(view, attack.target)), None
            if attack.max_count > 1:
                count = basics.spin_box(1, attack.max_count)
                count.setPrefix("× ")
                count.setAccessibleName(_("How many"))
                count.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
            button.clicked.connect(partial(self._choose, attack, count))
            HoverWatcher(button, partial(self._point_at, attack.label))
            column.addWidget(basics.row(button, count) if count else button)

    def _choose(self, attack: Attack, count: QSpinBox | None, _checked: bool = False) -> None:
        if count:
            count.interpretText()
        self.chosen.emit(attack_order(attack, count.value() if count else 1))

    def _point_at(self, name: str, is_pointed: bool) -> None:
        self.weapon_pointed.emit(name if is_pointed else "")


def reasons_by_weapons(attacks: Iterable[Attack]) -> Iterator[Message]:
    """Yield why these attacks on one target are forbidden. Weapons share a line with one reason."""
    weapons: dict[Message, list[str]] = defaultdict(list)
    for attack in attacks:
        weapons[attack.message].append(attack.label)
    for message, labels in weapons.items():
        names = ", ".join(labels) if all(labels) else ""
        yield replace(
            message, text=f"{names}: {message.text}" if names else message.text, tone="plain"
        )
