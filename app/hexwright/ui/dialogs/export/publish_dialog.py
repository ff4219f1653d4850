"""The dialog that publishes a turn."""

from pathlib import Path

from PySide6.QtCore import QMimeData, QSize, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QImage, QPixmap
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QFileDialog,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from hexwright import user_data
from hexwright.document.document import Document
from hexwright.export import picture, picture_settings, publish_turn, size_limits
from hexwright.export.fit_to_size import EncodedPicture
from hexwright.export.report_markup import MARKUPS
from hexwright.ui.dialogs.export.file_names import default_stem
from hexwright.ui.dialogs.export.picture_dialog import remembered_width
from hexwright.ui.dialogs.export.publish_drafts import PublishDrafts
from hexwright.ui.widgets import basics, common_dialogs, language_menu
from hexwright.ui.widgets.base_dialog import Dialog, available_size
from hexwright.ui.widgets.basics import Chooser
from hexwright_engine.errors import HexwrightError, InvalidValue
from hexwright_engine.model.state import GM
from hexwright_engine.session.seats import viewer_choices
from hexwright_engine.text import _, ngettext

_PREVIEW = QSize(720, 400)
_REPORT_HEIGHT = 200


class PublishDialog(Dialog):
    """A dialog that writes each reader's picture and report, with an exact preview of them."""

    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(_("Publish the turn"))
        self._editor, view = document.editor, document.view_state.view
        self.outcome = ""
        """What was done, for the status bar."""
        self._pictures: dict[tuple[str, publish_turn.PictureOptions], EncodedPicture | str] = {}
        """The pictures drawn so far, or for each that failed the reason why."""
        self._messages: list[str] = []
        self._shown: EncodedPicture | None = None
        self._readers = publish_turn.allowed_readers(view)
        self._names = dict(viewer_choices(view))
        self._stem = default_stem(document)

        self.reader = Chooser((key, self._names[key]) for key in self._readers)
        self.markup = Chooser((key, _(each.name)) for key, each in MARKUPS.items())
        self.language = Chooser(language_menu.report_language_choices())
        self.language.set_key(language_menu.saved_language(language_menu.REPORTS_SETTING))
        self.language.setSizeAdjustPolicy(Chooser.SizeAdjustPolicy.AdjustToContents)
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
        self.since = basics.spin_box(0, view.turn)
        self.since.setSpecialValueText(_("The latest"))
        self.story = QPlainTextEdit(tabChangesFocus=True)
        self.story.setPlaceholderText(_("Your story. Every reader gets it, as you type it."))
        path = document.storage.path
        parent_folder = path.absolute().parent if path else user_data.last_folder()
        default_folder = parent_folder / _("{name} turns").format(name=self._stem)
        self._drafts, self._story_key = PublishDrafts(document), f"story-{view.turn}"
        self.story.setPlainText(self._drafts.get(self._story_key))
        self.folder = QLineEdit(self._drafts.get("folder") or str(default_folder))
        self._default_folder = default_folder
        self.preview = QLabel(alignment=Qt.AlignmentFlag.AlignCenter, wordWrap=True)
        self.preview.setTextFormat(Qt.TextFormat.PlainText)
        self.preview.setMinimumSize(_PREVIEW)
        self.facts = basics.label(wrap=True)
        self.report = QPlainTextEdit(readOnly=True)
        self.report.setMinimumHeight(min(_REPORT_HEIGHT, available_size(self).height() // 4))
        self.message_chooser = Chooser()
        self.copy_picture = basics.button(_("Copy the picture"), lambda: self._copy(text=False))
        self.copy_report = basics.button(_("Copy the report"), lambda: self._copy(image=False))
        self.publish = basics.button(_("Publish"), self._publish)
        self._lay_out()
        self._load_settings()

        self._preview_timer = QTimer(self, singleShot=True, interval=120)
        self._preview_timer.timeout.connect(self.show_preview)
        changes = [self.reader.chosen, self.site.chosen, self.crop.clicked]
        for signal in (*changes, self.limit.valueChanged, self.picture_width.valueChanged):
            signal.connect(lambda: self._preview_timer.start())
        report_changes = [self.reader.chosen, self.markup.chosen, self.since.valueChanged]
        for signal in (*report_changes, self.story.textChanged):
            signal.connect(lambda: self._show_report())
        self.message_chooser.chosen.connect(lambda: self._show_message())
        self.language.chosen.connect(self._set_language)
        self._story_timer = QTimer(self, singleShot=True, interval=1000)
        self._story_timer.timeout.connect(self._save_story)
        self.story.textChanged.connect(self._story_timer.start)
        self.finished.connect(lambda: self._preview_timer.stop())
        self.finished.connect(lambda: self._save_story())
        self._show_report()
        self.shrink_to_fit(self.preview)
        self.show_preview()

    def _lay_out(self) -> None:
        self._form = form = basics.form()
        form.addRow(_("Preview and copy for"), self.reader)
        form.addRow(_("Report from turn"), self.since)
        form.addRow(_("Language"), self.language)
        form.addRow(_("Markup"), self.markup)
        form.addRow(_("Picture for"), self.site)
        form.addRow(_("At most, KiB"), self.limit)
        form.addRow(_("Widest, px"), self.picture_width)
        form.addRow(self.crop)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close, self)
        buttons.addButton(self.publish, QDialogButtonBox.ButtonRole.ActionRole)
        # Enter only ends the typing of a number: it must neither publish nor lose the story.
        buttons.button(QDialogButtonBox.StandardButton.Close).setAutoDefault(False)
        self.publish.setShortcut("Ctrl+Return")
        buttons.rejected.connect(self.reject)
        side = QVBoxLayout()
        side.addLayout(form)
        side.addWidget(self.story, 1)
        side.addWidget(basics.label(_("Write every reader's files into")))
        side.addWidget(basics.row(self.folder, basics.button(_("Choose…"), self._choose_folder)))
        side.addWidget(buttons)
        shown = QVBoxLayout()
        shown.addWidget(self.preview)
        shown.addWidget(self.facts)
        shown.addWidget(self.report, 1)
        shown.addWidget(basics.row(self.message_chooser, None, self.copy_picture, self.copy_report))
        outer = QHBoxLayout(self)
        outer.addLayout(shown, 1)
        outer.addLayout(side)

    def _load_settings(self) -> None:
        settings = user_data.settings()
        for key, box in (("publish-markup", self.markup), ("publish-site", self.site)):
            if box.findData(stored := str(settings.value(key, ""))) >= 0:
                box.set_key(stored)
        for key, spin in (("publish-limit", self.limit), ("publish-width", self.picture_width)):
            if (stored := str(settings.value(key, ""))).isdecimal():
                spin.setValue(min(int(stored), spin.maximum()))

    def _save_settings(self) -> None:
        settings = user_data.settings()
        settings.setValue("publish-markup", self.markup.key)
        settings.setValue("publish-site", self.site.key)
        settings.setValue("publish-limit", self.limit.value())
        settings.setValue("publish-width", self.picture_width.value())
        folder = self.folder.text().strip()
        self._drafts.save("folder", "" if Path(folder) == self._default_folder else folder)

    def _save_story(self) -> None:
        self._story_timer.stop()
        self._drafts.save(self._story_key, self.story.toPlainText())

    def _set_language(self, code: str) -> None:
        language_menu.set_report_language(code)
        self._pictures = {}
        self._show_report()
        self._preview_timer.start()

    def _choose_folder(self) -> None:
        start = str(Path(self.folder.text()).parent)
        if name := QFileDialog.getExistingDirectory(self, _("Choose a folder"), start):
            self.folder.setText(name)

    def _picture_options(self) -> publish_turn.PictureOptions:
        limit = size_limits.PRESETS.get(self.site.key) or size_limits.SizeLimit(
            self.limit.value() * size_limits.KIB
        )
        return publish_turn.PictureOptions(limit, self.picture_width.value(), self.crop.isChecked())

    def _report_options(self) -> publish_turn.ReportOptions:
        return publish_turn.ReportOptions(
            self.markup.key, self.story.toPlainText(), self.since.value() or None
        )

    def _draw(self, readers: list[str]) -> dict[str, EncodedPicture | str] | None:
        """Return each reader's picture or the reason why there is none, or None if cancelled.

        Each is drawn only once, so that what is written is what was shown.
        """
        options, session, image_cache = (
            self._picture_options(),
            self._editor.session,
            self._editor.view_state.image_cache,
        )
        pictures = self._pictures  # A cancelled job may finish after the language has changed.

        def job(progress: common_dialogs.Progress) -> dict[str, EncodedPicture | str]:
            for reader in readers:
                if (key := (reader, options)) not in pictures:
                    try:
                        pictures[key] = publish_turn.picture_for(
                            session, reader, image_cache, options, progress
                        )
                    except HexwrightError as error:
                        pictures[key] = str(error)
            return {reader: pictures[reader, options] for reader in readers}

        return common_dialogs.run_with_progress(self, _("Drawing the picture…"), job)

    def show_preview(self) -> None:
        self._preview_timer.stop()
        self._form.setRowVisible(self.limit, self.site.key == "own")
        reader = self.reader.key
        encoded = (self._draw([reader]) or {}).get(reader, "")
        self._shown = None if isinstance(encoded, str) else encoded
        self.copy_picture.setEnabled(self._shown is not None)
        if isinstance(encoded, str):
            self.preview.setText(encoded)
            self.facts.clear()
            return
        pixel_ratio = self.devicePixelRatioF()
        small = QImage.fromData(encoded.data).scaled(
            self.preview.minimumSize() * pixel_ratio,
            Qt.AspectRatioMode.KeepAspectRatio,
            Qt.TransformationMode.SmoothTransformation,
        )
        small.setDevicePixelRatio(pixel_ratio)
        self.preview.setPixmap(QPixmap.fromImage(small))
        facts = [
            _("{format}, {width} × {height} pixels, {size}.").format(
                format=picture.FORMATS[encoded.suffix],
                width=encoded.width,
                height=encoded.height,
                size=size_limits.format_size(len(encoded.data)),
            )
        ]
        if encoded.unlabelled:
            message = ngettext(
                "{count} label has no room: crop the picture, or widen it.",
                "{count} labels have no room: crop the picture, or widen it.",
                encoded.unlabelled,
            )
            facts.append(message.format(count=encoded.unlabelled))
        if reader == GM:
            facts.append(_("This shows every secret."))
        self.facts.setText(" ".join(facts))

    def _show_report(self) -> None:
        self._messages = publish_turn.report_for(
            self._editor.session, self.reader.key, self._report_options()
        )
        count, name = len(self._messages), _("Message {number} of {count}")
        self.message_chooser.set_choices(
            (str(n), name.format(number=n + 1, count=count)) for n in range(count)
        )
        self.message_chooser.setMinimumContentsLength(len(self.message_chooser.itemText(count - 1)))
        self.message_chooser.setVisible(count > 1)
        self._show_message()

    def _show_message(self) -> None:
        self.report.setPlainText(self._messages[self.message_chooser.currentIndex()])

    def _copy(self, *, image: bool = True, text: bool = True) -> None:
        data = QMimeData()
        if image:
            self.show_preview()  # It may still be of the reader who was chosen before.
        if image and self._shown:
            data.setImageData(QImage.fromData(self._shown.data))
        if text:
            data.setText(self._messages[self.message_chooser.currentIndex()])
            self.message_chooser.setCurrentIndex(
                min(self.message_chooser.currentIndex() + 1, self.message_chooser.count() - 1)
            )
        QGuiApplication.clipboard().setMimeData(data)

    def _publications(
        self, pictures: dict[str, EncodedPicture | str]
    ) -> dict[str, publish_turn.Publication]:
        publications = {}
        for reader, encoded in pictures.items():
            if isinstance(encoded, str):
                message = _("Nothing was written. {reader}: {cause}")
                raise InvalidValue(message.format(reader=self._names[reader], cause=encoded))
            publications[reader] = publish_turn.publication_for(
                self._editor.session, reader, encoded, self._report_options()
            )
        return publications

    def _confirm_replace(self, names: list[str]) -> bool:
        question = _("This turn has been published before. Replace these files?")
        return not names or common_dialogs.confirm(
            self, "\n".join([question, "", *names]), _("Replace")
        )

    def _publish(self) -> None:
        for spin in (self.limit, self.picture_width, self.since):
            spin.interpretText()  # The shortcut leaves the focus in a half-typed number.
        self._preview_timer.stop()
        if not self.folder.text().strip():
            common_dialogs.show_error(self, InvalidValue(_("Choose a folder for the files.")))
            return
        if (pictures := self._draw(self._readers)) is None:
            return
        folder = Path(self.folder.text().strip())
        stem = publish_turn.file_stem(self._editor.session, self._readers[0], self._stem)
        try:
            files = publish_turn.files_by_name(self._publications(pictures), stem)
            if not self._confirm_replace(publish_turn.conflicting_files(files, folder)):
                self.show_preview()
                return
            publish_turn.write_files(files, folder)
        except HexwrightError as error:
            common_dialogs.show_error(self, error)
            self.show_preview()
            return
        self._save_settings()
        self.message_chooser.setCurrentIndex(0)
        self._copy()
        message = _("Wrote the turn into {folder}. On the clipboard: {reader}.")
        self.outcome = message.format(folder=folder, reader=self.reader.currentText())
        if len(self._messages) == 1:
            self.accept()
        else:  # The other messages are still to be copied.
            self.facts.setText(_("Published. Paste the first message, then copy the next here."))
