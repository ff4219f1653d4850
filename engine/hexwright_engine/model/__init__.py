"""A game as plain data: state, units, orders, events, dice and what to draw."""
