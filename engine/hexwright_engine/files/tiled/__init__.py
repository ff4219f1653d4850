"""Imports maps from the Tiled editor. `source_files` parses them, and `reader` makes a board."""
