"""Several people at one computer: their seats, the curtain between them, and a second screen."""
