"""Creates the virtual environment, and keeps it up to date."""

import contextlib
import hashlib
import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from gettext import gettext as _
from pathlib import Path
from typing import Self

import system

CONSTRAINTS = "installer/constraints.txt"
# The launcher may have been started by the very environment that it is about to remake.
BASE_PYTHON: str = getattr(sys, "_base_executable", sys.executable)


@dataclass(frozen=True)
class Stamp:
    """The record of a finished install. An environment without one is half made."""

    origin: list[str]
    requirements: str
    dev: bool
    packages: list[str]


@dataclass(frozen=True)
class Environment:
    """The virtual environment in which a checkout is installed."""

    checkout: Path
    folder: Path
    windows: bool = sys.platform == "win32"

    @classmethod
    def for_checkout(cls, checkout: Path) -> Self:
        """Return the environment in HEXWRIGHT_VENV, or else in the checkout's `.venv`."""
        folder = Path(os.environ.get("HEXWRIGHT_VENV") or checkout / ".venv")
        return cls(checkout, folder.resolve())

    @property
    def python(self) -> Path:
        return self.folder / ("Scripts/python.exe" if self.windows else "bin/python")

    @property
    def site_packages(self) -> Path:
        library = "Lib" if self.windows else f"lib/python3.{sys.version_info.minor}"
        return self.folder / library / "site-packages"

    @property
    def qt_folder(self) -> Path:
        return self.site_packages / "PySide6" / "Qt"

    @property
    def stamp_file(self) -> Path:
        return self.folder / "hexwright-stamp.json"

    @property
    def lock_file(self) -> Path:
        """The lock's file. It also shows that the launcher made this folder, and may empty it."""
        return self.folder / "hexwright.lock"

    def prepare(self, *, dev: bool) -> None:
        """Install Hexwright, with its development tools if `dev`, unless it is up to date."""
        if self._is_current(self._valid_stamp(), dev):
            return
        self._claim_folder()
        with locked(self.lock_file):
            # Another launcher may have done the work while this one waited for the lock.
            stamp = self._valid_stamp()
            if self._is_current(stamp, dev):
                return
            system.say(_("Setting Hexwright up in {folder}").format(folder=self.folder))
            self.stamp_file.unlink(missing_ok=True)
            if stamp is None:
                self._create()
            dev = dev or (stamp is not None and stamp.dev)
            if not self._install(dev):
                if stamp:
                    # pip fetches everything before it changes anything, so the old install stands.
                    self._write_stamp(stamp)
                raise system.SetupError(
                    _("Hexwright's packages could not be installed. pip gives the cause above.")
                )
            self._escape_checkout_paths()
            self._write_stamp(
                Stamp(self._origin(), self._requirements_hash(), dev, self._installed_packages())
            )
            system.say(_("Hexwright is set up. Later starts skip this step."))

    def _origin(self) -> list[str]:
        """Return the paths and the version that are built in. A change needs a new environment."""
        return [sys.base_prefix, sys.version, str(self.checkout), str(self.folder)]

    def _requirements_hash(self) -> str:
        files = (self.checkout / name for name in ("pyproject.toml", CONSTRAINTS))
        return hashlib.sha256(b"\0".join(file.read_bytes() for file in files)).hexdigest()

    def _installed_packages(self) -> list[str]:
        # No versions, so that trying out another release by hand does not count as damage.
        entries = self.site_packages.iterdir()
        return sorted(
            entry.name
            for entry in entries
            if entry.suffix != ".dist-info" and entry.name != "__pycache__"
        )

    def _is_current(self, stamp: Stamp | None, dev: bool) -> bool:
        if stamp is None or (dev and not stamp.dev):
            return False
        return stamp.requirements == self._requirements_hash()

    def _valid_stamp(self) -> Stamp | None:
        """Return the stamp, or None if the environment is absent, half made, moved or broken."""
        try:
            stamp = Stamp(**json.loads(self.stamp_file.read_bytes()))
            intact = stamp.origin == self._origin() and set(stamp.packages) <= set(
                self._installed_packages()
            )
            return stamp if intact and self._python_starts() else None
        except (OSError, TypeError, ValueError):
            return None

    def _write_stamp(self, stamp: Stamp) -> None:
        self.stamp_file.write_text(json.dumps(asdict(stamp), indent=2), encoding="ascii")

    def _python_starts(self) -> bool:
        in_a_venv = "import sys; sys.exit(sys.prefix == sys.base_prefix)"
        command = [str(self.python), "-I", "-c", in_a_venv]
        result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
        return result.returncode == 0

    def _claim_folder(self) -> None:
        """Make the folder, refusing one that holds someone else's files."""
        self.folder.mkdir(parents=True, exist_ok=True)
        occupied = any(self.folder.iterdir())
        if occupied and self.folder != self.checkout / ".venv" and not self.lock_file.exists():
            raise system.SetupError(
                _(
                    "{folder} holds files that this launcher did not put there. "
                    "Set HEXWRIGHT_VENV to a new or empty folder."
                ).format(folder=self.folder)
            )

    def _create(self) -> None:
        system.provide_ensurepip()
        for entry in set(self.folder.iterdir()) - {self.lock_file}:
            if entry.is_dir() and not entry.is_symlink():
                shutil.rmtree(entry)
            else:
                entry.unlink()
        if not system.run_step([BASE_PYTHON, "-I", "-m", "venv", str(self.folder)]):
            raise system.SetupError(
                _("Python could not make a virtual environment in {folder}.").format(
                    folder=self.folder
                )
            )

    def _install(self, dev: bool) -> bool:
        """Install the pinned versions, or else any that fit. Return whether it succeeded."""
        # Relative paths, because pip reads brackets in an absolute one as extras.
        with_geo, bare = (".[dev,geo]", ".[dev]") if dev else (".[geo]", ".")
        attempts = {
            _("Downloading and installing its packages. This can take a few minutes."): (
                [with_geo, "--constraint", CONSTRAINTS]
            ),
            _(
                "The pinned versions could not be installed; one may have no wheel for this "
                "Python or system. Trying the version ranges in pyproject.toml instead."
            ): [with_geo, "--prefer-binary"],
            _("Trying without the “geo” extra, which only maps of real places need."): (
                [bare, "--prefer-binary"]
            ),
        }
        pip = [str(self.python), "-I", "-m", "pip", "install", "--disable-pip-version-check"]
        for message, arguments in attempts.items():
            system.say(message)
            done = system.run_quietly([*pip, "--editable", *arguments], cwd=self.checkout)
            if done.returncode == 0:
                return True
        # The last attempt asked for the least, so what stopped it is what the user must mend.
        system.say(done.stdout, end="")
        return False

    def _escape_checkout_paths(self) -> None:
        """Rewrite the editable install's .pth file in ASCII.

        It is written in UTF-8, but Python 3.11 reads it in the locale's encoding. With a Cyrillic
        path, Python would lose the checkout on Windows and not even start under LC_ALL=C.
        """
        for file in self.site_packages.glob("*hexwright*.pth"):
            lines = [
                line if line.isascii() else f"import sys; sys.path.append({line!a})"
                for line in file.read_text(encoding="utf-8").splitlines()
            ]
            file.write_text("\n".join(lines) + "\n", encoding="ascii")


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold a lock that the system releases even if the process is killed."""
    with path.open("ab") as file:
        if not try_lock(file.fileno()):
            system.say(_("Waiting for another launcher to finish setting up."))
            while not try_lock(file.fileno()):
                time.sleep(0.2)
        yield


def try_lock(descriptor: int) -> bool:
    """Lock an open file without waiting, and return whether that succeeded."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
