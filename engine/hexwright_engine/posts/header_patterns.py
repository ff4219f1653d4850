"""Patterns for the lines that forums and chats put around a post, in our four languages."""

import re
from functools import cached_property

_CLOCK = r"(?:d[eu]\. )?\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?: ?(?:[ap]\.? ?m|[ai]p)\.?|-kor)?"
_MONTH = (
    r"(?:jan|feb|m[aá]r|[aá]pr|may|máj|j[uú]n|j[uú]l|aug|sz?ep|o[ck]t|nov|dec|"
    r"янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек|"
    r"tammi|helmi|maalis|huhti|touko|kesä|heinä|elo|syys|loka|marras|joulu)\w{0,7}\.?"
)
_WEEKDAY = (
    r"(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?|пн|вт|ср|чт|пт|сб|вс|"
    r"понедельник|вторник|сред[ау]|четверг|пятниц[ау]|суббот[ау]|воскресенье|ma|ti|ke|to|pe|la|su|"
    r"(?:maanantai|tiistai|keskiviikko|torstai|perjantai|lauantai|sunnuntai)(?:na)?|"
    r"hétfő?|kedd|szer(?:da)?|csüt(?:örtök)?|pén(?:t|tek)?|szomb?(?:at)?|vas(?:árnap)?)\.?"
)
_NEAR_DAY = r"today|yesterday|сегодня|вчера|tänään|eilen|ma|tegnap"
_DAY = (
    rf"(?:{_WEEKDAY},? )?(?:\d{{1,2}}[./-]\d{{1,2}}[./-]\d{{2,4}}|\d{{4}}[/-]\d\d[/-]\d\d|"
    rf"{_MONTH} \d{{1,2}}(?:st|nd|rd|th|\.)?,? (?:\d{{4}}|['’]\d\d)|"
    rf"\d{{1,2}}\.? {_MONTH},? \d{{4}}(?: г\.)?|"
    rf"\d{{4}}\. ?(?:\d\d?\.|{_MONTH}) ?\d\d?\.?(?:,? {_WEEKDAY})?)"
)
_DAY_WITHOUT_YEAR = r"\d{1,2}[./] ?\d{1,2}\.?"
_AT = r",? (?:(?:at|в|klo|-) )?"
_AGO = (
    r"(?:(?:less than |менее |alle )?(?:\d+ |an? )?\w+ (?:ago|назад|sitten))|"
    r"(?:\d+|(?:kevesebb,? mint )?egy) (?:perce|órája|napja|\w+ ezelőtt)|"
    r"just now|только что|juuri nyt|épp most"
)
_DATED = rf"{_DAY}(?:{_AT}{_CLOCK})?|(?:{_NEAR_DAY}|{_WEEKDAY}){_AT}{_CLOCK}|{_AGO}"
_WHEN = rf"(?:{_DATED}|{_CLOCK})"
_DAY_AND_TIME = rf"(?:(?:{_DAY}|{_DAY_WITHOUT_YEAR}){_AT}{_CLOCK}|{_CLOCK}, {_DAY})"
_NAME = r"(?P<name>[^\s>].{0,39}?)"
_BY = (
    r"(?:(?:(?:unread )?post(?:ed)? ?)?by|(?:(?:lukematon )?viesti ?)?kirjoittaja|lähettäjä|автор|"
    r"(?:непрочитанное )?сообщение|(?:(?:olvasatlan )?hozzászólás ?)?szerző):? ?"
)


class LazyPattern:
    """A pattern that ignores case, and is compiled when first used: together these take 0.1 s."""

    def __init__(self, source: str) -> None:
        self._source = source

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(self._source, re.IGNORECASE)

    def fullmatch(self, text: str) -> re.Match[str] | None:
        return self._compiled.fullmatch(text)

    def search(self, text: str) -> re.Match[str] | None:
        return self._compiled.search(text)

    def sub(self, replacement: str, text: str) -> str:
        return self._compiled.sub(replacement, text)


# One-line headers. Where there is a group `rest`, the post starts on the same line.

