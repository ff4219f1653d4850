"""Where unit types and the rules' lists are edited, and taken from or kept in libraries."""
