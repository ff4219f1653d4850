"""Hexwright's engine: open a game, take orders, and report, with no window and no Qt.

The public API is what `__all__` names; docs/reference/library.md describes it. Every submodule is
private and may change.
"""

TYPE_CHECKING = False  # Importing `typing` for it would take longer than all the rest.
if TYPE_CHECKING:
    from hexwright_engine.api import (
        FileChangedError,
        FileError,
        Game,
        HexwrightError,
        IllegalOrder,
        MalformedOrder,
        Reading,
        SaveWarning,
        Seat,
        Wait,
        open_game,
    )
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from hexwright_engine import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return list(__all__)


__all__ = [
    "FileChangedError",
    "FileError",
    "Game",
    "HexwrightError",
    "IllegalOrder",
    "MalformedOrder",
    "Reading",
    "SaveWarning",
    "Seat",
    "Wait",
    "open_game",
]
