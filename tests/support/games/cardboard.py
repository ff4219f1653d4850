"""A free-play game with a stack, a tray and secrets."""

from hexwright_engine.files.scenario import reader

SCENARIO = """
format = 2
rules = "free"
grid = { kind = "hex-flat", columns = 10, rows = 8 }
options = { turn_track = 8, turn_names = ["Dawn", "Noon"] }
sides = [{ id = "blue" }, { id = "red" }]
trays = { Reserve = {} }
units = [
  { id = "a", side = "blue", type = "foot", at = "C4", name = "1st" },
  { id = "b", side = "blue", type = "foot", at = "C4", name = "2nd" },
  { id = "c", side = "blue", type = "tanks", at = "C4" },
  { id = "d", side = "blue", type = "foot", tray = "Reserve" },
  { id = "m", side = "blue", kind = "marker", at = "E2", name = "Dug in" },
  { id = "r", side = "red", type = "guns", at = "H4", name = "Big Bertha", face_down = true },
  { id = "s", side = "red", type = "guns", at = "H4", hidden = true },
  { id = "t", side = "red", type = "foot", at = "H4" },
]

[types]
foot = { symbol = "infantry", attack = 4, defence = 4, movement = 3, back_attack = 2, back_defence = 2 }
tanks = { symbol = "armour", echelon = "brigade", attack = 8, defence = 5, movement = 6 }
guns = { symbol = "artillery", attack = 9, defence = 1, movement = 1 }
"""  # noqa: E501


def cardboard_game(folder, text=SCENARIO):
    return reader.read(text.encode(), folder / "game.toml")[0]
