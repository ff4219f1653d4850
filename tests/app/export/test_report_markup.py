"""A report in each markup."""

import re

import pytest

from hexwright.cli import main
from hexwright.export import report_markup
from hexwright_engine.model.reports import ReportItem, ReportSection, TurnReport

NAME = "[url=x]@everyone <@1> *a* _b_ ~c~ `d` ||e|| [/spoiler]</details> http://b :c:\n# d"
LIVE = {
    "bbcode": r"\[url|\[/spoiler|<[@/]",
    "markdown": r"(?<!\\)(\[url|<@|</details|\*a|_b|~c|`d|\|e)",
    "discord": r"(?<!\\)(\[url|<@|\*a|_b|~c|`d|\|e)",
    "whatsapp": r"\*a|_b|~c|`d",
}


def sample(name):
    entry = ReportItem(f"Hit {name}.", name, (f"Then {name}, again.",), bold=(name,))
    sections = [
        ReportSection("", [entry]),
        ReportSection(name, [entry]),
        ReportSection(name, [ReportItem(f"Rolls {name}.")], folded=True),
    ]
    return TurnReport(name, f"For {name}.", sections)


def text_of(report, markup):
    return "\n".join(report_markup.format_messages(report, markup))


@pytest.mark.parametrize("markup", LIVE)
def test_names_stay_text(markup):
    text = text_of(sample(NAME), markup)
    assert text.count("everyone") == 11
    assert not re.search(r"@everyone|@1|://|:c:|\n# d", text)
    # Markdown is not read inside HTML, where only the HTML must be escaped.
    text = re.sub(r"<summary>[^<]*</summary>", "", text)
    harmless = text_of(sample("Ann"), markup)
    assert len(re.findall(LIVE[markup], text)) == len(re.findall(LIVE[markup], harmless))


def test_plain_text_adds_no_mark_and_changes_no_name():
    assert text_of(sample("*A_n*"), "plain").split("\n\n")[2:] == [
        "*A_n*: Hit *A_n*.\n  Then *A_n*, again.",
        "*A_n*\n• *A_n*: Hit *A_n*.\n  Then *A_n*, again.",
        "*A_n*\n• Rolls *A_n*.",
    ]


@pytest.mark.parametrize(
    ("markup", "entry", "dice"),
    [
        ("bbcode", "[*][b]Ann[/b]: Hit [b]Ann[/b].", "[list]\n[*]Rolls Ann.\n[/list][/spoiler]"),
        ("markdown", "- **Ann**: Hit **Ann**.  \n  Then", "- Rolls Ann.\n\n</details>"),
        ("discord", "- **Ann**: Hit **Ann**.\n  Then", "- ||Rolls Ann.||"),
        ("whatsapp", "- *Ann*: Hit *Ann*.\n  Then", "*Ann*\n- Rolls Ann."),
    ],
)
def test_names_are_bold_and_the_dice_are_folded_at_the_end(markup, entry, dice):
    text = text_of(sample("Ann"), markup)
    assert entry in text
    assert text.endswith(dice)


@pytest.mark.parametrize("line", ["word " * 30, "*" * 3001, "x" + "*" * 3001, "🛩" * 1500])
def test_discords_messages_are_short_enough_and_lose_nothing(line):
    post = TurnReport("Title", "", [ReportSection("Heading", [ReportItem(line)] * 20)])
    parts = report_markup.format_messages(post, "discord")
    assert max(len(part.encode("utf-16-le")) // 2 for part in parts) <= 2000
    assert not any(part.endswith("\\") for part in parts)
    assert "".join(parts).count(line.strip()[-1]) >= 20 * line.count(line.strip()[-1])


def test_export_takes_the_markup_the_opening_post_and_what_to_tell(examples, tmp_path, capsys):
    def export(*options):
        out = tmp_path / "post.txt"
        assert main(["export", str(examples / "air-turn.toml"), str(out), *options]) == 0
        return out.read_text("utf-8")

    assert export().startswith("## Two against two: turn 1\n")
    assert export("--markup", "whatsapp").startswith("*Two against two: turn 1*\n")
    assert export("--markup", "plain").startswith("Two against two: turn 1\n")
    assert "**Orders for turn 1, please**: two (2).\n" in export("--as", "two")
    assert "Manoeuvre 4" in export("--opening", "--as", "blue")
    assert "Durability 20 of 20" in export("--as", "blue")
    assert "Durability 20 of 20" not in export("--as", "blue", "--reveal", "none")
    out = str(tmp_path / "post.md")
    assert main(["export", str(examples / "air-turn.toml"), out, "--opening", "--turn", "1"])
    assert "--turn does not apply to the opening post" in capsys.readouterr().err
