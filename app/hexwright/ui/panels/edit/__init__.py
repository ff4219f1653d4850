"""Panels for building a scenario."""
