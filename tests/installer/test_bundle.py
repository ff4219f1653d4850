"""The cheap parts of installer/build.py. The bundle itself is tried by its build."""

import configparser
import plistlib
import re
import sys
from importlib.metadata import distribution
from pathlib import Path
from xml.etree import ElementTree

import pytest

from support.paths import CHECKOUT

with pytest.MonkeyPatch.context() as patch:
    patch.syspath_prepend(CHECKOUT / "installer")
    from bundle import contents, icons, licences, linux, macos, notices, project, smoke, windows

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="of the Linux wheels and package")


def test_what_is_loaded_by_name_is_listed():
    modules = set(contents.own_modules())
    rule_sets = ("air", "campaign", "skirmish", "wargame")
    assert {f"hexwright_engine.rules.{name}" for name in rule_sets} < modules
    assert "hexwright_engine.api" in modules
    data = {Path(folder, Path(file).name).as_posix() for file, folder in contents.own_data()}
    assert data > {
        "hexwright/host/page/play/planner.js",
        "hexwright_resources/theme/window.qss",
        "hexwright_maps/1-first-flight.toml",
        "hexwright_maps/coast-7.jpg",
        "hexwright_resources/words/ru/air.toml",
        "hexwright_resources/translations/fi/LC_MESSAGES/hexwright.mo",
    }


def test_the_fonts_go_in_with_every_style():
    data = {Path(folder, Path(file).name).as_posix() for file, folder in contents.data_packages()}
    styles = ("Regular", "Bold", "Italic", "BoldItalic")
    assert data > {f"font_roboto/files/Roboto-{style}.ttf" for style in styles}
    assert data > {"fontpkg_inter/__init__.py", "xstatic/pkg/leaflet/data/leaflet.js"}


def test_the_program_uses_no_part_of_qt_that_is_left_out():
    sources = (file.read_text(encoding="utf-8") for file in (CHECKOUT / "app").rglob("*.py"))
    used = {name for text in sources for name in re.findall(r"PySide6\.Qt(\w+)", text)}
    assert "Widgets" in used
    assert used <= contents.QT_LIBRARIES
    assert not {f"PySide6.Qt{name}" for name in used} & set(contents.EXCLUDED_MODULES)


@pytest.mark.parametrize(
    ("kept", "dropped"),
    [
        ("PySide6/Qt/lib/libQt6Svg.so.6", "PySide6/Qt/lib/libQt6VirtualKeyboard.so.6"),
        ("PySide6/Qt6Gui.dll", "PySide6/Qt6Quick.dll"),
        ("PySide6/Qt/lib/QtGui.framework/Versions/A/QtGui", "QtPdf"),
        ("PySide6/plugins/platforms/qwindows.dll", "PySide6/Qt/plugins/platforms/libqvnc.so"),
        ("PySide6/Qt/translations/qtbase_ru.qm", "PySide6/Qt/translations/qtbase_de.qm"),
    ],
)
def test_only_the_needed_parts_of_qt_are_kept(kept, dropped):
    assert contents.is_wanted(kept, f"/venv/{kept}")
    assert not contents.is_wanted(dropped, f"/venv/{dropped}")


def test_the_system_keeps_its_own_libraries_but_python():
    names = ("libstdc++.so.6", "libreadline.so.8", "libpython3.11.so.1.0", "libxcb-cursor.so.0")
    kept = [name for name in names if contents.is_wanted(name, f"/usr/lib/x86_64/{name}")]
    assert kept == ["libpython3.11.so.1.0", "libxcb-cursor.so.0"]


def test_a_choice_or_an_exception_is_not_the_gpl_alone():
    assert licences.is_gpl_only("GPL-2.0-only OR GPL-3.0-only")
    assert licences.is_gpl_only("MIT AND AGPL-3.0-only")
    assert not licences.is_gpl_only("LGPL-3.0-only OR GPL-3.0-only")
    assert not licences.is_gpl_only("GPL-3.0-or-later WITH GCC-exception-3.1")


