"""The kinds of land: what each is shaped like, and its colours."""

from dataclasses import dataclass

from hexwright_engine.text import N_

Colour = tuple[int, int, int]


@dataclass(frozen=True)
class Palette:
    """The colours of one landscape."""

    lush: Colour = (128, 154, 94)
    dry: Colour = (168, 170, 116)
    upland: Colour = (158, 150, 112)
    rock: Colour = (150, 144, 130)
    summit: Colour = (200, 196, 188)
    forest: Colour = (76, 114, 74)
    sand: Colour = (218, 205, 164)
    shallows: Colour = (122, 182, 184)
    shelf: Colour = (82, 144, 170)
    deep: Colour = (70, 118, 154)
    river: Colour = (88, 146, 172)
    road: Colour = (216, 202, 168)
    paving: Colour = (160, 156, 140)
    crops: tuple[Colour, ...] = (
        (190, 182, 120), (146, 166, 96), (120, 150, 88), (170, 174, 108),
        (168, 148, 110), (136, 160, 100), (200, 190, 138), (154, 170, 106),
    )  # fmt: skip
    roofs: tuple[Colour, ...] = (
        (170, 122, 98), (188, 144, 114), (150, 114, 98), (132, 126, 126), (216, 208, 196),
    )  # fmt: skip


@dataclass(frozen=True)
class Landscape:
    """The generator's settings for one kind of land."""

    name: str
    water: float
    """The share of the picture that is under water."""
    tilt: float
    """How strongly the water gathers on one side."""
    land_size: float
    """How far apart the bays, islands or lakes are."""
    mountains: float
    """The share of the land that is pushed up."""
    forest: float
    """The share of the land that is wooded."""
    towns: int
    river_catchment: float = 150
    """How many nodes it takes to feed a river."""
    inland: bool = False
    """Whether the water is lakes, which have no surf."""
    arid: bool = False
    """Whether plants need a river or a shore, and dunes lie where there is none."""
    palette: Palette = Palette()


_MOOR = Palette(
    lush=(124, 150, 98),
    dry=(160, 160, 114),
    upland=(152, 145, 114),
    rock=(146, 144, 138),
    summit=(208, 210, 212),
    forest=(68, 108, 76),
    sand=(176, 174, 142),
    shallows=(108, 160, 172),
    shelf=(82, 136, 164),
)
_DESERT = Palette(
    lush=(188, 168, 130),
    dry=(208, 188, 144),
    upland=(180, 154, 118),
    rock=(158, 134, 112),
    summit=(186, 168, 146),
    forest=(88, 122, 74),
    sand=(224, 200, 150),
    road=(142, 118, 92),
    paving=(166, 146, 124),
    roofs=((232, 222, 202), (214, 198, 172), (178, 134, 104), (140, 122, 108)),
)

KINDS = {
    "coast": Landscape(
        N_("Coast"), water=0.27, tilt=1.7, land_size=210, mountains=0.3, forest=0.25, towns=8
    ),
    "islands": Landscape(
        N_("Islands"),
        water=0.63,
        tilt=0,
        land_size=105,
        mountains=0.3,
        forest=0.3,
        towns=7,
        river_catchment=45,
    ),
    "highlands": Landscape(
        N_("Highlands"),
        water=0.07,
        tilt=0,
        land_size=140,
        mountains=0.45,
        forest=0.28,
        towns=6,
        inland=True,
        palette=_MOOR,
    ),
    "desert": Landscape(
        N_("Desert"),
        water=0.1,
        tilt=2.2,
        land_size=210,
        mountains=0.22,
        forest=0.02,
        towns=5,
        river_catchment=2600,
        arid=True,
        palette=_DESERT,
    ),
}
LANDSCAPES: dict[str, str] = {key: kind.name for key, kind in KINDS.items()}
