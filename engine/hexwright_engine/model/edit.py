"""A change by the GM's hand, and the names that the history gives such changes."""

from typing import Any, NamedTuple

from hexwright_engine.model.events import Event, make_event
from hexwright_engine.model.shared_events import Edited
from hexwright_engine.model.state import State
from hexwright_engine.text import N_


class Edit(NamedTuple):
    """A state as the GM has changed it, and the event that names the change in the history."""

    state: State
    event: Event


EDIT_NAMES = {
    "place": N_("Place {names}"),
    "move": N_("Move {names}"),
    "turn": N_("Turn {names}"),
    "change": N_("Change {names}"),
    "delete": N_("Delete {names}"),
    "paste": N_("Paste {names}"),
    "try": N_("Try a move with {names}"),
    "terrain": N_("Paint terrain"),
    "guess": N_("Take terrain from the picture"),
    "import": N_("Read “{name}”"),
    "owners": N_("Paint holdings"),
    "erase": N_("Erase"),
    "road": N_("Draw a road"),
    "hexside": N_("Draw hexsides"),
    "hexside-types": N_("Change the types of hexside"),
    "wall": N_("Draw a wall"),
    "door": N_("Draw a door"),
    "text": N_("Add text"),
    "arrow": N_("Draw an arrow"),
    "grid": N_("Change the grid"),
    "rotate-map": N_("Turn the map"),
    "off-map": N_("Mark cells as off the map"),
    "on-map": N_("Put cells back on the map"),
    "image": N_("Change the image"),
    "heights": N_("Add heights"),
    "no-heights": N_("Remove the heights"),
    "features": N_("Add roads, terrain and names"),
    "terrain-types": N_("Change the terrain list"),
    "rule-tables": N_("Change the game's tables"),
    "people": N_("Change sides and players"),
    "strengths": N_("Change strengths and sides"),
    "goals": N_("Change the goals"),
    "seating": N_("Change who sits at the computer"),
    "seed": N_("Draw a new seed"),
    "table": N_("Change “{name}”"),
    "settings": N_("Change the title or the house rules"),
    "posts": N_("Paste posts: {name}"),
    "post-checked": N_("Check the post of {name}"),
    "post-accepted": N_("Accept the post of {name}"),
    "story": N_("A line of story from {name}"),
    "closing": N_("Close the turn"),
}


def make_edit(state: State, what: str, **values: Any) -> Edit:
    """Return an edit that only the GM learns of. `what` is a key of `EDIT_NAMES`."""
    return Edit(state, make_event(Edited.code, what=what, **values))
