"""Testing a scenario with bots. The command uses this file and `words`, so they load no Qt."""

DEFAULT_GAMES = 200
MAX_GAMES = 100_000
DEFAULT_SEED = 1
