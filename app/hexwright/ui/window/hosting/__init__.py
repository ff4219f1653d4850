"""Hosting the window's game for the players' browsers."""

from hexwright.document.view_state import ViewState
from hexwright_engine.session.seats import GM_SEAT


def may_invite(view_state: ViewState) -> bool:
    """Return whether whoever is at the computer may see the links.

    With no GM anyone may, as they could take any player's seat at the curtain too.
    """
    if view_state.is_curtain_down:
        return False
    return view_state.seat == GM_SEAT or view_state.view.seating == "no-gm"
