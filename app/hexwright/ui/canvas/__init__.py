"""The map on screen: its view, its scene, the tile cache and what floats over them."""
