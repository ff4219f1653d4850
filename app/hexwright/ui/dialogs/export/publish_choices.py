"""The choices of the Publish dialog, which are remembered from one turn to the next."""

from collections.abc import Collection

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QTabWidget, QWidget

from hexwright import user_data
from hexwright.export import picture_settings, publish_turn, size_limits
from hexwright.export.report_markup import MARKUPS
from hexwright.ui.dialogs.export.disclosure_chooser import DisclosureChooser
from hexwright.ui.dialogs.export.picture_dialog import remembered_width
from hexwright.ui.dialogs.export.publish_drafts import PublishDrafts
from hexwright.ui.widgets import basics, language_menu
from hexwright.ui.widgets.basics import Chooser
from hexwright_engine.model.state import State
from hexwright_engine.ruleset.names import turn_or_round
from hexwright_engine.text import _

_WIDTH = 370


class PublishChoices(QTabWidget):
    """What the post says, which pictures go with it, and for whom files are written."""

    report_changed = Signal()
    pictures_changed = Signal()

    def __init__(
        self, drafts: PublishDrafts, groups: Collection[str], view: State, *, opening: bool
    ) -> None:
        super().__init__()
        self.setMinimumWidth(_WIDTH)
        self._drafts = drafts
        self.post = Chooser(
            [
                ("turn", turn_or_round(view, _("The turn's report"), _("The round's report"))),
                ("opening", _("The opening post")),
            ]
        )
        self.post.set_key("opening" if opening else "turn")
        self.since = basics.spin_box(0, view.turn)
        self.since.setSpecialValueText(_("The latest"))
        self.disclosure = DisclosureChooser(drafts.disclosure())
        self.rule_numbers = basics.check_box(_("Cite the rules' numbers"), False)
        self.markup = Chooser((key, _(each.name)) for key, each in MARKUPS.items())
        self.language = Chooser(language_menu.report_language_choices())
        self.language.set_key(language_menu.saved_language(language_menu.REPORTS_SETTING))
        for chooser in (self.post, self.disclosure, self.language):
            chooser.setSizeAdjustPolicy(Chooser.SizeAdjustPolicy.AdjustToContents)
        self.kinds = {
            key: basics.check_box(_(name), True) for key, name in publish_turn.PICTURE_KINDS.items()
        }
        self.site = Chooser(
            [
                ("phpbb", _("phpBB: 256 KiB")),
                ("discord", _("Discord: 10 MiB")),
                ("own", _("Another limit")),
            ]
        )
        self.limit = basics.spin_box(1, 100 * 1024, 1024)
        self.picture_width = basics.spin_box(
            picture_settings.MIN_WIDTH, picture_settings.MAX_SIDE, remembered_width()
        )
        self.picture_width.setSingleStep(100)
        self.crop = basics.check_box(_("Crop to the action"), False)
        self.groups = {
            key: basics.check_box(_(name), key != "secret")
            for key, name in publish_turn.READER_GROUPS.items()
            if key in groups
        }
        self._lay_out(view)
        self._load()
        self._show_rows()

        for signal in (self.post.chosen, self.site.chosen):
            signal.connect(lambda: self._show_rows())
        for signal in (
            *(each.chosen for each in (self.post, self.markup, self.disclosure)),
            self.since.valueChanged,
            self.rule_numbers.clicked,
        ):
            signal.connect(lambda: self.report_changed.emit())
        for signal in (
            *(each.chosen for each in (self.site, self.disclosure)),
            *(each.valueChanged for each in (self.limit, self.picture_width)),
            *(each.clicked for each in (self.crop, *self.kinds.values())),
        ):
            signal.connect(lambda: self.pictures_changed.emit())

    def _lay_out(self, view: State) -> None:
        text, pictures, readers = QWidget(), QWidget(), QWidget()
        self._text_form = form = basics.form(text)
        form.addRow(_("Publish"), self.post)
        form.addRow(turn_or_round(view, _("Report from turn"), _("Report from round")), self.since)
        form.addRow(_("Of the enemy, tell"), self.disclosure)
        form.addRow(_("Markup"), self.markup)
        form.addRow(_("Language"), self.language)
        form.addRow(self.rule_numbers)
        self._picture_form = form = basics.form(pictures)
        form.addRow(_("Picture for"), self.site)
        form.addRow(_("At most, KiB"), self.limit)
        form.addRow(self.kinds["map"], self.crop)
        form.addRow(_("Widest, px"), self.picture_width)
        form.addRow(self.kinds["phone"])
        form.addRow(self.kinds["plan"])
        form = basics.form(readers)
        form.addRow(basics.label(_("Write files for")))
        for box in self.groups.values():
            form.addRow(box)
        for page, title in ((text, _("Text")), (pictures, _("Pictures")), (readers, _("Readers"))):
            page.setContentsMargins(8, 8, 8, 8)
            self.addTab(page, title)

    def _show_rows(self) -> None:
        self._picture_form.setRowVisible(self.limit, self.site.key == "own")
        self._text_form.setRowVisible(self.since, self.post.key == "turn")

    def _boxes(self) -> dict[str, QCheckBox]:
        return {"crop": self.crop, "rules": self.rule_numbers, **self.kinds, **self.groups}

    def _load(self) -> None:
        settings = user_data.settings()
        for chooser, stored in (
            (self.markup, str(settings.value("publish-markup", ""))),
            (self.site, str(settings.value("publish-site", ""))),
        ):
            if chooser.findData(stored) >= 0:
                chooser.set_key(stored)
        for key, spin in (("publish-limit", self.limit), ("publish-width", self.picture_width)):
            if (stored := str(settings.value(key, ""))).isdecimal():
                spin.setValue(min(int(stored), spin.maximum()))
        for key, box in self._boxes().items():
            box.setChecked(bool(settings.value(f"publish-{key}", box.isChecked(), bool)))

    def save(self) -> None:
        """Remember the choices. What is told of the enemy is remembered for this game alone."""
        settings = user_data.settings()
        settings.setValue("publish-markup", self.markup.key)
        settings.setValue("publish-site", self.site.key)
        settings.setValue("publish-limit", self.limit.value())
        settings.setValue("publish-width", self.picture_width.value())
        for key, box in self._boxes().items():
            settings.setValue(f"publish-{key}", box.isChecked())
        self._drafts.save("disclosure", self.disclosure.key)

    def finish_typing(self) -> None:
        """Take in a half-typed number, which a shortcut leaves as it is."""
        for spin in (self.limit, self.picture_width, self.since):
            spin.interpretText()

    def picture_kinds(self) -> list[str]:
        return [kind for kind, box in self.kinds.items() if box.isChecked()]

    def picture_options(self) -> publish_turn.PictureOptions:
        limit = size_limits.PRESETS.get(self.site.key) or size_limits.SizeLimit(
            self.limit.value() * size_limits.KIB
        )
        width, crop = self.picture_width.value(), self.crop.isChecked()
        return publish_turn.PictureOptions(limit, width, crop, self.disclosure.value)

    def report_options(self, story: str) -> publish_turn.ReportOptions:
        return publish_turn.ReportOptions(
            self.markup.key,
            story,
            self.since.value() or None,
            self.disclosure.value,
            self.rule_numbers.isChecked(),
            self.post.key == "opening",
        )
