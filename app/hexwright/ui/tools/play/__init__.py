"""Map tools for playing. They work only through the seat's client."""
