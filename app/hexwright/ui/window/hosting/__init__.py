"""Hosting the window's game for the players' browsers."""
