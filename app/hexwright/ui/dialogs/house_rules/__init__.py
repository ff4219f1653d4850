"""The dialog for a game's title, rules and house rules."""
