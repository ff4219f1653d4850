"""The Language menu, and the settings that remember its choices."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator
from PySide6.QtWidgets import QMenu, QWidget

from hexwright import language, user_data
from hexwright.ui.widgets import basics
from hexwright_engine.text import _

WINDOW_SETTING, REPORTS_SETTING = "language", "report-language"
"""The keys of the settings. Each holds a language's code, or "" for the default."""


def saved_language(setting: str) -> str:
    """Return the code of the language in this setting, or "" for the default."""
    code = str(user_data.settings().value(setting, ""))
    return code if code in language.NAMES else ""


def _window_language() -> str:
    # Windows and macOS do not name their language in the environment, where gettext looks.
    return saved_language(WINDOW_SETTING) or language.first_supported(
        QLocale.system().uiLanguages()
    )


def apply_saved_languages() -> None:
    """Use the saved languages from now on. What is already on the screen stays as it is."""
    code, application = _window_language(), QCoreApplication.instance()
    assert application
    language.set_language(code)
    language.set_report_language(saved_language(REPORTS_SETTING))
    translator = application.findChild(QTranslator, "qt") or QTranslator(application)
    translator.setObjectName("qt")  # For the words of Qt's own buttons and dialogs.
    application.removeTranslator(translator)
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if translator.load(f"qtbase_{code}", folder):
        application.installTranslator(translator)


def report_language_choices() -> list[tuple[str, str]]:
    """Return the code and name of each language that reports can be in."""
    return [("", _("The same as the window")), *language.NAMES.items()]


def set_report_language(code: str) -> None:
    """Use this language for reports, and remember it."""
    user_data.settings().setValue(REPORTS_SETTING, code)
    language.set_report_language(code)


class LanguageMenu(QMenu):
    """The menu of languages. It calls `rebuild` when the window's language changes."""

    def __init__(self, window: QWidget, rebuild: Callable[[], object]) -> None:
        super().__init__(_("&Language"), window)
        self._rebuild = rebuild
        basics.add_exclusive_actions(
            self,
            [("", _("The same as the system")), *language.NAMES.items()],
            partial(saved_language, WINDOW_SETTING),
            self._set_window_language,
        )
        self.addSeparator()
        basics.add_exclusive_actions(
            self.addMenu(_("&Reports and pictures")),
            report_language_choices(),
            partial(saved_language, REPORTS_SETTING),
            set_report_language,
        )

    def _set_window_language(self, code: str) -> None:
        user_data.settings().setValue(WINDOW_SETTING, code)
        apply_saved_languages()
        self._rebuild()
