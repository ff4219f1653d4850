"""Chooses the files of the bundle, where PyInstaller's own guess is wrong."""

import re
from importlib.metadata import distribution
from pathlib import Path, PurePath

from bundle.project import CHECKOUT

OWN_PACKAGES = sorted(path.parent for path in CHECKOUT.glob("*/hexwright*/__init__.py"))

# These are looked for but never imported, so they go in as plain files.
DATA_PACKAGES = ("font-roboto", "fontpkg-inter", "XStatic-Leaflet")

# The first three would bring in GPL libraries. The rest are imported somewhere, but never used.
EXCLUDED_MODULES = [
    *("readline", "_gdbm", "_dbm"),
    *("curses", "_curses", "tkinter", "pydoc_data", "setuptools", "pkg_resources", "pip"),
    *("_distutils_hack", "distutils", "numpy.f2py", "rasterio.rio"),
    *("PySide6.QtNetwork", "PySide6.QtDBus"),
]

# Lists of what is wanted, not of what is not, since some of Qt's modules are under the GPL alone.
QT_LIBRARIES = {"Core", "Gui", "Widgets", "Svg", "DBus", "XcbQpa", "WaylandClient"}
QT_PLUGINS = {
    "platforms": {"qxcb", "qwayland", "qoffscreen", "qwindows", "qcocoa"},
    "platformthemes": {"qxdgdesktopportal"},
    "platforminputcontexts": {
        "composeplatforminputcontextplugin",
        "ibusplatforminputcontextplugin",
    },
    "wayland-shell-integration": {"xdg-shell"},
    "wayland-decoration-client": {"adwaita", "bradient"},
    "iconengines": {"qsvgicon"},
    "imageformats": {"qgif", "qico", "qjpeg", "qsvg", "qtiff", "qwebp"},
}

# Linux's libraries stay the system's own, so that they match its drivers and get its fixes. These
# few are carried, as many a desktop lacks them or has them under another name.
CARRIED_LIBRARIES = re.compile(
    r"lib(python3[.\d]*|bz2|ffi|xcb-(cursor|icccm|image|keysyms|render-util|util))\.so"
)


def own_modules() -> list[str]:
    """Return every Hexwright module, since rule sets and the library are imported by name."""
    return sorted(
        ".".join(file.relative_to(package.parent).with_suffix("").parts).removesuffix(".__init__")
        for package in OWN_PACKAGES
        for file in package.rglob("*.py")
        if file.stem != "__main__"
    )


def own_data() -> list[tuple[str, str]]:
    """Return each of Hexwright's data files, with its folder in the bundle."""
    return [
        (str(file), str(file.parent.relative_to(package.parent)))
        for package in OWN_PACKAGES
        for file in sorted(package.rglob("*.*"))
        if file.suffix not in {".py", ".pyc", ".po", ".md", ".typed"}
    ]


def data_packages() -> list[tuple[str, str]]:
    """Return each file of the data packages, with its folder in the bundle.

    They go in whole, since the program puts some of their files' names together as it runs.
    """
    return [
        (str(file.locate()), str(file.parent))
        for package in DATA_PACKAGES
        for file in distribution(package).files or ()
        if file.suffix not in {".pyc", ".pth", ".map"} and not file.parts[0].endswith("-info")
    ]


def languages() -> set[str]:
    """Return the codes of the shipped languages."""
    return {"en"} | {path.parts[-3] for each in OWN_PACKAGES for path in each.rglob("*.mo")}


def is_system_library(source: str) -> bool:
    path = PurePath(source)
    in_system_folder = path.as_posix().startswith(("/lib/", "/lib64/", "/usr/lib/", "/usr/lib64/"))
    return in_system_folder and path.name.startswith("lib") and "site-packages" not in path.parts


def is_wanted(name: str, source: str) -> bool:
    """Return whether to keep a file that PyInstaller would put at `name`."""
    path = Path(name)
    if is_system_library(source):
        return bool(CARRIED_LIBRARIES.match(path.name))
    if path.parts[0] == "PySide6" and "plugins" in path.parts:
        return path.stem.removeprefix("lib") in QT_PLUGINS.get(path.parent.name, ())
    if path.suffix == ".qm":
        return path.stem in {f"qtbase_{code}" for code in languages()}
    # As Linux, Windows and macOS name them. The last also has a bare link to each.
    if module := re.search(r"Qt6(\w+)\.(?:so|dll)|Qt(\w+)\.framework|^Qt(\w+)$", name):
        return module[module.lastindex or 0] in QT_LIBRARIES
    # Nothing is drawn with OpenGL, and pip's record names the folder that it was built in.
    return path.name not in {"opengl32sw.dll", "direct_url.json"}
