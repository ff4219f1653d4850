"""The values that give a unit the look of a printed counter, under any rules."""

from hexwright_engine.model.fields import Field
from hexwright_engine.text import N_

COUNTER = "counter"
"""The id of free play's kind of unit, which other rules may take over."""
STRENGTH_KEYS = "attack", "defence", "movement"

UNIT_SYMBOLS = {
    "": N_("None"),
    "infantry": N_("Infantry"),
    "armour": N_("Armour"),
    "mechanised": N_("Mechanised infantry"),
    "motorised": N_("Motorised infantry"),
    "cavalry": N_("Cavalry"),
    "artillery": N_("Artillery"),
    "anti-tank": N_("Anti-tank"),
    "anti-air": N_("Anti-aircraft"),
    "airborne": N_("Airborne"),
    "mountain": N_("Mountain infantry"),
    "marines": N_("Marines"),
    "engineers": N_("Engineers"),
    "headquarters": N_("Headquarters"),
    "supply": N_("Supply"),
}
ECHELONS = {
    "": N_("None"),
    "squad": N_("Squad"),
    "platoon": N_("Platoon"),
    "company": N_("Company"),
    "battalion": N_("Battalion"),
    "regiment": N_("Regiment"),
    "brigade": N_("Brigade"),
    "division": N_("Division"),
    "corps": N_("Corps"),
    "army": N_("Army"),
}

SYMBOL = Field("symbol", N_("Symbol"), "choice", "", choices=UNIT_SYMBOLS, since=2)
ECHELON = Field("echelon", N_("Size mark"), "choice", "", choices=ECHELONS, since=2)
GROUP = Field("group", N_("Group in the library"), "text", "", since=2)
WHOLE_PICTURE = Field(
    "whole_picture", N_("The picture is the whole counter"), "bool", False, since=2
)
BACK_PICTURE = Field("back_picture", N_("Picture on the back"), "picture", "", since=2)
FLIPPED = Field("flipped", N_("Turned over"), "bool", False, since=2)
HIDDEN = Field("hidden", N_("Hidden from the enemy"), "bool", False, since=2)
