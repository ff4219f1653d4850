"""Events as sentences."""

from typing import Any

from hexwright_engine.game.events import Event
from hexwright_engine.game.state import State
from hexwright_engine.rules.air import sums
from hexwright_engine.text import N_, _

_SENTENCES = {
    "flew": N_(
        "{unit} flies from {start} to {to}: facing {facing}, altitude {altitude}, speed {speed}."
    ),
    "returned": N_("{unit} leaves the map and is back in {to}, facing {facing} (A16)."),
    "stalled": N_("{unit} stalls (A10)."),
    "recovered": N_("{unit} recovers: facing {facing}, altitude {altitude}, speed {speed} (A15)."),
    "fell": N_("{unit} falls to altitude {altitude} (A15)."),
    "detected": N_("{unit} is detected in {at} (A34)."),
    "dropped": N_("{unit}'s order is no longer possible, and is dropped."),
}
_ENDS = {
    "supersonic": N_("{unit} is supersonic at altitude 1 and breaks up in {at} (A11)."),
    "terrain": N_("{unit} crashes in {at} (A12)."),
    "stall": N_("{unit} falls to the ground in {at} (A15)."),
}
_TESTS = {
    "terrain": N_("{unit} follows the terrain"),
    "speed": N_("{unit} forces its speed"),
    "stall": N_("{unit} fights the stall"),
}
_CELLS = ("start", "to", "at")


def tell(happened: Event, view: State) -> str:
    code = happened.code.removeprefix("air.")
    values: dict[str, Any] = dict(happened.values)
    values.update(
        {key: view.board.grid.name(happened.cell(key)) for key in _CELLS if key in values}
    )
    if code == "test":
        return _test(values)
    return _(_ENDS[values["cause"]] if code == "destroyed" else _SENTENCES[code]).format(**values)


def _test(values: dict[str, Any]) -> str:
    roll = str(values["roll"])
    if values["typed"]:
        roll = _("{roll} (typed in)").format(roll=roll)
    if modifier := values["modifier"]:
        total = values["roll"] + modifier
        roll = f"{roll} {'+' if modifier > 0 else '−'} {abs(modifier)} = {total}"
    return _("{attempt}: {sum}, rolls {roll}: {result} ({rule}).").format(
        attempt=_(_TESTS[values["purpose"]]).format(**values),
        sum=sums.written(values["terms"]),
        roll=roll,
        result=_("success") if values["passed"] else _("failure"),
        rule=values["rule"],
    )
