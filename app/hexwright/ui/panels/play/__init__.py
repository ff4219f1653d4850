"""Panels for playing. They show only what the seat's client answers."""
