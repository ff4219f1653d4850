"""How lists draw unit types and weapons: the name and role, over a line of numbers."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QIcon, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from hexwright.ui.widgets import theme
from hexwright_engine.model.listings import Listing

LISTING = Qt.ItemDataRole.UserRole + 1
"""The data role of a row's Listing. A row with none is the heading of a group."""
_ICON_SIZE = 26
_Index = QModelIndex | QPersistentModelIndex


def _small(font: QFont, *, bold: bool = False) -> QFont:
    small = QFont(font)
    small.setPointSizeF(font.pointSizeF() * 0.88)
    small.setBold(bold)
    return small


def _draw_text(painter: QPainter, box: QRect, text: str, font: QFont, colour: str) -> int:
    """Draw one line, cut short to fit, and return its width."""
    metrics = QFontMetrics(font)
    shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, box.width())
    painter.setFont(font)
    painter.setPen(colour)
    painter.drawText(box, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, shown)
    return metrics.horizontalAdvance(shown)


class ListingDelegate(QStyledItemDelegate):
    """Draws a list's rows as listings, under the headings of their groups."""

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        lines = 2 if index.data(LISTING) else 1
        return QSize(0, lines * option.fontMetrics.height() + theme.GAP)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        colours, listing = theme.colours(), index.data(LISTING)
        box = option.rect.adjusted(theme.GAP, theme.GAP // 2, -theme.GAP, -theme.GAP // 2)
        painter.save()
        if isinstance(listing, Listing):
            if option.state & QStyle.StateFlag.State_Selected:
                painter.fillRect(option.rect, colours.tint)
            elif option.state & QStyle.StateFlag.State_MouseOver:
                painter.fillRect(option.rect, colours.hover)
            icon = index.data(Qt.ItemDataRole.DecorationRole)
            if isinstance(icon, QIcon) and not icon.isNull():
                icon.paint(painter, QRect(box.left(), box.top(), _ICON_SIZE, box.height()))
                box.setLeft(box.left() + _ICON_SIZE + theme.GAP)
            self._paint_listing(painter, box, listing, option.font)
        else:
            painter.fillRect(option.rect, colours.sunken)
            _draw_text(painter, box, index.data(), _small(option.font, bold=True), colours.quiet)
        painter.restore()

    def _paint_listing(self, painter: QPainter, box: QRect, listing: Listing, font: QFont) -> None:
        colours, bold, half = theme.colours(), QFont(font), box.height() // 2
        bold.setBold(True)
        first, second = box.adjusted(0, 0, 0, -half), box.adjusted(0, half, 0, 0)
        used = _draw_text(painter, first, listing.name, bold, colours.text)
        first.setLeft(first.left() + used + theme.GAP)
        _draw_text(painter, first, listing.role, _small(font), colours.text)
        _draw_text(painter, second, listing.numbers, _small(font), colours.quiet)