@on_linux
class TestLicences:
    @pytest.fixture(autouse=True)
    def _few_wheels(self, monkeypatch, tmp_path):
        monkeypatch.setattr(licences, "FOLDER", tmp_path / "licences")
        wheels = [distribution(name) for name in ("pyvips-binary", "shapely")]
        monkeypatch.setattr(licences, "distributions", lambda: wheels)
        self.sources = [str(file.locate()) for wheel in wheels for file in wheel.files]

    def test_an_lgpl_library_gets_its_notice_source_and_text(self):
        texts = {file.stem: file.read_text("utf-8") for file in licences.write(self.sources)}
        assert "https://github.com/libvips/libvips" in texts["libvips"]
        assert "You may replace them" in texts["GEOS and Shapely"]
        assert "GNU LESSER GENERAL PUBLIC LICENSE" in texts["Text of LGPL-3"]
        assert "Python Software Foundation" in texts["Python"]
        assert project.AUTHOR in texts["Hexwright"]

    @pytest.mark.parametrize(
        ("file", "why"),
        [
            (f"{sys.base_prefix}/lib/readline.cpython-311.so", "under the GPL"),
            ("/opt/libstray.so.1", "not known"),
        ],
    )
    def test_a_doubtful_file_stops_the_build(self, file, why):
        with pytest.raises(project.BuildError, match=why):
            licences.write([file])

    def test_pythons_licence_is_found_where_conda_puts_it_on_windows(self, monkeypatch, tmp_path):
        (tmp_path / "LICENSE_PYTHON.txt").write_text("Python's terms")
        (tmp_path / "LICENSE.txt").write_text("The installer's terms")
        monkeypatch.setattr(licences.sysconfig, "get_path", lambda _name: str(tmp_path / "Lib"))
        monkeypatch.setattr(sys, "base_prefix", str(tmp_path))
        texts = {file.stem: file.read_text("utf-8") for file in licences.write([])}
        assert "Python's terms" in texts["Python"]

    def test_a_library_that_is_not_listed_stops_the_build(self, monkeypatch):
        monkeypatch.setattr(notices, "embedded", dict)
        with pytest.raises(project.BuildError, match=r"holds libgeos|holds libvips"):
            licences.write(self.sources)


@on_linux
def test_the_package_ties_menu_file_type_icons_and_command(qapp, tmp_path, monkeypatch):
    monkeypatch.setattr(icons, "ICONS", tmp_path / "icons")
    icons.draw()
    assert (tmp_path / "icons/hexwright.icns").read_bytes()[:4] == b"icns"
    (tmp_path / "bundle/_internal/licences").mkdir(parents=True)
    (tmp_path / "bundle/hexwright").touch()
    linux.copy_package_files(tmp_path / "root", tmp_path / "bundle", tmp_path / "icons")

    usr = tmp_path / "root/usr"
    desktop = configparser.ConfigParser(interpolation=None)
    desktop.read(usr / "share/applications/hexwright.desktop", encoding="utf-8")
    entry = desktop["Desktop Entry"]
    [kind] = ElementTree.parse(usr / "share/mime/packages/hexwright.xml").getroot()
    assert entry["MimeType"] == f"{kind.get('type')};" == f"{project.MEDIA_TYPE};"
    assert kind.find("{*}glob").get("pattern") == "*.hexw"
    assert (usr / "bin" / entry["Exec"].split()[0]).stat().st_mode & 0o777 == 0o755
    assert (usr / f"share/icons/hicolor/48x48/apps/{entry['Icon']}.png").exists()
    assert (usr / "share/doc/hexwright/licences").is_dir()


def test_inno_setup_is_given_every_name_that_it_uses():
    script = (project.RECIPES / "hexwright.iss").read_text(encoding="ascii")
    assert set(re.findall(r"\{#(\w+)\}", script)) == set(windows.DEFINES)


def test_the_app_opens_the_type_that_it_declares():
    info = plistlib.loads(plistlib.dumps(macos.INFO))
    [opened], [declared] = info["CFBundleDocumentTypes"], info["UTExportedTypeDeclarations"]
    assert opened["LSItemContentTypes"] == [declared["UTTypeIdentifier"]]


def test_the_trial_still_fits_the_commands(qapp, tmp_path, monkeypatch, capsys):
    pytest.importorskip("rasterio")
    from hexwright import language
    from hexwright.cli import entry_point

    def ask(*words):
        try:
            status = entry_point.main(list(map(str, words)))
        except SystemExit as stop:
            status = stop.code
        said = capsys.readouterr()
        assert status == 0, said.err
        return said.out

    monkeypatch.chdir(tmp_path)
    try:
        smoke.check_commands(ask, tmp_path)
    finally:
        language.set_report_language("")
