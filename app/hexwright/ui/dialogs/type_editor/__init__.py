"""The editor of unit types and the rules' tables, which the window calls the Workshop."""
