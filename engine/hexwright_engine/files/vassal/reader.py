"""Opens a VASSAL module, or a saved game with its module, as a game of free play."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from hexwright_engine.board.board import Board
from hexwright_engine.errors import FileError
from hexwright_engine.files import disk, images, map_import
from hexwright_engine.files.vassal import (
    MODULE_SUFFIX,
    SAVE_SUFFIX,
    Choice,
    archive,
    boards,
    map_grid,
    module,
    omissions,
    saves,
)
from hexwright_engine.files.vassal.boards import BoardOption
from hexwright_engine.files.vassal.counters import Counters
from hexwright_engine.files.vassal.painter import Painter
from hexwright_engine.files.vassal.placement import Places
from hexwright_engine.model.assets import assets_used
from hexwright_engine.model.fields import Values
from hexwright_engine.model.play_aids import CHARTS, TRAYS
from hexwright_engine.ruleset import validation
from hexwright_engine.ruleset.edits import setup_edits
from hexwright_engine.session.session import Session
from hexwright_engine.text import _, fold_for_search, join_sentences

_NAMES_LISTED = 30


def read(path: Path, choice: Choice) -> tuple[Session, list[str]]:
    """Return the game, and sentences that say what was left out."""
    save, source = None, path
    if path.suffix.lower() == SAVE_SUFFIX:
        if choice.setup:
            raise FileError(_("A saved game is a set-up of its own, so no other can be chosen."))
        save = saves.read(disk.read_bytes(path))
        source = choice.module or _require_module(path)
    elif choice.module:
        raise FileError(_("Only a game that VASSAL saved (.vsav) is opened with a module."))
    with archive.opened(source) as files:
        contents, left_out = module.read(files), omissions.Omissions()
        if save and (name := module_name_of(path)) and name != contents.name:
            message = _("The game was saved with the module “{saved}”, and this one is “{name}”.")
            left_out.remark(message.format(saved=name, name=contents.name))
        if choice.setup:
            save = _read_setup(files, contents, choice.setup)
        option = _choose_board(contents, choice.board, save)
        title = contents.name or map_import.title_of(path)
        return _import(files, contents, option, save, title, left_out), left_out.sentences()


def module_name_of(path: Path) -> str:
    """Return the name of the module that a file is or belongs to, or "" if it does not say."""
    with suppress(FileError), archive.opened(path) as files:
        return saves.module_name(files)
    return ""


def find_module(save: Path) -> Path | None:
    """Return a saved game's module, if exactly one of that name lies beside it."""
    name = module_name_of(save)
    beside = (each for each in save.parent.glob("*") if each.suffix.lower() == MODULE_SUFFIX)
    found = [each for each in beside if name and module_name_of(each) == name]
    return found[0] if len(found) == 1 else None


def _require_module(save: Path) -> Path:
    if found := find_module(save):
        return found
    name = module_name_of(save)
    message = _(
        "A saved game needs its module. Put that one .vmod in the same folder, or name it "
        "with --module."
    )
    whose = name and _("It was saved with “{name}”.").format(name=name)
    raise FileError(join_sentences(message, whose))


def _find(word: str, names: Collection[str], message: str) -> str:
    """Return the name that the user means, whatever its case, or raise FileError."""
    if word in names:
        return word
    alike = [name for name in names if fold_for_search(name) == fold_for_search(word.strip())]
    if len(alike) == 1:
        return alike[0]
    listed = omissions.listing(list(names), _NAMES_LISTED)
    known = _("The module has {names}.").format(names=listed) if names else _("It has none.")
    raise FileError(join_sentences(message.format(name=word), known))


def _read_setup(files: archive.Archive, contents: module.Module, word: str) -> saves.Save | None:
    name = _find(word, contents.setups, _("There is no set-up “{name}”."))
    if not (file := contents.setups[name]):
        return None
    if (data := files.read(file)) is None:
        message = _("The saved game “{file}” of the set-up “{name}” is missing from the module.")
        raise FileError(message.format(file=file, name=name))
    try:
        return saves.read(data[:])
    except FileError as error:
        raise archive.in_entry(file, error.message) from None


