"""Installs what pip cannot: Qt's system libraries and Debian's venv package.

Everything here writes to standard error, because standard output belongs to `hexwright`.
"""

import importlib.util
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from gettext import gettext as _
from pathlib import Path

QT_MODULES = ("Core", "Gui", "Widgets", "Svg")

# Libraries whose package is not named by the distribution's usual rule.
DEBIAN_NAMES = {
    "libglib-2.0": "libglib2.0-0",
    "libgthread-2.0": "libglib2.0-0",
    "libz": "zlib1g",
}
ARCH_NAMES = {
    "libEGL": "libglvnd",
    "libGL": "libglvnd",
    "libX11-xcb": "libx11",
    "libdbus-1": "dbus",
    "libfontconfig": "fontconfig",
    "libfreetype": "freetype2",
    "libglib-2.0": "glib2",
    "libgthread-2.0": "glib2",
    "libxcb-cursor": "xcb-util-cursor",
    "libxcb-icccm": "xcb-util-wm",
    "libxcb-image": "xcb-util-image",
    "libxcb-keysyms": "xcb-util-keysyms",
    "libxcb-render-util": "xcb-util-renderutil",
    "libxcb-util": "xcb-util",
    "libz": "zlib",
    "libzstd": "zstd",
}


class SetupError(Exception):
    """An error that stops the set-up. The message says why, and what to do."""


def say(message: str, end: str = "\n") -> None:
    """Print a message to standard error."""
    print(message, end=end, file=sys.stderr, flush=True)


def run_quietly(
    command: Sequence[str], *, cwd: Path | None = None
) -> subprocess.CompletedProcess[str]:
    """Run a set-up command, and keep its output and its errors together, to show if it fails.

    It gets no input, so it can neither wait for an answer nor consume what was piped to
    `hexwright`.
    """
    return subprocess.run(
        command,
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )


def run_step(command: Sequence[str], *, attended: bool = False) -> bool:
    """Run a set-up command, and return whether it succeeded.

    An attended one has the terminal, since it may ask questions. Any other is heard only if it
    fails.
    """
    if attended:
        return subprocess.run(command, stdout=sys.stderr).returncode == 0
    done = run_quietly(command)
    if done.returncode:
        say(done.stdout, end="")
    return done.returncode == 0


def debian_package(library: str) -> str:
    """Return the Debian package that holds a library.

    By Debian's policy, libxcb-icccm.so.4 is in libxcb-icccm4, and libX11.so.6 in libx11-6.
    """
    name, _so, version = library.partition(".so.")
    separator = "-" if name[-1].isdigit() else ""
    return DEBIAN_NAMES.get(name, f"{name.lower().replace('_', '-')}{separator}{version}")


def rpm_package(library: str) -> str:
    """Return the name by which RPM finds a library's package. Qt's wheels are all 64-bit."""
    return f"{library}()(64bit)"


def arch_package(library: str) -> str:
    """Return the Arch package that holds a library."""
    name = library.partition(".so.")[0]
    if name in ARCH_NAMES:
        return ARCH_NAMES[name]
    if name.startswith("libwayland-"):
        return "wayland"
    return "libxcb" if name.startswith("libxcb-") else name.lower()


@dataclass(frozen=True)
class PackageManager:
    """A Linux distribution's package manager, and how to call it."""

    program: str
    install: str
    package_for: Callable[[str], str]
    refresh: str = ""

    def commands(self, packages: Sequence[str], prefix: Sequence[str]) -> list[list[str]]:
        """Return the commands that install the packages, each led by `prefix`, such as sudo."""
        start = [*prefix, self.program]
        install = [*start, *self.install.split(), *packages]
        return [[*start, *self.refresh.split()], install] if self.refresh else [install]


APT = PackageManager("apt-get", "install -y --no-install-recommends", debian_package, "update")
PACKAGE_MANAGERS = (
    APT,
    PackageManager("dnf", "install -y", rpm_package),
    # No refresh: on Arch, -Sy without a full upgrade can break the system.
    PackageManager("pacman", "-S --needed --noconfirm", arch_package),
    PackageManager("zypper", "--non-interactive install", rpm_package),
)


