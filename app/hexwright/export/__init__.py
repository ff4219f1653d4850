"""What is made from a game for others to read: pictures, reports, prints and animations."""
