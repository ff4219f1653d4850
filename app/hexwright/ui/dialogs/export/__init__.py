"""Dialogs that export, print and publish."""
