"""State, orders, dice, history, and the interface that a rule set fills."""
