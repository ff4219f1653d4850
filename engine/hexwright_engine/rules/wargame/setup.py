"""Setting a wargame up: its places (W18), its last turn (W5), and its formations' cards."""

from hexwright_engine.model.fields import Field, Values
from hexwright_engine.model.listings import Listing
from hexwright_engine.model.state import State, Unit
from hexwright_engine.model.unit_kinds import UnitKind
from hexwright_engine.rules.wargame.combat_table import COMBAT, CombatTable
from hexwright_engine.rules.wargame.options import OPTIONS, options_of
from hexwright_engine.rules.wargame.presets import PRESETS
from hexwright_engine.rules.wargame.rule_tables import RULE_TABLES
from hexwright_engine.rules.wargame.standings import place_text
from hexwright_engine.rules.wargame.tables import PLACES, sites
from hexwright_engine.rules.wargame.unit_kinds import FORMATION, formation_of, number_text
from hexwright_engine.ruleset.setup import EntryList, Setup
from hexwright_engine.ruleset.unit_editing import OWN_DESIGN, UnitEditing
from hexwright_engine.text import N_, _

_PLACE_TYPES = {"hold": N_("A place to hold"), "take": N_("Taking it wins at once")}


class PlaceList(EntryList):
    """The places that the sides fight for."""

    table, types = PLACES, _PLACE_TYPES

    def fields(self, values: Values) -> tuple[Field, ...]:
        return PLACES.fields

    def sentence(self, state: State, name: str) -> str:
        return place_text(state, next(each for each in sites(state, PLACES) if each.name == name))

    def can_name(self, state: State, values: Values, unit: Unit) -> bool:
        return False

    def first_pick(self, values: Values) -> str:
        return "cells"

    def completed(self, state: State, values: Values) -> Values:
        """Return a place's values, with a new one's type turned into what it stands for."""
        by_type: dict[str, Values] = {"hold": {"side": ""}, "take": {"wins": True}}
        implied = by_type.get(values.get("type", ""), {})
        return {**{key: value for key, value in values.items() if key != "type"}, **implied}


class WargameSetup(Setup):
    """A wargame, in which each player has an army."""

    summary = N_("Any hex-and-counter wargame, from your terrain chart and combat table.")
    size = 24, 16
    goals = PlaceList()
    presets, rule_tables, portable_tables = PRESETS, RULE_TABLES, (COMBAT.key,)

    def rules_summary(self, state: State) -> str:
        if COMBAT.key not in state.tables and not state.started:
            return ""
        table = CombatTable.of(state)
        return _("Combat from {first} to {last} on {dice}. Stacking limit: {limit}.").format(
            first=table.columns[0],
            last=table.columns[-1],
            dice=table.dice,
            limit=number_text(options_of(state).stacking),
        )

    def victory(self, state: State) -> str:
        return _("The side with the most points after the last turn wins.")

    def victory_fields(self, state: State) -> tuple[Field, ...]:
        return tuple(field for field in OPTIONS if field.key in ("turn_limit", "loss_points"))


class WargameEditing(UnitEditing):
    """How formations are listed in the library, and laid out for editing."""

    hints = dict.fromkeys([FORMATION.id], OWN_DESIGN)
    own_keys = UnitEditing.own_keys | {"flipped", "hidden", "arrive", "entry"}

    def listing(self, state: State, kind: UnitKind, unit: Unit) -> Listing:
        formation = formation_of(state, unit)
        return Listing(unit.type, _(kind.name), formation.unit_class, str(formation.printed))

    def unused_keys(self, state: State, unit: Unit) -> set[str]:
        return (
            {"unknown"} if FORMATION.values(state, unit).get("reduced") else {"unknown", "flipped"}
        )
