"""The window's emblem, as the files that each system wants. Runs in the build's environment."""

import sys

from bundle.project import ICONS, BuildError
from hexwright.qt_startup import start_offscreen
from hexwright.render.app_icon import app_icon

SIZES = (16, 24, 32, 48, 64, 128, 256, 512)


def draw() -> str | None:
    """Returns the program file's own icon, where the system has such a thing."""
    start_offscreen()
    ICONS.mkdir(parents=True, exist_ok=True)
    files = {f"{size}.png": size for size in SIZES} | {"hexwright.ico": 256, "hexwright.icns": 512}
    for name, size in files.items():
        if not app_icon(size).save(str(ICONS / name)):
            raise BuildError(f"Qt could not write {ICONS / name}.")
    suffix = {"win32": "ico", "darwin": "icns"}.get(sys.platform)
    return str(ICONS / f"hexwright.{suffix}") if suffix else None
