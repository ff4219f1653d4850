"""Units and libraries as CSV, with one row for each unit, type or entry of a table.

A file holds one *section* of a map: its units, its unit types, or one of its rule set's tables.
"""
