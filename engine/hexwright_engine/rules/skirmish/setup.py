"""Setting a skirmish up: its objectives (S28) and its last round (S27)."""

from msgspec.structs import replace

from hexwright_engine.model.fields import Field, Values
from hexwright_engine.model.state import State, Unit
from hexwright_engine.rules.skirmish.objective_display import objective_text
from hexwright_engine.rules.skirmish.objectives import OBJECTIVES, objectives_of
from hexwright_engine.rules.skirmish.options import OPTIONS
from hexwright_engine.rules.skirmish.squad_overview import points_text
from hexwright_engine.rules.skirmish.turn_state import TurnState
from hexwright_engine.rules.skirmish.unit_kinds import CHARACTER
from hexwright_engine.ruleset.setup import EntryList, Setup
from hexwright_engine.text import N_, _

_FIELDS = {field.key: field for field in OBJECTIVES.fields}


def _place_fields(count_label: str) -> tuple[Field, ...]:
    count = replace(_FIELDS["count"], label=count_label, empty=N_("At least one"))
    return replace(_FIELDS["at"], label=N_("Square")), _FIELDS["radius"], count


_FIELDS_BY_TYPE = {
    "scout": _place_fields(N_("Rounds there")),
    "demolish": _place_fields(N_("Charges")),
    "hold": _place_fields(N_("Characters there")),
    "destroy": (
        replace(_FIELDS["units"], label=N_("Targets"), empty=N_("Any enemies")),
        replace(_FIELDS["count"], label=N_("How many"), empty=N_("All")),
    ),
}
_OWN_WORDS = replace(
    _FIELDS["text"], label=N_("Own words"), empty=N_("Instead of the sentence above")
)


class ObjectiveList(EntryList):
    """A skirmish's objectives."""

    table, types = OBJECTIVES, _FIELDS["type"].choices

    def fields(self, values: Values) -> tuple[Field, ...]:
        return (_FIELDS["side"], _FIELDS["type"], *_FIELDS_BY_TYPE[values["type"]], _OWN_WORDS)

    def sentence(self, state: State, name: str) -> str:
        objective = next(each for each in objectives_of(state) if each.name == name)
        return objective_text(state, TurnState.of(state), objective)

    def can_name(self, state: State, values: Values, unit: Unit) -> bool:
        return unit.kind == CHARACTER.id and unit.side != values["side"]

    def first_pick(self, values: Values) -> str:
        return "units" if values["type"] == "destroy" else "at"


class SkirmishSetup(Setup):
    """A skirmish, in which each player has a squad."""

    summary = N_("Squads of characters fight on a floor plan, with cover and lines of sight.")
    size = 24, 16
    goals = ObjectiveList()

    def force_size(self, state: State, side: str) -> str:
        return points_text(state, side)

    def victory(self, state: State) -> str:
        return _("With no goal, a side wins by defeating all its enemies.")

    def victory_fields(self, state: State) -> tuple[Field, ...]:
        return tuple(field for field in OPTIONS if field.key == "turn_limit")
