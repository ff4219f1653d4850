"""Finds the place for a card that floats over the map."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QWidget

from hexwright_engine.lazy_numpy import np

_MARGIN = 10
"""How near to the card a point counts as covered, in pixels."""
_RULERS = 24
"""The room that is left for the rulers, in pixels."""
_STEPS = (0, 40, 80, 130, 190, 260)
"""The distances from the pointer's cell at which the card may stand, in pixels."""
_UNIT_WEIGHT, _COST_PER_PIXEL, _COST_OF_MOVING = 8, 0.03, 2
"""What the card avoids, against covering one point that its caller names."""


def best_position(
    card: QWidget, beside: QRect, units: Sequence[QPoint], clear_of: Sequence[QPoint] = ()
) -> QPoint:
    """Return the place at which the card hides the least, without straying far."""
    parent = card.parentWidget()
    bounds, width, height = parent.rect() if parent else QRect(), card.width(), card.height()
    centred = beside.center() - QPoint(width // 2, height // 2)
    places = [
        (
            min(max(_RULERS, x), bounds.width() - width),
            min(max(_RULERS, y), bounds.height() - height),
        )
        for step in _STEPS
        for x in (beside.right() + step, beside.left() - width - step, centred.x())
        for y in (beside.bottom() + step, beside.top() - height - step, centred.y())
    ]
    if card.isVisible() and bounds.contains(card.geometry()):
        places.append((card.x(), card.y()))
    points = np.array([(p.x(), p.y()) for p in (*units, *clear_of)]).reshape(-1, 2)
    weights = np.array([_UNIT_WEIGHT] * len(units) + [1] * len(clear_of))
    first = np.array(places)
    last = np.add(first, (width, height))
    covers = (first[:, None] - _MARGIN <= points) & (points <= last[:, None] + _MARGIN)
    gaps = np.maximum(
        first - (beside.right(), beside.bottom()), (beside.left(), beside.top()) - last
    )
    costs = (
        covers.all(axis=2) @ weights
        + _COST_PER_PIXEL * np.hypot(*gaps.clip(0).T)
        + _COST_OF_MOVING * (first != (card.x(), card.y())).any(axis=1)
    )
    is_over_pointer = (gaps < -2).all(axis=1)
    return QPoint(*places[np.lexsort((costs, is_over_pointer))[0]])
