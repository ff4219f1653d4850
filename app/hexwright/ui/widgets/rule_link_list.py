"""A list of sentences in which the numbers of rules can be clicked."""

import re

from PySide6.QtCore import (
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QPointF,
    QSignalBlocker,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QFont,
    QMouseEvent,
    QPainter,
    QTextCharFormat,
    QTextLayout,
    QTextLine,
    QTextOption,
)
from PySide6.QtWidgets import (
    QListWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from hexwright_engine.model.messages import rule_name_pattern

_LINK_SCALE = 0.8
_MARGIN = QPoint(4, 1)

Index = QModelIndex | QPersistentModelIndex


def _qt_length(text: str) -> int:
    """Return a text's length as Qt counts it: an emoji is two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _rules_in(text: str) -> list[tuple[range, str]]:
    """Return where each rule is named in a text, with its number."""
    return [
        (range(*(_qt_length(text[:end]) for end in match.span())), match[1])
        for match in re.finditer(rule_name_pattern(), text)
    ]


class RuleLinkList(QListWidget):
    """A list of wrapped lines of plain text, in which rule numbers are links."""

    rule_clicked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._shape: tuple[int, QFont] | None = None
        """The width and the font for which the lines were measured."""
        self.setWordWrap(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setItemDelegate(_LineDelegate(self))
        self.setMouseTracking(True)

    def doItemsLayout(self) -> None:
        """Give each line its size first. Asking the delegate for them all is much slower."""
        width, font = self.viewport().width(), self.font()
        is_reshaped, self._shape = self._shape != (width, font), (width, font)
        with QSignalBlocker(self.model()):
            for item in map(self.item, range(self.count())):
                if is_reshaped or not item.sizeHint().isValid():
                    height = self.text_layout(self.indexFromItem(item)).boundingRect().height()
                    item.setSizeHint(QSize(width, round(height) + 2 * _MARGIN.y()))
        super().doItemsLayout()

    def text_layout(self, index: Index, link: QTextCharFormat | None = None) -> QTextLayout:
        """Return a line wrapped to the list's width, with its rules in the format `link`."""
        text, font = index.data(), index.data(Qt.ItemDataRole.FontRole) or QFont()
        layout, wrapping = QTextLayout(text, font.resolve(self.font())), QTextOption()
        wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(wrapping)
        small = QTextCharFormat(link) if link is not None else QTextCharFormat()
        small.setFontPointSize(layout.font().pointSizeF() * _LINK_SCALE)
        layout.setFormats([_span(at.start, len(at), small) for at, _rule in _rules_in(text)])
        layout.beginLayout()
        top = 0.0
        while (line := layout.createLine()).isValid():
            line.setLineWidth(self.viewport().width() - 2 * _MARGIN.x())
            line.setPosition(QPointF(0, top))
            top += line.height()
        layout.endLayout()
        return layout

    def rule_at(self, point: QPoint) -> str | None:
        """Return the number of the rule at a point of the viewport, if there is one."""
        index = self.indexAt(point)
        if not index.isValid():
            return None
        layout = self.text_layout(index)
        inside = QPointF(point - self.visualRect(index).topLeft() - _MARGIN)
        for line in map(layout.lineAt, range(layout.lineCount())):
            if line.naturalTextRect().contains(inside):
                at = line.xToCursor(inside.x(), QTextLine.CursorPosition.CursorOnCharacter)
                rules = _rules_in(index.data())
                return next((rule for place, rule in rules if at in place), None)
        return None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if self.rule_at(event.position().toPoint()):
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        else:
            self.viewport().unsetCursor()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        rule = self.rule_at(event.position().toPoint())
        if rule and event.button() == Qt.MouseButton.LeftButton:
            self.rule_clicked.emit(rule)
        else:
            super().mousePressEvent(event)


def _span(start: int, length: int, style: QTextCharFormat) -> QTextLayout.FormatRange:
    span = QTextLayout.FormatRange()
    span.start, span.length, span.format = start, length, style
    return span


class _LineDelegate(QStyledItemDelegate):
    """Paints the lines of a `RuleLinkList`."""

    def __init__(self, lines: RuleLinkList) -> None:
        super().__init__(lines)
        self._lines = lines

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        palette, link = option.palette, QTextCharFormat()
        ink = index.data(Qt.ItemDataRole.ForegroundRole) or palette.text()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, palette.highlight())
            ink = palette.highlightedText()
        else:
            link.setForeground(palette.link())
        painter.setPen(ink.color())
        self._lines.text_layout(index, link).draw(painter, option.rect.topLeft() + _MARGIN)
