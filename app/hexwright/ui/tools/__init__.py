"""The tools, which turn gestures on the map into orders and edits."""
