"""The window's look, light and dark: its colours, spacing, headings, cards and buttons.

The style sheet is `theme/window.qss` in the resources. A widget asks for a look by its role, and
so follows a change of theme. Only what paints itself needs `colours()`.
"""

from string import Template
from typing import Literal, NamedTuple, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QFrame, QLabel, QVBoxLayout, QWidget

import hexwright_resources
from hexwright import user_data
from hexwright.render import fonts

GAP, MARGIN = 6, 10
"""The pixels between neighbours, and around the contents of a panel or a card."""
_SETTING = "appearance"
_MIN_POINT_SIZE = 10
_SCHEMES = {"": Qt.ColorScheme.Unknown, "light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
_Widget = TypeVar("_Widget", bound=QWidget)

Role = Literal[
    "",
    "primary",  # The button to press next.
    "chip",  # A small round button that stands for a thing.
    "row",  # A wide button in a list, with its text at the left.
    "link",  # A flat tool button with words in the accent colour.
    "card",
    "banner",  # A tinted frame that calls for attention.
    "bar",
    "tinted-bar",
    "switch",  # A row of tool buttons of which one is down.
    "heading",
    "badge",
    "quote",
    "good",
    "risky",
    "fatal",
]


class Colours(NamedTuple):
    """A theme's colours, by their names in the style sheet."""

    window: str
    surface: str
    """Bars, cards, lists and fields."""
    control: str
    sunken: str
    hover: str
    line: str
    border: str
    text: str
    quiet: str
    disabled: str
    accent: str
    """A fill under white text."""
    accent_hover: str
    link: str
    """The accent as text or as a thin line."""
    tint: str
    """The accent as a background under ordinary text."""
    good: str
    risky: str
    fatal: str


LIGHT = Colours(
    window="#f4f5f8",
    surface="#ffffff",
    control="#ffffff",
    sunken="#eceef3",
    hover="#eceef3",
    line="#e0e3ea",
    border="#c9ced9",
    text="#1c212b",
    quiet="#5f6878",
    disabled="#969ead",
    accent="#3b5bdb",
    accent_hover="#2f4bc0",
    link="#3452cc",
    tint="#e4eafd",
    good="#1b7030",
    risky="#9c4e00",
    fatal="#c01f1f",
)
DARK = Colours(
    window="#181b21",
    surface="#21252d",
    control="#2b303a",
    sunken="#14161b",
    hover="#343a46",
    line="#323743",
    border="#454c5b",
    text="#e6e9ef",
    quiet="#a0a8b7",
    disabled="#6c7483",
    accent="#4263eb",
    accent_hover="#3856d6",
    link="#9db1ff",
    tint="#2b3558",
    good="#8ce99a",
    risky="#ffc078",
    fatal="#ff8787",
)


def colours() -> Colours:
    """Return the colours that are in use."""
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT


# Choosing the theme


def install(application: QApplication) -> None:
    """Give the application its font and the saved appearance, and follow the system's changes."""
    application.setStyle("Fusion")  # The one style that obeys a palette everywhere.
    font = QFont(fonts.families())
    font.setPointSizeF(max(_MIN_POINT_SIZE, application.font().pointSizeF()))
    application.styleHints().colorSchemeChanged.connect(_apply)
    _apply()
    # Last, since the first style sheet gives menus and lists the system's fonts on Windows.
    application.setFont(font)


def appearance() -> str:
    """Return the user's choice: "light", "dark", or "" for the system's."""
    saved = str(user_data.settings().value(_SETTING, ""))
    return saved if saved in _SCHEMES else ""


def set_appearance(choice: str) -> None:
    """Change every window's appearance, and remember it."""
    user_data.settings().setValue(_SETTING, choice)
    _apply()


def _apply() -> None:
    application, scheme = QApplication.instance(), _SCHEMES[appearance()]
    assert isinstance(application, QApplication)
    hints = application.styleHints()
    hints.setColorScheme(scheme)  # For the title bar and the system's own dialogs.
    if scheme == Qt.ColorScheme.Unknown:
        scheme = hints.colorScheme()
    chosen = DARK if scheme == Qt.ColorScheme.Dark else LIGHT
    folder = hexwright_resources.FOLDER / "theme"
    template = Template((folder / "window.qss").read_text("utf-8"))
    sheet = template.substitute(chosen._asdict(), folder=folder.as_posix())
    if sheet != application.styleSheet():
        application.setPalette(_palette(chosen))
        application.setStyleSheet(sheet)


def _palette(chosen: Colours) -> QPalette:
    palette, role = QPalette(QColor(chosen.control), QColor(chosen.window)), QPalette.ColorRole
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    for colour, roles in (
        (chosen.text, texts),
        (chosen.surface, (role.Base, role.ToolTipBase)),
        (chosen.window, (role.AlternateBase,)),
        (chosen.quiet, (role.PlaceholderText,)),
        (chosen.accent, (role.Highlight, role.Accent)),
        ("white", (role.HighlightedText,)),
        (chosen.link, (role.Link, role.LinkVisited)),
        (chosen.border, (role.Mid,)),
        (chosen.hover, (role.Midlight,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(chosen.disabled))
    return palette


# Parts


def with_role(widget: _Widget, role: Role) -> _Widget:
    """Give a widget one of the style sheet's looks, and return it."""
    if (widget.property("role") or "") != role:
        widget.setProperty("role", role)
        widget.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)
    return widget


def title(text: str = "", scale: float = 1.2) -> QLabel:
    """Return a large, bold label: the name of a card, a panel or a page."""
    label = QLabel(text, textFormat=Qt.TextFormat.PlainText)
    font = label.font()
    font.setBold(True)
    font.setPointSizeF(font.pointSizeF() * scale)
    label.setFont(font)
    return label


def heading(text: str = "") -> QLabel:
    """Return a small label in capitals, which stands over a section."""
    label = title(text, 0.85)
    font = label.font()
    font.setCapitalization(QFont.Capitalization.AllUppercase)
    font.setLetterSpacing(QFont.SpacingType.PercentageSpacing, 105)
    label.setFont(font)
    return with_role(label, "heading")


class Card(QFrame):
    """A raised box with round corners. Its contents go in `column`."""

    def __init__(self, *widgets: QWidget) -> None:
        super().__init__()
        with_role(self, "card")
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(MARGIN, MARGIN - 2, MARGIN, MARGIN - 2)
        self.column.setSpacing(GAP)
        for widget in widgets:
            self.column.addWidget(widget)