PHPBB_HEADER = LazyPattern(rf"(?:{_BY})?{_NAME} ?» ?{_WHEN}.{{0,12}}")
HEADERS = [
    PHPBB_HEADER,
    LazyPattern(rf"{_NAME} ?[—–·] ?(?:{_DATED}|\d{{1,2}}:\d\d ?[ap]m)"),  # Discord
    LazyPattern(rf"{_NAME},? \[{_WHEN}\]:?"),  # Telegram
    LazyPattern(rf"\[{_DAY_AND_TIME}\] {_NAME}:(?P<rest> .*|)"),  # Telegram and WhatsApp
]
AMBIGUOUS_HEADERS = [
    LazyPattern(rf"{_NAME} — (?:klo )?{_CLOCK}"),  # Discord, with a 24-hour clock
    LazyPattern(rf"\[{_WHEN}\] ?<?{_NAME}[:>] (?P<rest>.+)"),  # A chat's log
    LazyPattern(rf"{_DAY_AND_TIME} - {_NAME}:(?P<rest> .*|)"),  # WhatsApp's export on Android
]
"""Headers that a story could contain too. A stranger's counts only if a player has one like it."""
PLAYER_HEADER = LazyPattern(rf"(?:{_BY})?{_NAME},? ?(?:on |[—–·|(-] ?)?{_WHEN}\)?:?(?: #\d+)?")
"""A loose form, which counts only with a player's name."""
NAME_LABEL = LazyPattern(r"@?(?P<name>[^:]{1,40}?) ?(?:\([^)]{1,30}\))?(?::.*)?")

# The parts of a header of several lines

BY = LazyPattern(f"^{_BY}")
DATE_LINE = LazyPattern(
    rf"[—–] {_CLOCK}|(?:[—–] )?(?:(?:поделиться|#)\d+ ?)?"
    rf"(?:(?:posted|добавлено|отправлено|lähetetty|elküldve):? )?(?:{_DATED})(?: ?#\d+)?"
)
CLOCK_LINE = LazyPattern(_CLOCK)
NAME_DECORATION = LazyPattern(
    r"(?: ?\[[^\]]{1,4}\],|"
    r" ?(?:role icon|значок роли|rooli\w* ?kuvake|(?:szerep|rang)\w* ?ikon\w*),"
    r" [^—]*?)+ ?(?= —|$)"
)
"""Discord's server tag and role icon, which follow a name."""
BADGE = re.compile(r"OP|APP|BOT|АВТОР|БОТ|ПРИЛОЖЕНИЕ|SOVELLUS|BOTTI|ALKALMAZÁS|\[?[^\]]{1,4}\],")
PROFILE_LINE = LazyPattern(
    r"(?:user |felhasználó )?avatara?|аватара пользователя|online|offline|не в сети|в сети|"
    r"(?:well-known |active |new |senior |staff )?member|site admin|moderator|administrator|"
    r"thread starter|участник|пользователь|новичок|модератор|администратор|jäsen|ylläpitäjä|"
    r"(?:re|posts|joined|location|contact|messages|reaction score|сообщения|сообщений|"
    r"зарегистрирован|откуда|репутация|уважение|контактная информация|viestit|viestejä|liittynyt|"
    r"paikkakunta|hozzászólások|csatlakozott|tartózkodási hely|kapcsolat):.*|"
    r"(?:joined|messages|reaction score)(?: .{0,12}\d)?"
)

# What stands below a post, or within it

_TOP = r"top|вернуться к началу|ylös|vissza a tetejére"
TOP_LINK = LazyPattern(_TOP)
"""phpBB's link at the end of every post."""
_EDITED = (
    r"(?:last edited|последний раз редактировалось|последнее редактирование|отредактировано|"
    r"viimeksi muokannut|a hozzászólást .{1,40} alkalommal szerkesztette)\b.*"
)
EDIT_NOTICE = LazyPattern(rf"(?=.*{_WHEN}){_EDITED}")
"""A forum's line below an edited post, and above its signature."""
BUTTON_LINE = LazyPattern(
    rf"{_TOP}|(?:(?:like|quote|reply|report|share|edit|delete) ?)+|new|post|add bookmark|#\d+|\+1|"
    r"цитата|цитировать|ответить|сообщение|lainaa|vastaa|viesti|ilmianna|idézet|hozzászólás|"
    rf"(?:reactions|реакции):.*|{_EDITED}"
)
CHAT_MARK = re.compile(
    r" ?(?:\((?:edited|изменено|muokattu|szerkesztve)\)|<This message was edited>)|"
    rf"^\[(?:{_CLOCK}|(?:in reply to|в ответ на) [^\]\n]{{1,60}})\]$",
    re.IGNORECASE | re.MULTILINE,
)
"""What a chat adds to a message: that it was edited, its time, or whom it answers."""
QUOTE_HEADING = LazyPattern(
    r"[^\s>].{0,39}? (?:wrote|said|писал\(а\)|написал\(а\)|сказал\(а\)|kirjoitti|sanoi|írta):"
    rf"(?: ?↑.*| ?{_WHEN})?"
)
EXPAND_LINK = LazyPattern(
    r"(?:click to expand|нажмите,? (?:для раскрытия|чтобы раскрыть)|klikkaa laajentaaksesi|"
    r"kattints a kibontáshoz)[.…]*"
)
"""XenForo's link at the end of a quotation."""
ANY_TIME = LazyPattern(rf"(?<![\w.:])(?:\d{{1,2}}:\d\d|{_DAY}|{_AGO}|(?<=[—–] ){_CLOCK}$)")
