"""The manual's links lead somewhere, and nothing in it is out of reach."""

import re

import pytest

from support.paths import CHECKOUT

README = CHECKOUT / "README.md"
MANUAL = sorted(CHECKOUT.glob("docs/**/*.md"))
GUIDE = sorted(CHECKOUT.glob("docs/guide/*.md"))
PAGES = [README, *MANUAL, *sorted(CHECKOUT.glob("resources/**/README.md"))]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def links(page):
    for target in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"\s]+)', prose(page)):
        file, _hash, anchor = target.partition("#")
        yield (page.parent / file).resolve() if file else page, anchor


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(CHECKOUT).as_posix())
def test_every_link_and_anchor_resolves(page):
    broken = [
        f"{file.name}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    assert set(MANUAL) - {file for file, _anchor in links(README)} == set()


@pytest.mark.parametrize("page", GUIDE, ids=lambda page: page.name)
def test_every_page_of_the_guide_has_a_picture(page):
    assert CHECKOUT / "docs/pictures" in {file.parent for file, _anchor in links(page)}


def test_every_page_that_the_code_names_exists():
    folders = ("app", "engine", "installer", "maps", "resources", "tests")
    files = (file for folder in folders for file in (CHECKOUT / folder).rglob("*"))
    texts = (file.read_bytes() for file in files if file.suffix in {".py", ".toml", ".txt"})
    named = {name.decode() for text in texts for name in re.findall(rb"docs/[\w/-]+\.md", text)}
    assert "docs/reference/hosting.md" in named
    assert [name for name in named if not (CHECKOUT / name).exists()] == []


def test_every_picture_is_shown():
    shown = {file for page in PAGES for file, _anchor in links(page)}
    assert set(CHECKOUT.glob("docs/pictures/*")) - shown == set()
