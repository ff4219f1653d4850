"""Packs the bundle for macOS, as an .app in a disk image. This has never been run."""

import platform
import shutil
from pathlib import Path

from bundle.project import AUTHOR, CHECKOUT, FROZEN, MEDIA_TYPE, VERSION, WORK, run

APP = FROZEN / "Hexwright.app"
COMMAND = APP / "Contents/MacOS/hexwright"
IDENTIFIER = "app.hexwright.Hexwright"
_GAME = "app.hexwright.game"

# The Finder sends a double-clicked file as an event, which ui/window/macos_open_event.py takes.
INFO = {
    "CFBundleVersion": VERSION,
    "NSHumanReadableCopyright": f"© {AUTHOR}",
    "NSPrincipalClass": "NSApplication",
    "LSApplicationCategoryType": "public.app-category.board-games",
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": "Hexwright game",
            "CFBundleTypeRole": "Editor",
            "CFBundleTypeIconFile": "hexwright.icns",
            "LSHandlerRank": "Owner",
            "LSItemContentTypes": [_GAME],
        }
    ],
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": _GAME,
            "UTTypeDescription": "Hexwright game",
            "UTTypeConformsTo": ["public.data", "public.content"],
            "UTTypeTagSpecification": {
                "public.filename-extension": ["hexw"],
                "public.mime-type": [MEDIA_TYPE],
            },
        }
    ],
}


def pack(out: Path) -> list[Path]:
    volume = WORK / "dmg"
    shutil.rmtree(volume, ignore_errors=True)
    volume.mkdir()
    run("ditto", APP, volume / APP.name)  # It keeps the links and the signature.
    shutil.copyfile(CHECKOUT / "LICENSE", volume / "LICENSE.txt")
    (volume / "Applications").symlink_to("/Applications")
    image = out / f"hexwright-{VERSION}-macos-{platform.machine()}.dmg"
    options = ("-volname", "Hexwright", "-format", "UDZO", "-ov")
    run("hdiutil", "create", *options, "-srcfolder", volume, image)
    return [image]
