"""The interface of a game's rules, and what is built on it: notation, views and edits."""
