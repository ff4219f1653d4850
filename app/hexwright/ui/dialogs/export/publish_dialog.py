"""The dialog that publishes a turn."""

from pathlib import Path

from PySide6.QtCore import QMimeData, QTimer
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QFileDialog,
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from hexwright import user_data
from hexwright.document.document import Document
from hexwright.export import publish_turn, report_markup
from hexwright.export.publish_turn import Pictures
from hexwright.ui.dialogs.export.file_names import default_stem
from hexwright.ui.dialogs.export.publish_choices import PublishChoices
from hexwright.ui.dialogs.export.publish_drafts import PublishDrafts
from hexwright.ui.dialogs.export.publish_preview import PublishPreview
from hexwright.ui.widgets import basics, common_dialogs, language_menu, theme
from hexwright.ui.widgets.base_dialog import Dialog, available_size
from hexwright.ui.widgets.basics import Chooser
from hexwright_engine.errors import HexwrightError, InvalidValue
from hexwright_engine.model.state import GM
from hexwright_engine.ruleset.names import turn_or_round
from hexwright_engine.session import stories
from hexwright_engine.session.seats import Seat
from hexwright_engine.session.turn_report import has_acted, latest_turn
from hexwright_engine.text import _

_REPORT_HEIGHT = 170
_MAX_LISTED_FILES = 12


