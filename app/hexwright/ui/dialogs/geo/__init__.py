"""The dialogs for maps of real places: bands and cell size, elevation, and GeoJSON features."""
