"""Each side's faction and its four army lists (C7)."""

from collections.abc import Sequence

from hexwright_engine.model.state import State
from hexwright_engine.rules.campaign.options import options_of
from hexwright_engine.ruleset.rosters import Pick, RosterRules, Term, Total
from hexwright_engine.text import N_, _

_LISTS = {
    "patrol": Term(N_("Patrol"), ("1", "size 1", "1 patrol")),
    "attack_force": Term(N_("Attack Force"), ("2", "size 2", "2 attack force")),
    "army": Term(N_("Army"), ("3", "size 3", "3 army")),
    "main_force": Term(N_("Main Force"), ("4", "size 4", "4 main force")),
}
_SLOTS = {
    "hq": Term(N_("HQ"), ("headquarters",)),
    "troops": Term(N_("Troops"), ("troop",)),
    "elite": Term(N_("Elite"), ("elites",)),
    "fast": Term(N_("Fast attack"), ("fa",)),
    "heavy": Term(N_("Heavy support"), ("hs",)),
    "transport": Term(N_("Transport"), ("transports", "dedicated transport")),
    "other": Term(N_("Other")),
}
_EFH = ("elite", "fast", "heavy")


class ArmyLists(RosterRules):
    """The campaign's rosters: a list for each army size, with limits on points and choices."""

    lists, slots, default_slot, rule = _LISTS, _SLOTS, "troops", "C7"

    def totals(self, state: State, key: str, picks: Sequence[Pick]) -> list[Total]:
        limits = options_of(state).limits_for(list(self.lists).index(key) + 1)
        efh = [pick for pick in picks if pick.slot in _EFH]
        return [
            Total(_("points"), sum(pick.points for pick in picks), limits.points),
            Total(_("HQ choices"), sum(pick.slot == "hq" for pick in picks), limits.hq_choices),
            Total(_("EFH choices"), len(efh), limits.efh_choices),
            Total(_("EFH points"), sum(pick.points for pick in efh), limits.efh_points),
        ]

    def name_for_size(self, size: int) -> str:
        """Return the name of the list that a force of this size fights with."""
        return _(list(self.lists.values())[size - 1].label)

    def title_with_faction(self, view: State, side: str) -> str:
        """Return a side's title with its faction, as a battle sheet gives it."""
        title, faction = view.side_title(side), self.roster_of(view, side).faction
        return f"{title} ({faction})" if faction else title


ARMY_LISTS = ArmyLists()
