"""The commands of the menu bar, with their words and shortcuts."""

from typing import NamedTuple

from hexwright_engine.text import _


class Command(NamedTuple):
    """An entry of a menu. `Menus.bind` says what it does."""

    id: str
    text: str
    keys: str = ""
    """Its shortcuts, with "; " between them."""
    icon: str = ""
    needs_map: bool = True
    """Whether it is disabled while no map is shown."""


class Submenu:
    """Commands that few people need, folded into one entry of a menu."""

    def __init__(self, title: str, *commands: Command) -> None:
        self.title, self.commands = title, commands


def menu_table() -> dict[str, list[Command | Submenu | None]]:
    """Return each menu's commands by its title, in the window's language. None is a separator."""
    return {
        _("&File"): [
            Command("new-file", _("&New map from an image…"), "Ctrl+N", needs_map=False),
            Command(
                "new-clipboard", _("New map from the clip&board…"), "Ctrl+Shift+V", needs_map=False
            ),
            Command("new-generated", _("New &generated map…"), "Ctrl+G", needs_map=False),
            Command("new-white", _("New &white map…"), "Ctrl+Shift+N", needs_map=False),
            None,
            Command("open", _("&Open…"), "Ctrl+O", "open", needs_map=False),
            Command("save", _("&Save"), "Ctrl+S", "save"),
            Command("save-as", _("Save &as…"), "Ctrl+Shift+S"),
            None,
            Command("publish", _("Publish the &turn…"), "Ctrl+Shift+E"),
            Command("export", _("&Export a picture…"), "Ctrl+E", "export"),
            Command("print", _("Export &for printing…"), "Ctrl+P"),
            Command("replay", _("Rep&lay the game…"), "Ctrl+Shift+R"),
            Command("export-explanation", _("Export the e&xplanation…"), "Ctrl+Shift+X"),
            Command("copy-picture", _("Copy a &picture for the players"), "Ctrl+Shift+C"),
            None,
            Command("close", _("&Close"), "Ctrl+W"),
            Command("quit", _("&Quit"), "Ctrl+Q", needs_map=False),
        ],
        _("&Edit"): [
            Command("undo", _("&Undo"), "Ctrl+Z", "undo"),
            Command("redo", _("&Redo"), "Ctrl+Shift+Z; Ctrl+Y", "redo"),
            None,
            Command("cut", _("Cu&t"), "Ctrl+X"),
            Command("copy", _("&Copy"), "Ctrl+C"),
            Command("paste", _("&Paste"), "Ctrl+V", needs_map=False),
            Command("paste-posts", _("Paste players' p&osts"), "Ctrl+Shift+P"),
            Command("duplicate", _("Dupl&icate"), "Ctrl+D"),
            Command("delete", _("&Delete"), "Del"),
            Command("select-all", _("Select &all"), "Ctrl+A"),
            None,
            Command("turn-left", _("Turn &left"), "Q"),
            Command("turn-right", _("Turn ri&ght"), "E"),
        ],
        _("&Map"): [
            Command("settings", _("Title and h&ouse rules…"), "Ctrl+,"),
            Command("workshop", _("&Library of types and stores…")),
            Command("strengths", _("Strengths and si&des…")),
            Command("rosters", _("&Army lists…")),
            Command("carry", ""),  # The rule set gives its words.
            None,
            Command("find-grid", _("&Find grid"), "Ctrl+K"),
            Submenu(
                _("&Image"),
                Command("replace-image", _("&Replace the image…")),
                Command("remove-image", _("Remove the &image")),
                Command("rotate-right", _("Turn the &map 90° clockwise")),
                Command("rotate-left", _("Turn the map 90° a&nticlockwise")),
            ),
            Submenu(
                _("&Terrain and heights"),
                Command("tile-terrain", _("Terrain from &tiles…")),
                Command("features", _("Add roads, terrain and names from Geo&JSON or KML…")),
                Command("heights", _("Add &heights from an elevation file…")),
                Command("no-heights", _("Remo&ve the heights")),
            ),
            Submenu(
                _("&CSV files"),
                Command("read-csv", _("Read units or a library from &CSV…")),
                Command("library-csv", _("Read CSV into m&y library…")),
                Command("write-csv", _("&Write units or a library to CSV…")),
            ),
            None,
            Command("simulate", _("Sim&ulate…"), "F7"),
        ],
        _("&Game"): [
            Command("switch-mode", _("Switch between Edit and &Play"), "F5"),
            Command("move-on", _("Pass to the next &seat"), "F6"),
            Command("campaign", _("&Back to the campaign"), "F8"),
            None,
            Command("invite", _("&Invite players…"), "Ctrl+I", "invite"),
        ],
        _("&View"): [
            Command("zoom-in", _("Zoom &in"), "Ctrl++; Ctrl+="),
            Command("zoom-out", _("Zoom &out"), "Ctrl+-"),
            Command("fit", _("Show the &whole map"), "Ctrl+0", "fit"),
            Command("panels", _("Show or hide the &panels"), "F9"),
            Command("layers", _("&Layers"), "Ctrl+L"),
            Submenu(
                _("&Keyboard"),
                Command("next-unit", _("&Next unit with no order"), "N"),
                Command("cursor", _("&Keyboard cursor on the map"), "C"),
                Command("cursor-menu", _("&Menu at the cursor"), "Shift+F10"),
                Command("to-panels", _("&Go to the next panel"), "F4"),
            ),
            None,
        ],
        _("&Help"): [
            Command("rules", _("&Rules"), "F1"),
            Command("about", _("&About Hexwright…"), needs_map=False),
        ],
    }
