"""Grids, labels, terrain, sight and routes: what every game stands on."""
