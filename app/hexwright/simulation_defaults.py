"""The default size and seed of a simulation, and its limit, for the command and the dialog."""

DEFAULT_GAMES = 200
MAX_GAMES = 100_000
DEFAULT_SEED = 1
