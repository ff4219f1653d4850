"""The one renderer, for the screen and for every export, and its image cache."""
