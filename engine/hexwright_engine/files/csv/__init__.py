"""CSV files: units and their types, and army lists."""
