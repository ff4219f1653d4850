"""CSV files: units and unit types, and army lists."""
