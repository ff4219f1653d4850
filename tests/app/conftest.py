import pytest
from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

from hexwright.ui.window.launch import configure_application
from hexwright.ui.window.main_window import MainWindow
from support.window.driver import Driver


@pytest.fixture(scope="session")
def style_sheet(qapp):
    """Configure the application as the launcher does, and return its style sheet."""
    QLocale.setDefault(QLocale("en_GB"))  # Or a machine might want a decimal comma.
    configure_application(qapp)
    return qapp.styleSheet()


@pytest.fixture
def dressed(qapp, style_sheet, request):
    """The style sheet doubles the cost of a window, so only tests marked `themed` get it."""
    wanted = style_sheet if request.node.get_closest_marker("themed") else ""
    if qapp.styleSheet() != wanted:
        qapp.setStyleSheet(wanted)


@pytest.fixture
def start_window(qtbot, dressed):
    """Opens a window, and gives its driver."""
    drivers = []

    def start():
        window = MainWindow()
        window.showNormal()
        window.resize(1366, 768)
        qtbot.waitExposed(window)
        drivers.append(Driver(qtbot, window))
        drivers[-1].settle()
        return drivers[-1]

    yield start
    QApplication.clipboard().clear()  # The offscreen one would crash at exit, holding our data.
    # A window that was rebuilt in another language has been deleted already.
    for driver in (each for each in drivers if isValid(each.window)):
        driver.document.close()
        driver.window.close()
        driver.window.deleteLater()
        driver.finish()


@pytest.fixture
def gm(start_window):
    return start_window()
