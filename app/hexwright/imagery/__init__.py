"""Image analysis and generation: the grid finder, terrain classifier and land generator."""
