"""The window and all its parts."""
