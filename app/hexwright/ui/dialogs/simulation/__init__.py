"""The dialog that tests a scenario with bots, and its charts."""

DEFAULT_GAMES = 200
MAX_GAMES = 100_000
DEFAULT_SEED = 1
