"""Testing a scenario with bots. The command uses this file and `words`, so they load no Qt."""

GAMES = 200
MOST_GAMES = 100_000
SEED = 1
