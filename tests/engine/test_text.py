import gettext

from hexwright_engine.text import LocalisedNumber, fold_for_search, format_percent, using_catalogue


class Commas(gettext.NullTranslations):
    def gettext(self, message):
        return message.replace("}.{", "},{")


def test_a_figure_takes_the_languages_decimal_mark():
    assert f"{LocalisedNumber(1.5):g}" == "1.5"
    with using_catalogue(Commas()):
        assert (
            f"{LocalisedNumber(1.5):g} {LocalisedNumber(2):g} {LocalisedNumber(2):.1f}"
            == "1,5 2 2,0"
        )


def test_a_search_needs_no_dots_on_yo():
    assert fold_for_search("самолет") in fold_for_search("САМОЛЁТ")


def test_only_a_certainty_is_shown_as_one():
    chances = [0, 0.004, 0.5, 0.996, sum([0.1] * 10), 1]
    assert list(map(format_percent, chances)) == ["0%", "1%", "50%", "99%", "100%", "100%"]
