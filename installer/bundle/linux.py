"""Packs the bundle for Linux, as a .deb and as a portable archive."""

import os
import platform
import shutil
import tarfile
from pathlib import Path

from bundle.project import (
    AUTHOR,
    CHECKOUT,
    FROZEN,
    ICONS,
    MEDIA_TYPE,
    RECIPES,
    SUMMARY,
    VERSION,
    WORK,
    run,
)

COMMAND = FROZEN / "hexwright" / "hexwright"

# It brings the fonts and their settings, which no file lists as needed.
_ALSO_NEEDED = "fontconfig"
# These keep the menu, the file type and the icons known to the desktop.
_RECOMMENDED = "desktop-file-utils, hicolor-icon-theme, shared-mime-info"


def pack(out: Path) -> list[Path]:
    os.umask(0o022)
    return [_build_deb(out), _build_archive(out)]


def copy_package_files(root: Path, bundle: Path, icons: Path) -> None:
    """Copy under `root` the files that the package installs."""
    home = root / "usr/lib/hexwright"
    shutil.copytree(bundle, home, symlinks=True)
    files = {
        "applications/hexwright.desktop": RECIPES / "hexwright.desktop",
        "mime/packages/hexwright.xml": RECIPES / "hexwright.xml",
    }
    for icon in icons.glob("*.png"):
        theme = f"icons/hicolor/{icon.stem}x{icon.stem}"
        files[f"{theme}/apps/hexwright.png"] = icon
        files[f"{theme}/mimetypes/{MEDIA_TYPE.replace('/', '-')}.png"] = icon
    for name, source in files.items():
        shutil.copyfile(source, _with_parent_folder(root / "usr/share" / name))
    _with_parent_folder(root / "usr/bin/hexwright").symlink_to("../lib/hexwright/hexwright")
    docs = root / "usr/share/doc/hexwright"
    others = "\nThe licences of the software that comes with it are in the folder licences.\n"
    _with_parent_folder(docs / "copyright").write_bytes(
        (CHECKOUT / "LICENSE").read_bytes() + others.encode()
    )
    (docs / "licences").symlink_to("../../../lib/hexwright/_internal/licences")
    for path in (root, *root.rglob("*")):
        if not path.is_symlink():
            path.chmod(0o755 if path.is_dir() or path == home / "hexwright" else 0o644)


def control(architecture: str, depends: str, kilobytes: int) -> str:
    """Return the text of the .deb's control file."""
    return f"""\
Package: hexwright
Version: {VERSION}
Architecture: {architecture}
Maintainer: {AUTHOR}
Installed-Size: {kilobytes}
Depends: {depends}, {_ALSO_NEEDED}
Recommends: {_RECOMMENDED}
Section: games
Priority: optional
Description: {SUMMARY.removeprefix("A ")}
 Lay a grid on an image, place units, play at one computer, in browsers or
 against bots, and publish each turn for a forum. It referees hex-and-counter
 wargames, air battles, campaigns and squad skirmishes.
"""


def _with_parent_folder(file: Path) -> Path:
    """Create the file's folder, and return the file."""
    file.parent.mkdir(parents=True, exist_ok=True)
    return file


def _build_deb(out: Path) -> Path:
    # dpkg-shlibdeps expects this layout of a source package.
    source = WORK / "deb"
    root = source / "debian/hexwright"
    shutil.rmtree(source, ignore_errors=True)
    copy_package_files(root, COMMAND.parent, ICONS)
    files = [path for path in sorted(root.rglob("*")) if path.is_file() and not path.is_symlink()]
    sums = run("md5sum", *(path.relative_to(root) for path in files), cwd=root, capture=True)
    _with_parent_folder(root / "DEBIAN/md5sums").write_text(sums, encoding="utf-8")
    architecture = run("dpkg", "--print-architecture", capture=True).strip()
    kilobytes = sum(path.stat().st_size // 1024 + 1 for path in files)
    text = control(architecture, _depends(source, files), kilobytes)
    (root / "DEBIAN/control").write_text(text, encoding="utf-8")
    package = out / f"hexwright_{VERSION}_{architecture}.deb"
    run("dpkg-deb", "--root-owner-group", "-Zzstd", "-z9", "--build", root, package)
    return package


def _depends(source: Path, files: list[Path]) -> str:
    """Return the packages that the bundle's files link to. A missing library stops the build."""
    (source / "debian/control").write_text(
        "Source: hexwright\n\nPackage: hexwright\nArchitecture: any\n"
    )
    linked = [path for path in files if ".so" in path.suffixes or path.name == "hexwright"]
    folders = sorted({f"-l{path.parent}" for path in linked if path.name.startswith("lib")})
    tool = ("dpkg-shlibdeps", "-O", "--warnings=0", "-xhexwright")
    output = run(*tool, *folders, *linked, cwd=source, capture=True)
    return output.strip().removeprefix("shlibs:Depends=")


def _build_archive(out: Path) -> Path:
    def anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
        member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
        return member

    name = f"hexwright-{VERSION}"
    path = out / f"{name}-linux-{platform.machine()}.tar.gz"
    with tarfile.open(path, "w:gz", compresslevel=6) as archive:
        archive.add(WORK / "deb/debian/hexwright/usr/lib/hexwright", name, filter=anonymous)
        archive.add(CHECKOUT / "LICENSE", f"{name}/LICENSE", filter=anonymous)
        archive.add(ICONS / "256.png", f"{name}/hexwright.png", filter=anonymous)
    return path
