"""Images that belong to a game. States name them by key, so each is stored once."""

import hashlib
from collections.abc import Iterator
from typing import NamedTuple

from hexwright_engine import large_data
from hexwright_engine.model.state import State

PICTURE_KEYS = "picture", "back_picture", "mask_picture"
"""The keys of the values that name an asset, in a unit, a type or a table's entry."""


class Asset(NamedTuple):
    """An image file's bytes, with the name that it had."""

    name: str
    """The name of the file that it came from, without the folder."""
    data: bytes
    """The bytes. A large image's stay on disk, and only read like `bytes`: see `large_data`."""

    def key(self) -> str:
        """Return the digest by which states name it."""
        digest = hashlib.sha256()
        for chunk in large_data.chunks(self.data):
            digest.update(chunk)
        return digest.hexdigest()[:32]


def assets_used(state: State) -> Iterator[str]:
    """Yield the key of each image that the state shows."""
    if state.board.image:
        yield state.board.image.asset
        if state.board.image.overlay:
            yield state.board.image.overlay.asset
    holders = [each.values for each in state.types.values()]
    holders += [unit.values for unit in state.units.values()]
    holders += [entry for table in state.tables.values() for entry in table.values()]
    yield from (values[key] for values in holders for key in PICTURE_KEYS if values.get(key))
