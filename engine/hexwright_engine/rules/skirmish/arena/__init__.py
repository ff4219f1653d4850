"""Sets up another game's battle as a skirmish (S30).

`board_generator` makes the board, `squads` the forces, and `battle_setup` puts them together with
the objectives.
"""

from hexwright_engine.rules.skirmish.arena.battle_setup import SkirmishArena

__all__ = ["SkirmishArena"]
