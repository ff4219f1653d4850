"""Bots play one position many times: `games` plays one, `batch` many, and `summary` counts."""