def find_package_manager() -> PackageManager | None:
    return next((each for each in PACKAGE_MANAGERS if shutil.which(each.program)), None)


def is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def user_agrees(command: str) -> bool:
    say(_("This will run:\n  {command}\nGo ahead? [Y/n] ").format(command=command), end="")
    answer = sys.stdin.readline()
    # Enter means yes, but the end of input is no answer at all.
    return bool(answer) and answer.strip().lower() in {"", "y", "yes", _("y"), _("yes")}


def install_packages(manager: PackageManager, packages: Sequence[str]) -> None:
    """Install the packages, asking first at a terminal, or fail with the command to run."""
    attended = sys.stdin is not None and sys.stdin.isatty()
    sudo = ["sudo"] if not is_root() and shutil.which("sudo") else []
    by_hand = "; ".join(map(shlex.join, manager.commands(packages, sudo)))

    if (is_root() or sudo) and (not attended or user_agrees(by_hand)):
        # With -n, sudo fails instead of waiting for a password that nobody will type.
        prefix = [*sudo, "-n"] if sudo and not attended else sudo
        # Only the last step counts: one dead repository fails a refresh, but not the install.
        results = [run_step(step, attended=attended) for step in manager.commands(packages, prefix)]
        if results[-1]:
            return

    advice = (
        _("The packages were not installed. Run this, then try again:\n  {command}")
        if sudo
        else _("The packages were not installed. Run this as root, then try again:\n  {command}")
    )
    raise SetupError(advice.format(command=by_hand))


def provide_ensurepip() -> None:
    """Install ensurepip if it is missing. Debian and its derivatives package it separately."""
    if importlib.util.find_spec("ensurepip"):
        return
    problem = _("This Python lacks ensurepip, which it needs to make a virtual environment.")
    if find_package_manager() is not APT:
        raise SetupError(problem + " " + _("Install a complete Python 3.11 or newer."))
    say(problem)
    install_packages(APT, [f"python3.{sys.version_info.minor}-venv"])


def missing_libraries(qt_folder: Path, platforms: Collection[str]) -> list[str]:
    """Return the libraries that Qt cannot find for these platform plug-ins.

    Qt's own message blames xcb-cursor whichever one is missing, so this asks ldd.
    """
    patterns = [f"lib/libQt6{module}.so.6" for module in QT_MODULES]
    # The star is for Qt before 6.10, which has libqwayland-generic and libqwayland-egl.
    patterns += [f"plugins/platforms/libq{platform}*.so" for platform in sorted(platforms)]
    files = [str(file) for pattern in patterns for file in qt_folder.glob(pattern)]
    if not files or not shutil.which("ldd"):
        return []
    report = subprocess.run(
        ["ldd", *files],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        env={**os.environ, "LC_ALL": "C"},
    ).stdout.decode(errors="replace")
    return sorted(set(re.findall(r"(\S+) => not found", report)))


def provide_qt_libraries(qt_folder: Path, platforms: Collection[str]) -> None:
    """Install whatever Qt lacks for these platform plug-ins."""
    if not platforms or not (missing := missing_libraries(qt_folder, platforms)):
        return
    say(_("Qt needs these system libraries: {names}").format(names=", ".join(missing)))
    if manager := find_package_manager():
        install_packages(manager, sorted({manager.package_for(name) for name in missing}))
        missing = missing_libraries(qt_folder, platforms)
    if missing:
        raise SetupError(
            _("Install the packages that provide {names}, then try again.").format(
                names=", ".join(missing)
            )
        )


def provide_chromium() -> None:
    """Install Chromium, in which the players' page is tested, unless it is there."""
    if shutil.which("chromium") or shutil.which("chromium-browser"):
        return
    say(_("The tests of the players' page need Chromium."))
    if manager := find_package_manager():
        install_packages(manager, ["chromium"])
