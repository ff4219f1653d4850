"""Units and libraries as CSV: one row for each unit, type or entry of a table."""
