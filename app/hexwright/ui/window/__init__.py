"""The main window, its dialogs and the open document."""
