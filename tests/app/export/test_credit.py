"""A map's credit on each kind of export."""

import pypdfium2
import pytest

from hexwright.cli import entry_point
from hexwright_engine.files import images
from support.files import other_maps

CREDIT = "Hill Games <b> & friends"


def export(folder, name, credit, *options):
    (folder / "map.png").write_bytes(other_maps.plain(other_maps.GREEN, 64))
    game, out = folder / f"{len(credit)}.hexw", folder / f"{len(credit)}-{name}"
    new = ["new", game, "--image", folder / "map.png", "--columns", "4", "--credit", credit]
    for command in (new, ["export", game, out, *options]):
        assert entry_point.main(list(map(str, command))) == 0
    return out


@pytest.mark.parametrize("options", [("--width", "400"), ("--phone",)])
def test_a_picture_gains_a_line_of_text(tmp_path, options):
    bare, credited = (
        images.decode(export(tmp_path, "out.png", credit, *options).read_bytes()).numpy()
        for credit in ("", CREDIT)
    )
    assert credited[len(bare) :].min() < 140


def test_a_drawing_has_it_as_text(tmp_path):
    text = export(tmp_path, "out.svg", CREDIT).read_text(encoding="utf-8")
    assert "Hill Games &lt;b&gt; &amp; friends" in text


def test_every_printed_page_has_it(tmp_path):
    document = pypdfium2.PdfDocument(export(tmp_path, "out.pdf", CREDIT).read_bytes())
    texts = [" ".join(page.get_textpage().get_text_bounded().split()) for page in document]
    assert [CREDIT in text for text in texts] == [True, True]


@pytest.mark.parametrize("options", [(), ("--opening",)])
def test_a_text_report_ends_with_it(tmp_path, options):
    bare, credited = (
        export(tmp_path, "out.md", credit, *options).read_text(encoding="utf-8")
        for credit in ("", CREDIT)
    )
    assert credited == bare + "\n*Map: Hill Games \\<b\\> \\& friends*\n"
