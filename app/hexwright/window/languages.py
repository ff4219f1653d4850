"""The Language menu, and what is remembered of it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu, QWidget

from hexwright import home, language
from hexwright_engine.text import _

WINDOW, REPORTS = "language", "report-language"
"""The settings. Each holds a language's code, or nothing for the usual one."""


def chosen(setting: str) -> str:
    code = str(home.settings().value(setting, ""))
    return code if code in language.NAMES else ""


def _of_window() -> str:
    # Windows and macOS do not name their language in the environment, where gettext looks.
    return chosen(WINDOW) or language.first_known(QLocale.system().uiLanguages())


def recall() -> None:
    """Speak as was chosen. What is already on the screen stays as it is."""
    code, application = _of_window(), QCoreApplication.instance()
    assert application
    language.use(code)
    language.use_for_reports(chosen(REPORTS))
    translator = application.findChild(QTranslator, "qt") or QTranslator(application)
    translator.setObjectName("qt")  # For the words of Qt's own buttons and dialogs.
    application.removeTranslator(translator)
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if translator.load(f"qtbase_{code}", folder):
        application.installTranslator(translator)


def report_choices() -> list[tuple[str, str]]:
    return [("", _("The same as the window")), *language.NAMES.items()]


def choose_for_reports(code: str) -> None:
    home.settings().setValue(REPORTS, code)
    language.use_for_reports(code)


class LanguageMenu(QMenu):
    def __init__(self, window: QWidget, rebuild: Callable[[], object]) -> None:
        super().__init__(_("&Language"), window)
        self._rebuild = rebuild
        self._offer(self, WINDOW, [("", _("The same as the system")), *language.NAMES.items()])
        self.addSeparator()
        self._offer(self.addMenu(_("&Reports and pictures")), REPORTS, report_choices())

    def _offer(self, menu: QMenu, setting: str, choices: list[tuple[str, str]]) -> None:
        choose = self._choose_for_window if setting == WINDOW else choose_for_reports
        actions = {code: menu.addAction(name, partial(choose, code)) for code, name in choices}

        group = QActionGroup(menu)
        for action in actions.values():
            group.addAction(action).setCheckable(True)
        menu.aboutToShow.connect(lambda: actions[chosen(setting)].setChecked(True))

    def _choose_for_window(self, code: str) -> None:
        home.settings().setValue(WINDOW, code)
        recall()
        self._rebuild()
