"""The one renderer, for the screen and for every export."""
