"""The dialog in which a game's rules are edited as tables."""
