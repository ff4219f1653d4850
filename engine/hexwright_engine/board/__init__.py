"""The board that every game is played on: grids, labels, terrain, sight and path search."""
