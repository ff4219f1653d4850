"""Setting a campaign up: where each player starts, and how it is won (C26)."""

from msgspec.structs import replace

from hexwright_engine.model.fields import Field
from hexwright_engine.model.state import State
from hexwright_engine.rules.campaign.options import OPTIONS, options_of
from hexwright_engine.ruleset.setup import Setup
from hexwright_engine.text import N_


class CampaignSetup(Setup):
    """A campaign, in which each player starts with an army at a headquarters."""

    summary = N_("Players move armies and take hexes. Battles are rolled, or fought at the table.")
    size = 16, 9
    start_kind = "army"

    def victory_fields(self, state: State) -> tuple[Field, ...]:
        fields = {field.key: field for field in OPTIONS}
        last_turn = replace(fields["turn_limit"], label=N_("Last turn"), empty=N_("No limit"))
        if options_of(state).victory == "specials":
            return fields["victory"], fields["victory_specials"], last_turn
        return fields["victory"], last_turn
