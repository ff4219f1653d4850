"""The main window: its menus, bars and commands, and the start of the application."""
