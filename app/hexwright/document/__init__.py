"""The open game: its file, the GM's edits, and what is shown of it."""
