"""The dialogs that export pictures, prints and a turn's reports."""
