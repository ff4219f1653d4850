"""Another game's battle, fought as a skirmish (S30).

`field` makes the board, `muster` the forces, and `staging` puts them together with the objectives.
"""

from hexwright_engine.rules.skirmish.arena.battle_setup import SkirmishArena

__all__ = ["SkirmishArena"]
