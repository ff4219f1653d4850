"""The combat table, the formations' types and a scenario's lists, as tables that the GM edits."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.fields import Field, Values, defaults
from hexwright_engine.model.messages import Message
from hexwright_engine.model.state import State, UnitType
from hexwright_engine.model.unit_kinds import Table
from hexwright_engine.rules.wargame.attack_preview import result_meaning
from hexwright_engine.rules.wargame.combat_table import COMBAT, CombatTable
from hexwright_engine.rules.wargame.tables import EXITS, SUPPLY_SOURCES, TURNS
from hexwright_engine.rules.wargame.terrain_chart import HexsideChart, TerrainChart
from hexwright_engine.rules.wargame.unit_kinds import FORMATION
from hexwright_engine.ruleset.edits import table_edits
from hexwright_engine.ruleset.rule_tables import (
    CellError,
    Contents,
    NamedRows,
    Position,
    Rows,
    RuleTable,
)
from hexwright_engine.text import N_, _


def _with_combat(state: State, values: Values) -> State:
    entry = {**state.tables.get(COMBAT.key, {}).get("", {}), **values}
    return replace(state, tables={**state.tables, COMBAT.key: {"": entry}})


def _translated(field: Field) -> Field:
    return replace(field, label=_(field.label))


class CombatResults(RuleTable):
    """The combat table (W11, W12), with the totals of the dice down its side."""

    title = N_("Combat table")
    hint = N_(
        "A is the attackers and D the defenders: E eliminated, L lose a step, R retreat. "
        "DR2 is two hexes, EX an exchange, NE no effect. Join results with +."
    )
    settings = tuple(field for field in COMBAT.fields if field.shape in ("choice", "text"))

    def setting_values(self, state: State) -> Values:
        return {field.key: COMBAT.entry(state, "")[field.key] for field in self.settings}

    def rows(self, state: State) -> Rows:
        table = CombatTable.of(state)
        totals = enumerate(table.rows, table.least_total)
        return [[_("Roll"), *table.columns], *([str(total), *row] for total, row in totals)]

    def write(self, state: State, contents: Contents) -> State:
        headings, *body = contents.rows or [[""]]
        cells = {"columns": list(headings[1:]), "rows": [list(row[1:]) for row in body]}
        state = _with_combat(state, {**contents.settings, **cells})
        table = CombatTable.of(state)
        errors = list(table.errors())
        if all(error.path[1] != "dice" for error in errors):
            for index, row in enumerate(body, 1):
                if row[0] != str(total := table.least_total + index - 1):
                    message = _(
                        "The first row holds the columns' headings, and the first column the "
                        "totals of the dice. This one must be {total}."
                    )
                    raise CellError(message.format(total=total), index, 0)
        for error in errors:
            match error.path[1:]:
                case ("columns", int(column)):
                    raise CellError(error.message, 0, column + 1)
                case ("rows", int(row_index), int(column)):
                    raise CellError(error.message, row_index + 1, column + 1)
            raise error
        return state

    def remarks(self, state: State) -> dict[Position, Message]:
        table, remarks = CombatTable.of(state), {}
        for row, results in enumerate(table.rows, 1):
            for column, code in enumerate(results, 1):
                effects, text = table.effects(code), f"{code}: {result_meaning(table, code)}"
                if any(each.kind == "text" for each in effects):
                    remarks[row, column] = Message(text, tone="risky")
                elif effects and not any(each.on_attackers for each in effects):
                    remarks[row, column] = Message(text, tone="good")
                else:
                    remarks[row, column] = Message(text)
        return remarks


class ResultCodes(NamedRows):
    """What a game's own results mean (W12)."""

    title, name_heading = N_("Own results"), N_("Code")
    hint = N_("Give your game's own codes a meaning in the usual ones: DRL could mean DL+DR2.")

    def columns(self, state: State, headings: Sequence[str]) -> list[Field]:
        return [Field("meaning", _("Meaning"), "text", "NE")]

    def entries(self, state: State) -> dict[str, Values]:
        return {code: {"meaning": text} for code, text in CombatTable.of(state).codes.items()}

    def store(self, state: State, entries: dict[str, Values], renamed: Mapping[str, str]) -> State:
        codes = {code: values.get("meaning", "NE") for code, values in entries.items()}
        return _with_combat(state, {"codes": codes})