def _choose_board(contents: module.Module, word: str, save: saves.Save | None) -> BoardOption:
    """Return the boards to open. A saved game's own layout of their map takes their place."""
    options = boards.options(contents)
    if not options:
        raise FileError(_("The module has no board."))
    layouts = save.layouts if save else {}
    if not word:
        in_use = (each for each in options.values() if layouts.get(each.map.id))
        option = next(in_use, next(iter(options.values())))
        return option._replace(layout=layouts.get(option.map.id) or option.layout)
    by_map = {each.map.name: each for each in reversed(options.values())}
    names = options | {name: each for name, each in by_map.items() if name not in options}
    name = _find(word, names, _("There is no board “{name}”."))
    option = names[name]
    saved = layouts.get(option.map.id) or option.layout
    is_whole_map = name == option.map.name
    if not is_whole_map and option.layout[0].board not in (placing.board for placing in saved):
        message = _("This game is not on the board “{name}”, but on {names}.")
        used = omissions.listing([placing.board for placing in saved])
        raise FileError(message.format(name=name, names=used))
    return option._replace(layout=saved)


def _import(
    files: archive.Archive,
    contents: module.Module,
    option: BoardOption,
    save: saves.Save | None,
    title: str,
    left_out: omissions.Omissions,
) -> Session:
    placed = boards.place(files, option)
    grid = map_grid.make(placed, left_out)
    try:
        asset = boards.picture(placed)
        image = images.measure(asset)
        colour = images.grid_colour(asset.data)
    except FileError as error:
        names = ", ".join(board.element.get("image", "") for board in placed)
        raise archive.in_entry(names, error.message) from None

    painter = Painter(files, left_out)
    counters = Counters(contents, grid.grid, painter, left_out)
    _add_pieces(counters, Places(contents, option.map, placed, grid, left_out), save)
    taken = {unit.at for unit in counters.units.values() if not unit.tray}
    cut = map_grid.cut_hexes(grid) - taken
    for cell in sorted(cut):
        left_out.add(omissions.CUT_HEX, grid.grid.name(cell))
    trays: dict[str, Values] = {unit.tray: {} for unit in counters.units.values() if unit.tray}
    tables = {CHARTS.key: _charts(contents, painter, left_out), TRAYS.key: trays}
    _note_the_rest(contents, option, left_out)

    blank = setup_edits.new_map("free", title=title)
    state = replace(
        blank,
        board=Board(replace(grid.grid, colour=colour, off_map=grid.grid.off_map | cut), image),
        sides=counters.sides.all() or blank.sides,
        types=counters.types,
        units=counters.units,
        tables={key: entries for key, entries in tables.items() if entries},
    )
    validation.check_state(state)
    assets = {**painter.assets, image.asset: asset}
    return Session(state, {key: assets[key] for key in assets_used(state)})


def _add_pieces(counters: Counters, places: Places, save: saves.Save | None) -> None:
    if save is None:
        for home, start, place in places.at_start():
            for piece in filter(None, map(counters.read_slot, start.slots)):
                counters.add(piece, place, home, face_down=start.face_down)
        return
    # By position, so that a face-down counter's id says nothing of when it was made.
    for stack in sorted(save.stacks, key=lambda stack: (stack.map, stack.point)):
        on, place = places.of_saved(stack)
        for piece in filter(None, map(counters.read, stack.pieces)):
            counters.add(piece, place, on, face_down=stack.face_down)


def _charts(
    contents: module.Module, painter: Painter, left_out: omissions.Omissions
) -> dict[str, Values]:
    charts: dict[str, Values] = {}
    for name, image in contents.charts:
        if not image:
            left_out.add(omissions.TEXT_CHART, name)
        elif key := painter.image(image):
            charts[module.unused_name(name or _("Chart"), charts)] = {"picture": key}
    return charts


def _note_the_rest(
    contents: module.Module, option: BoardOption, left_out: omissions.Omissions
) -> None:
    for each in contents.maps:
        if each is not option.map:
            left_out.add(omissions.OTHER_BOARD, each.name)
    for name in contents.custom_classes:
        left_out.add(omissions.CUSTOM_CODE, name)
    left_out.remark(_("The module's buttons, dice, key commands and help pages were left out."))
