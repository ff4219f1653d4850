"""Panels that the GM uses in play, and that need the whole game."""
