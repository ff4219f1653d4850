"""What the guide sets in bold is what the window or the players' page says."""

import re

from support.paths import CHECKOUT


def quoted_texts():
    """Return the source's strings, without the marks of mnemonics."""
    files = (file for folder in ("app", "engine") for file in (CHECKOUT / folder).rglob("*"))
    source = "".join(file.read_text("utf-8") for file in files if file.suffix in {".py", ".js"})
    return {text.replace("&", "") for text in re.findall(r'"([^"\n]*)"', source)}


def test_every_bold_word_is_in_the_program():
    texts = quoted_texts()
    bold = {
        (page.name, words)
        for page in CHECKOUT.glob("docs/guide/*.md")
        for path in re.findall(r"\*\*(.+?)\*\*", " ".join(page.read_text("utf-8").split()))
        for words in path.split(" › ")
    }
    assert ("forum.md", "Publish") in bold
    assert sorted((page, words) for page, words in bold if words not in texts) == []
