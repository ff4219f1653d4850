"""Packs the bundle as a Windows installer, with Inno Setup 6.3 or newer. This has never been
run.
"""

import os
import shutil
from pathlib import Path

from bundle.project import AUTHOR, CHECKOUT, FROZEN, ICONS, RECIPES, VERSION, run

COMMAND = FROZEN / "hexwright" / "hexwright-cli.exe"
DEFINES = {
    "Version": VERSION,
    "Author": AUTHOR,
    "Bundle": COMMAND.parent,
    "Icon": ICONS / "hexwright.ico",
    "Licence": CHECKOUT / "LICENSE",
}


def pack(out: Path) -> list[Path]:
    # Inno Setup does not put itself on the path.
    default_path = Path(os.environ.get("PROGRAMFILES(X86)", ""), "Inno Setup 6", "ISCC.exe")
    name = f"hexwright-{VERSION}-setup"
    defines = [f"/D{key}={value}" for key, value in DEFINES.items()]
    run(
        shutil.which("iscc") or default_path,
        *defines,
        f"/O{out}",
        f"/F{name}",
        RECIPES / "hexwright.iss",
    )
    return [out / f"{name}.exe"]
