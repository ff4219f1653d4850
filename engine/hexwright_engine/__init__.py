"""Hexwright's engine: boards, rules, history and files, with no Qt.

The public API is what `__all__` names. Every submodule is private and may change.
"""

__all__: list[str] = []
