"""Traces every bundled file to its owner, and writes each owner's licence for Help › About.

It runs in the build's environment. A file of no known owner, or under the GPL alone, stops it.
"""

import platform
import re
import shutil
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from fnmatch import fnmatch
from importlib.metadata import Distribution, distributions
from pathlib import Path

from bundle import contents, notices
from bundle.project import CHECKOUT, RECIPES, WORK, BuildError, run

FOLDER = WORK / "licences"

_GPL_FILES = re.compile(r"(lib|_)?(readline|gdbm|dbm)\b.*\.(so|dylib|dll|pyd)")
_LICENCE_FILES = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)
_TITLES = {
    "hexwright": "Hexwright",
    "pyside6-essentials": "Qt and PySide6",
    "pyvips-binary": "libvips",
    "rasterio": "GDAL and rasterio",
    "shapely": "GEOS and Shapely",
    "font-roboto": "Roboto",
    "fontpkg-inter": "Inter",
    "xstatic-leaflet": "Leaflet",
}
_LGPL_NOTICE = """\
Hexwright uses the libraries above that are under the GNU Lesser General Public License (LGPL) as
their wheel gives them, and loads them as shared libraries. They are separate files in the
program's folder. You may replace them with versions of your own, and study the program as you
need to debug those. Their source is at the addresses given. The LGPL and the GPL, to which it
refers, are among these licences, as "Text of LGPL-3" and so on."""
_CREDITS = "This is based in part on the work of the Independent JPEG Group and the FreeType Team."


def is_gpl_only(licence: str) -> bool:
    """Return whether every choice in this licence would put the whole program under the GPL."""
    strong = r"(?<![A-Z])A?GPL|GNU (Affero )?General Public"
    return all(
        re.search(strong, choice) and "exception" not in choice.lower()
        for choice in licence.split(" OR ")
    )


def write(sources: Iterable[str]) -> list[Path]:
    """Write a licence text for each owner of these files, and return the texts' paths."""
    owners = {
        Path(str(file.locate())).resolve(): wheel
        for wheel in distributions()
        for file in wheel.files or ()
    }
    wheels: dict[str, Distribution] = {}
    texts = {"Hexwright": _read(CHECKOUT / "LICENSE"), "Python": _python_licence_text()}
    for source in sorted(sources):
        path = Path(source).resolve()
        if _GPL_FILES.match(path.name):
            raise BuildError(f"{source} is under the GPL, or needs a library that is.")
        if wheel := owners.get(path):
            name = _normalised_name(wheel)
            wheels[name] = wheel
            _check_listed(name, path)
        elif contents.is_system_library(source) and not path.name.startswith("libpython"):
            texts.update(_system_library_notice(path))
        elif not _is_ours_or_pythons(path):
            raise BuildError(f"{source} would be bundled, but its licence is not known.")
    wheels.pop("hexwright", None)
    texts |= {_TITLES.get(name, name): _wheel_licence_text(wheel) for name, wheel in wheels.items()}
    texts |= {f"Text of {file.stem}": _read(file) for file in (RECIPES / "texts").iterdir()}

    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir(parents=True)
    for title, text in texts.items():
        (FOLDER / f"{title}.txt").write_text(text, encoding="utf-8")
    return sorted(FOLDER.iterdir())


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace").strip("\n") + "\n"


def _section(title: str, text: str) -> str:
    return f"{'=' * 80}\n{title}\n{'=' * 80}\n\n{text}"


def _normalised_name(wheel: Distribution) -> str:
    return re.sub(r"[-_.]+", "-", wheel.name).lower()


def _is_ours_or_pythons(path: Path) -> bool:
    if "site-packages" in path.parts:
        return False
    if sys.platform == "win32" and re.match(r"api-ms-|ucrtbase|vcruntime|msvcp", path.name.lower()):
        return True  # Microsoft's runtime, whose terms are in Python's licence there.
    return any(path.is_relative_to(home) for home in (CHECKOUT, Path(sys.base_prefix).resolve()))


def _check_listed(wheel: str, path: Path) -> None:
    """Raise BuildError if a library inside a wheel is missing from embedded.toml."""
    # The list is of the Linux wheels. Those for other systems hold somewhat different libraries.
    if not path.parent.name.endswith(".libs") or ".so" not in path.suffixes:
        return
    name = re.split(r"[-.]", path.name.lower().removeprefix("lib"))[0]
    patterns = " ".join(library.files for library in notices.embedded().get(wheel, ())).split()
    if not any(fnmatch(name, pattern) for pattern in patterns):
        raise BuildError(f"{wheel} holds {path.name}. Add it and its licence to embedded.toml.")


def _python_licence_text() -> str:
    version = platform.python_version()
    for file in (
        Path(sysconfig.get_path("stdlib"), "LICENSE.txt"),
        # As conda names it on Windows. A LICENSE.txt beside that is the installer's own.
        Path(sys.base_prefix, "LICENSE_PYTHON.txt"),
        Path(sys.base_prefix, "LICENSE.txt"),
    ):
        if file.exists():
            source = f"https://www.python.org/ftp/python/{version}/"
            parts = _notices(notices.embedded().get("python", []))
            return "\n\n".join([f"Python {version}\nSource: {source}", _read(file), *parts])
    raise BuildError(f"{sys.base_prefix} has no LICENSE.txt for Python.")


def _system_library_notice(path: Path) -> dict[str, str]:
    """Return the notice of a library that is copied from the building system, by its package."""
    package = run("dpkg-query", "--search", f"*/{path.name}", capture=True).partition(":")[0]
    return {package: _read(Path("/usr/share/doc", package, "copyright"))}


def _wheel_licence_text(wheel: Distribution) -> str:
    metadata = wheel.metadata
    stated = metadata.get_all("License-Expression") or metadata.get_all("License") or [""]
    licence = stated[0].partition("\n")[0]
    libraries = notices.embedded().get(_normalised_name(wheel), [])
    for terms in (licence, *(library.licence for library in libraries)):
        if is_gpl_only(terms):
            raise BuildError(f"{wheel.name} is under {terms}, so it cannot be bundled.")
    parts = [f"{wheel.name} {wheel.version}\n{licence}".strip()]
    if libraries:
        rows = (f"{each.name}: {each.licence}\n    {each.source}" for each in libraries)
        parts.append("It holds these, each with its licence and source:\n\n" + "\n".join(rows))
    if any("LGPL" in library.licence for library in libraries):
        parts.append(_LGPL_NOTICE)
    if any("IJG" in library.licence for library in libraries):
        parts.append(_CREDITS)
    texts = [*_licence_files(wheel), *_notices(libraries)]
    if not texts and not libraries:
        raise BuildError(f"{wheel.name} comes with no licence. Add it to embedded.toml.")
    return "\n\n".join(parts + texts) + "\n"


def _licence_files(wheel: Distribution) -> Iterator[str]:
    for file in wheel.files or ():
        is_licence = _LICENCE_FILES.match(file.name) or file.parts[1:2] == ("licenses",)
        if is_licence and file.suffix not in {".py", ".pyc"}:
            yield _section(str(file), _read(Path(str(file.locate()))))


def _notices(libraries: list[notices.Library]) -> Iterator[str]:
    for library in libraries:
        if library.debian and (notice := notices.FOLDER / library.debian).exists():
            title = (
                f"{library.name}: its notices, as Debian records them for {library.debian}.\n"
                "They also cover tools, tests and packaging that are not in this program."
            )
            yield _section(title, _read(notice))
