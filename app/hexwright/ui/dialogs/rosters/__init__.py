"""The dialog for army lists, under rules that have them."""

from hexwright.ui.dialogs.rosters.dialog import RosterDialog, rosters_of, show_rosters

__all__ = ["RosterDialog", "rosters_of", "show_rosters"]