class FormationTypes(NamedRows):
    """The types of formation (W1), which the Units panel then offers."""

    title, name_heading = N_("Counters"), N_("Type")
    hint = N_(
        "Each row is a type of counter to place from the Units panel. "
        "One with reduced values is turned over by its first loss."
    )
    _FRONT = ("symbol", "attack", "defence", "movement", "class", "range")

    def columns(self, state: State, headings: Sequence[str]) -> list[Field]:
        fields = {field.key: field for field in FORMATION.fields}
        back = {
            "attack": _("Reduced attack"),
            "defence": _("Reduced defence"),
            "movement": _("Reduced movement"),
        }
        return [
            *(_translated(fields[key]) for key in self._FRONT),
            *(replace(fields[k], key=f"reduced.{k}", label=back[k], default=None) for k in back),
        ]

    def entries(self, state: State) -> dict[str, Values]:
        usual = {f.key: f.default for f in FORMATION.fields if f.key in self._FRONT}
        return {
            name: {
                **usual,
                **{key: value for key, value in kind.values.items() if key != "reduced"},
                **{f"reduced.{k}": v for k, v in (kind.values.get("reduced") or {}).items()},
            }
            for name, kind in state.types.items()
            if kind.kind == FORMATION.id
        }

    def store(self, state: State, entries: dict[str, Values], renamed: Mapping[str, str]) -> State:
        units = (
            replace(u, type=renamed[u.type]) for u in state.units.values() if u.type in renamed
        )
        state = state.with_units(*units)
        for name in self.entries(state).keys() - entries.keys():
            state = table_edits.set_type(state, name, None).state
        for name, values in entries.items():
            own = {key: value for key, value in values.items() if "." not in key}
            back = {k.partition(".")[2]: v for k, v in values.items() if "." in k and v is not None}
            kind = UnitType(FORMATION.id, {**own, "reduced": back} if back else own)
            try:
                if state.types.get(name, kind).kind != FORMATION.id:
                    raise InvalidValue(_("Another kind of unit has a type of this name."))
                state = table_edits.set_type(state, name, kind).state
            except InvalidValue as error:
                raise InvalidValue(error.message, name) from None
        return state


class EntryRows(NamedRows):
    """One of a scenario's lists, with a column for each of its fields."""

    def __init__(self, table: Table, name_heading: str, hint: str) -> None:
        self._table, self.title = table, table.label
        self.name_heading, self.hint = name_heading, hint

    def columns(self, state: State, headings: Sequence[str]) -> list[Field]:
        return list(map(_translated, self._table.fields))

    def entries(self, state: State) -> dict[str, Values]:
        return {name: self._table.entry(state, name) for name in self._table.names(state)}

    def store(self, state: State, entries: dict[str, Values], renamed: Mapping[str, str]) -> State:
        key, usual = self._table.key, defaults(self._table.fields)
        state = replace(state, tables={k: each for k, each in state.tables.items() if k != key})
        for name, values in entries.items():
            own = {k: value for k, value in values.items() if value != usual.get(k)}
            try:
                state = table_edits.set_entry(state, key, name, own).state
            except InvalidValue as error:
                raise InvalidValue(error.message, name) from None
        return state


RULE_TABLES = (
    TerrainChart(),
    CombatResults(),
    FormationTypes(),
    HexsideChart(),
    ResultCodes(),
    EntryRows(
        TURNS, N_("Turn"), N_("A row for each turn that has a name or weather, by its number.")
    ),
    EntryRows(
        SUPPLY_SOURCES,
        N_("Name"),
        N_("List each source's hexes with commas. Turn supply on in the house rules."),
    ),
    EntryRows(EXITS, N_("Name"), N_("A unit scores by leaving the map from these hexes.")),
)
