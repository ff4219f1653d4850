import gettext

from hexwright_engine.text import LocalisedNumber, fold_for_search, using_catalogue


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