class PublishDialog(Dialog):
    """A dialog that writes each reader's pictures and report, with an exact preview of them."""

    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(_("Publish the turn"))
        self._editor = document.editor
        self._view = view = document.view_state.view
        self.outcome = ""
        """What was done, for the status bar."""
        self._store = self._new_store()
        self._messages: list[str] = []
        self._readers = publish_turn.allowed_readers(view)
        self._stem = default_stem(document)
        self._drafts, self._story_key = PublishDrafts(document), f"story-{view.turn}"

        self.reader = Chooser((str(n), seat.title(view)) for n, seat in enumerate(self._readers))
        self.choices = PublishChoices(
            self._drafts,
            set(self._readers.values()),
            view,
            opening=view.turn == 1 and not has_acted(self._editor.session, view),
        )
        self.story = QPlainTextEdit(tabChangesFocus=True)
        self.story.setPlaceholderText(_("Your story. Every reader gets it, as you type it."))
        self.story.setMinimumHeight(2 * self.fontMetrics().height())
        self.story.setPlainText(self._drafts.get(self._story_key))
        path = document.storage.path
        parent_folder = path.absolute().parent if path else user_data.last_folder()
        self._default_folder = parent_folder / turn_or_round(
            view, _("{name} turns"), _("{name} rounds")
        ).format(name=self._stem)
        self.folder = QLineEdit(self._drafts.get("folder") or str(self._default_folder))
        self.preview = PublishPreview()
        self.report = QPlainTextEdit(readOnly=True)
        self.report.setMinimumHeight(min(_REPORT_HEIGHT, available_size(self).height() // 5))
        self.message_chooser = Chooser()
        self.copy_picture = basics.button(_("Copy the picture"), lambda: self._copy(text=False))
        self.copy_report = basics.button(_("Copy the report"), lambda: self._copy(image=False))
        self.publish = theme.with_role(basics.button(_("Publish"), self._publish), "primary")
        self._lay_out()

        self._preview_timer = QTimer(self, singleShot=True, interval=120)
        self._preview_timer.timeout.connect(self.show_preview)
        for signal in (self.reader.chosen, self.choices.pictures_changed):
            signal.connect(lambda: self._preview_timer.start())
        for signal in (self.reader.chosen, self.choices.report_changed, self.story.textChanged):
            signal.connect(lambda: self._show_report())
        self.preview.tabs.currentChanged.connect(lambda: self._enable_copying())
        self.message_chooser.chosen.connect(lambda: self._show_message())
        self.choices.language.chosen.connect(self._set_language)
        self._story_timer = QTimer(self, singleShot=True, interval=1000)
        self._story_timer.timeout.connect(self._save_story)
        self.story.textChanged.connect(self._story_timer.start)
        self.finished.connect(lambda: self._preview_timer.stop())
        self.finished.connect(lambda: self._save_story())
        self._show_report()
        self.preview.tabs.addTab(" ")  # So that their height is allowed for.
        self.shrink_to_fit(self.preview.area)
        self.show_preview()

    def _lay_out(self) -> None:
        form = basics.form()
        form.addRow(_("Preview and copy for"), self.reader)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close, self)
        buttons.addButton(self.publish, QDialogButtonBox.ButtonRole.ActionRole)
        # Enter only ends the typing of a number: it must neither publish nor lose the story.
        buttons.button(QDialogButtonBox.StandardButton.Close).setAutoDefault(False)
        self.publish.setShortcut("Ctrl+Return")
        buttons.rejected.connect(self.reject)
        side = QVBoxLayout()
        side.addLayout(form)
        side.addWidget(self.choices)
        side.addWidget(self.story, 1)
        if self._players_stories(latest_turn(self._editor.session, self._view)):
            side.addWidget(basics.button(_("Add the players' stories"), self._add_stories))
        side.addWidget(basics.label(_("Write every reader's files into")))
        side.addWidget(basics.row(self.folder, basics.button(_("Choose…"), self._choose_folder)))
        side.addWidget(buttons)
        shown = QVBoxLayout()
        shown.addWidget(self.preview)
        shown.addWidget(self.report, 1)
        shown.addWidget(basics.row(self.message_chooser, None, self.copy_picture, self.copy_report))
        outer = QHBoxLayout(self)
        outer.addLayout(shown, 1)
        outer.addLayout(side)

    def _new_store(self) -> publish_turn.PictureStore:
        return publish_turn.PictureStore(self._editor.session, self._editor.view_state.image_cache)

    def _previewed_reader(self) -> Seat:
        return list(self._readers)[self.reader.currentIndex()]

    def _players_stories(self, since: int) -> list[stories.Story]:
        view = self._view
        return stories.stories(self._editor.session, since, view.turn) if view.viewer == GM else []

    def _add_stories(self) -> None:
        """Add what the players wrote in the reported turns, as text that the GM can edit."""
        options = self._report_options()
        escape = report_markup.MARKUPS[options.markup].escape
        since = options.since or latest_turn(self._editor.session, self._view)
        for story in self._players_stories(since):
            line = escape(f"{story.seat.title(self._view)}: {story.text}")
            if line not in (written := self.story.toPlainText()):
                self.story.appendPlainText(f"\n{line}" if written else line)

    def _save_story(self) -> None:
        self._story_timer.stop()
        self._drafts.save(self._story_key, self.story.toPlainText())

    def _set_language(self, code: str) -> None:
        language_menu.set_report_language(code)
        self._store = self._new_store()
        self._show_report()
        self._preview_timer.start()

    def _choose_folder(self) -> None:
        start = str(Path(self.folder.text()).parent)
        if name := QFileDialog.getExistingDirectory(self, _("Choose a folder"), start):
            self.folder.setText(name)

    def _report_options(self) -> publish_turn.ReportOptions:
        return self.choices.report_options(self.story.toPlainText())

    def _draw(self, readers: list[Seat]) -> dict[Seat, Pictures] | None:
        """Return each reader's pictures, or None if cancelled."""
        kinds, options = self.choices.picture_kinds(), self.choices.picture_options()
        store = self._store  # A cancelled job may finish after the language has changed.

        def job(progress: common_dialogs.Progress) -> dict[Seat, Pictures]:
            return {each: store.pictures_for(each, kinds, options, progress) for each in readers}

        return common_dialogs.run_with_progress(self, _("Drawing the picture…"), job)

    def show_preview(self) -> None:
        self._preview_timer.stop()
        reader = self._previewed_reader()
        remark = _("This shows every secret.") if reader.viewer == GM else ""
        self.preview.set_pictures((self._draw([reader]) or {}).get(reader, {}), remark)
        self._enable_copying()

    def _enable_copying(self) -> None:
        self.copy_picture.setEnabled(self.preview.shown is not None)

    def _show_report(self) -> None:
        self._messages = publish_turn.report_for(
            self._editor.session, self._previewed_reader(), self._report_options()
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
        self.choices.save()  # A GM who only copies wants the same choices next turn, too.
        data = QMimeData()
        if image:
            self.show_preview()  # It may still be of the reader who was chosen before.
        if image and self.preview.shown:
            data.setImageData(QImage.fromData(self.preview.shown.data))
        if text:
            data.setText(self._messages[self.message_chooser.currentIndex()])
            self.message_chooser.setCurrentIndex(
                min(self.message_chooser.currentIndex() + 1, self.message_chooser.count() - 1)
            )
        QGuiApplication.clipboard().setMimeData(data)

    def _files(self, drawn: dict[Seat, Pictures]) -> dict[str, bytes]:
        """Return the files by name. Raise InvalidValue if a reader's map could not be drawn."""
        session, options = self._editor.session, self._report_options()
        for reader, pictures in drawn.items():
            if isinstance(cause := pictures.get("map"), str):
                message = _("Nothing was written. {reader}: {cause}")
                raise InvalidValue(message.format(reader=reader.title(self._view), cause=cause))
        publications = {
            reader: publish_turn.publication_for(session, reader, pictures, options)
            for reader, pictures in drawn.items()
        }
        stem = publish_turn.file_stem(session, next(iter(drawn)).viewer, self._stem, options)
        return publish_turn.files_by_name(self._view, publications, stem)

    def _confirm_missing(self, drawn: dict[Seat, Pictures]) -> bool:
        causes = {
            f"{_(publish_turn.PICTURE_KINDS[kind])}: {cause}": None
            for pictures in drawn.values()
            for kind, cause in pictures.items()
            if isinstance(cause, str)
        }
        question = _("Some pictures cannot be made. Publish without them?")
        return self._confirm(question, list(causes), _("Publish"))

    def _confirm_replace(self, names: list[str]) -> bool:
        question = turn_or_round(
            self._view,
            _("This turn has been published before. Replace these files?"),
            _("This round has been published before. Replace these files?"),
        )
        return self._confirm(question, names, _("Replace"))

    def _confirm(self, question: str, lines: list[str], answer: str) -> bool:
        """Return whether to go on: at once if there are no lines, and else by asking."""
        listed = lines[:_MAX_LISTED_FILES] + ["…"] * (len(lines) > _MAX_LISTED_FILES)
        return not lines or common_dialogs.confirm(self, "\n".join([question, "", *listed]), answer)

    def _write(self, folder: Path) -> bool:
        """Write the chosen readers' files, and return whether that was done."""
        groups = self.choices.groups
        readers = [reader for reader, group in self._readers.items() if groups[group].isChecked()]
        if not self.folder.text().strip():
            raise InvalidValue(_("Choose a folder for the files."))
        if not readers:
            raise InvalidValue(_("Choose at least one reader, under “Readers”."))
        if (drawn := self._draw(readers)) is None:
            return False
        files = self._files(drawn)
        conflicts = publish_turn.conflicting_files(files, folder)
        if agreed := self._confirm_missing(drawn) and self._confirm_replace(conflicts):
            publish_turn.write_files(files, folder)
        return agreed

    def _publish(self) -> None:
        self.choices.finish_typing()
        self._preview_timer.stop()
        folder = Path(self.folder.text().strip())
        try:
            written = self._write(folder)
        except HexwrightError as error:
            common_dialogs.show_error(self, error)
            written = False
        if not written:
            self.show_preview()
            return
        self._drafts.save("folder", "" if folder == self._default_folder else str(folder))
        self.message_chooser.setCurrentIndex(0)
        self._copy()
        message = turn_or_round(
            self._view,
            _("Wrote the turn into {folder}. On the clipboard: {reader}."),
            _("Wrote the round into {folder}. On the clipboard: {reader}."),
        )
        self.outcome = message.format(folder=folder, reader=self.reader.currentText())
        if len(self._messages) == 1:
            self.accept()
        else:  # The other messages are still to be copied.
            told = _("Published. Paste the first message, then copy the next here.")
            self.preview.facts.setText(told)
