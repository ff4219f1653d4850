"""Draws the floors and furniture of the shipped skirmishes."""
