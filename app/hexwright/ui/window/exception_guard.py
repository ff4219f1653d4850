"""Keeps exceptions from leaving the methods that Qt calls.

PySide lets Qt run on with the exception pending and the result missing. Other handlers are then
skipped or fail, and some cases end the process: an exception in `boundingRect` always does.
"""

import contextlib
import functools
import inspect
import sys
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QGraphicsItem

# Qt's other virtual methods are in camel case, which ours never are.
_ONE_WORD_OVERRIDES = {
    "event",
    "paint",
    "data",
    "flags",
    "count",
    "accept",
    "reject",
    "done",
    "validate",
}


def install() -> None:
    """Guard the methods of all of Hexwright's Qt classes, those that are imported later too."""
    for root in (QObject, QGraphicsItem):
        root.__init_subclass__ = classmethod(_guard_class)  # type: ignore[method-assign, assignment]
        _guard_class(root)


def _guard_class(kind: type) -> None:
    """Guard the overrides of Qt's methods in a class and its subclasses."""
    if kind.__module__.startswith("hexwright."):
        qt_bases = [base for base in kind.__mro__ if base.__module__.startswith("PySide6.")]
        for name, method in list(vars(kind).items()):
            if (
                (name in _ONE_WORD_OVERRIDES or name != name.lower())
                and inspect.isfunction(method)
                and not hasattr(method, "is_guarded")
                and any(hasattr(base, name) for base in qt_bases)
            ):
                setattr(kind, name, _guarded(method))
    children: list[type] = type.__subclasses__(kind)
    for child in children:
        _guard_class(child)


def _guarded(method: Callable[..., Any]) -> Callable[..., Any]:
    """Return the method wrapped, so that an exception goes to `sys.excepthook`."""

    @functools.wraps(method)
    def guarded(*args: Any, **kwargs: Any) -> Any:
        try:
            return method(*args, **kwargs)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
        if method.__name__ == "closeEvent" and isinstance(args[-1], QEvent):
            args[-1].ignore()  # Or the window would go, with the work unsaved and nothing said.
        return _empty_value(method.__annotations__.get("return"))

    guarded.__dict__["is_guarded"] = True
    return guarded


def _empty_value(kind: object) -> object:
    """Return an empty value of the type that Qt expects."""
    if isinstance(kind, type) and kind is not object and not issubclass(kind, QObject):
        for arguments in ((), (0,)):  # Flags need the 0.
            with contextlib.suppress(TypeError, ValueError):
                return kind(*arguments)
    return None
