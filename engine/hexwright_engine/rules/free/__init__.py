"""No rules: any counter moves anywhere, and dice are rolled into the history."""

from hexwright_engine.rules.free.rules import FreeRules

RULES = FreeRules()
