"""The order of Tab. Qt's own is that of creation, and panels remake their buttons all the time."""

from collections.abc import Iterator
from functools import cmp_to_key

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget


def _before(one: QWidget, other: QWidget) -> int:
    a, b = one.geometry(), other.geometry()
    side_by_side = a.top() <= b.bottom() and b.top() <= a.bottom()
    return a.left() - b.left() if side_by_side else a.top() - b.top()


def _stops(holder: QWidget) -> Iterator[QWidget]:
    """No labels: there are dozens with a link to a rule, and F1 leads there too."""
    parts = (each for each in holder.children() if isinstance(each, QWidget))
    shown = [
        part for part in parts if part.isVisible() and part.isEnabled() and not part.isWindow()
    ]
    for part in sorted(shown, key=cmp_to_key(_before)):
        tabbed = part.focusPolicy().value & Qt.FocusPolicy.TabFocus.value
        if tabbed and not part.focusProxy() and not isinstance(part, QLabel):
            yield part
        yield from _stops(part)


def tab(window: QWidget, *, forwards: bool) -> bool:
    """Move the focus on, in reading order. False if it has nowhere to go."""
    stops, focused = list(_stops(window))[:: 1 if forwards else -1], window.focusWidget()
    if not stops:
        return False
    following = stops[(stops.index(focused) + 1) % len(stops) if focused in stops else 0]
    window.setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)  # Or no focus ring is drawn.
    reasons = Qt.FocusReason
    following.setFocus(reasons.TabFocusReason if forwards else reasons.BacktabFocusReason)
    return True
