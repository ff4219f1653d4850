"""Lists the libraries inside wheels, and fetches their notices, which most wheels leave out."""

import io
import shutil
import subprocess
import tarfile
import tempfile
import tomllib
from pathlib import Path
from typing import NamedTuple

import system

from bundle.project import RECIPES, WORK, BuildError, run

FOLDER = WORK / "notices"


class Library(NamedTuple):
    """A third-party library inside a wheel, as embedded.toml lists it."""

    name: str
    licence: str
    source: str
    debian: str = ""
    files: str = ""


def embedded() -> dict[str, list[Library]]:
    """Return the embedded libraries, by the wheel that holds them."""
    wheels = tomllib.loads((RECIPES / "embedded.toml").read_text(encoding="utf-8"))
    return {
        wheel: [Library(name, *fields) for name, fields in libraries.items()]
        for wheel, libraries in wheels.items()
    }


def fetch() -> None:
    """Save the copyright file of each library's Debian package. Nothing is installed."""
    FOLDER.mkdir(parents=True, exist_ok=True)
    wanted = {library.debian for wheel in embedded().values() for library in wheel} - {""}
    for package in wanted:
        installed = Path("/usr/share/doc", package, "copyright")
        if installed.exists():
            shutil.copyfile(installed, FOLDER / package)
    missing = sorted(package for package in wanted if not (FOLDER / package).exists())
    if not missing:
        return
    if not shutil.which("apt-get"):
        system.say(f"Some notices are missing. Before you publish, fill {FOLDER} and build again.")
        return
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)  # apt downloads as a user of its own.
        run("apt-get", "download", "-qq", *missing, cwd=Path(folder))
        for file in Path(folder).glob("*.deb"):
            package = file.name.partition("_")[0]
            (FOLDER / package).write_bytes(_copyright(file, package))


def _copyright(file: Path, package: str) -> bytes:
    packed = subprocess.check_output(["dpkg-deb", "--fsys-tarfile", file])
    with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
        name = f"./usr/share/doc/{package}/copyright"
        if name in archive.getnames() and (member := archive.extractfile(name)):
            return member.read()
    raise BuildError(f"{package} has no copyright file. Name another package in embedded.toml.")
