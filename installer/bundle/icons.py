"""Writes the app's icon in each system's format. It runs in the build's environment."""

import sys

from bundle.project import ICONS, BuildError
from hexwright.qt_offscreen import start_offscreen
from hexwright.render.app_icon import app_icon

SIZES = (16, 24, 32, 48, 64, 128, 256, 512)


def draw() -> str | None:
    """Write the icons. Return the path of the program file's icon, if the system uses one."""
    start_offscreen()
    ICONS.mkdir(parents=True, exist_ok=True)
    files = {f"{size}.png": size for size in SIZES} | {"hexwright.ico": 256, "hexwright.icns": 512}
    for name, size in files.items():
        if not app_icon(size).save(str(ICONS / name)):
            raise BuildError(f"Qt could not write {ICONS / name}.")
    suffix = {"win32": "ico", "darwin": "icns"}.get(sys.platform)
    return str(ICONS / f"hexwright.{suffix}") if suffix else None
