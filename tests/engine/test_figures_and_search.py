import gettext

from hexwright_engine.text import Figure, searchable, speaking


class Commas(gettext.NullTranslations):
    def gettext(self, message):
        return message.replace("}.{", "},{")


def test_a_figure_takes_the_languages_decimal_mark():
    assert f"{Figure(1.5):g}" == "1.5"
    with speaking(Commas()):
        assert f"{Figure(1.5):g} {Figure(2):g} {Figure(2):.1f}" == "1,5 2 2,0"


def test_a_search_needs_no_dots_on_yo():
    assert searchable("самолет") in searchable("САМОЛЁТ")
