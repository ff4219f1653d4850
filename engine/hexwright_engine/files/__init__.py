"""Reading and writing scenarios, games, orders and images."""
