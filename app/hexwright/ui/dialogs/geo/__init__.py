"""Real places in the window: bands and cell sizes for a new map, elevation and GeoJSON."""
