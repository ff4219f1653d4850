# PyInstaller's recipe, for every system. installer/build.py runs it.
import os
import sys
from importlib.metadata import distribution
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

sys.path.insert(0, str(Path(SPECPATH).parent))
from bundle import contents, icons, licences, macos, windows
from bundle.project import VERSION

own = distribution("hexwright")

analysis = Analysis(
    [os.path.join(SPECPATH, "start.py")],
    hiddenimports=[
        *contents.own_modules(),
        # Compiled modules import these, where PyInstaller cannot see it.
        *collect_submodules("rasterio", lambda name: not name.startswith("rasterio.rio")),
        *collect_submodules("isal"),
        "_cffi_backend",
    ],
    datas=[
        *contents.own_data(),
        *collect_data_files("rasterio", includes=["gdal_data", "proj_data"]),
        *contents.data_packages(),
        # For --version and About.
        *((file.locate(), file.parent) for file in own.files if file.name in {"METADATA", "LICENSE"}),
    ],
    excludes=contents.EXCLUDED_MODULES,
)


def wanted(entries):
    return [entry for entry in entries if contents.is_wanted(*entry[:2])]


binaries = wanted(analysis.binaries)
datas = wanted(analysis.datas)
everything = [*analysis.scripts, *analysis.pure, *binaries, *datas]
sources = {source for _name, source, kind in everything if kind != "SYMLINK" and source != "-"}
datas += [(f"licences/{file.name}", str(file), "DATA") for file in licences.write(sources)]

modules, icon = PYZ(analysis.pure), icons.draw()


def program(name, console):
    return EXE(
        modules, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon
    )


if sys.platform == "win32":
    # There a program has either a console or none, so the commands get one of their own.
    programs = [program("Hexwright", False), program(windows.COMMAND.stem, True)]
else:
    programs = [program("hexwright", sys.platform != "darwin")]
folder = COLLECT(*programs, binaries, datas, name="hexwright")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=macos.APP.name,
        icon=icon,
        version=VERSION,
        bundle_identifier=macos.IDENTIFIER,
        info_plist=macos.INFO,
    )
