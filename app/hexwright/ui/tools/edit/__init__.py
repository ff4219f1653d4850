"""Map tools for building a scenario."""
