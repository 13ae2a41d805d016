"""What raised text means to a reader. Set on the line as it is, it would turn "50 €²" into "50 €2"."""

import re

RAISED_DIGITS = re.compile("([⁰¹²³⁴-⁹]{1,3}[⁾)]?)")
CONTEXT = 24  # characters on either side that decide

_LOWERED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁾", "0123456789)")
_CURRENCY = r"(?:[€$£]|EUR|Euro|CHF|USD|GBP|Fr\.)"
_MARK = re.compile(r"(?:[(\[]?(?:\d{1,3}[a-z]?|[a-z]|[ivx]{2,4}|[*†‡]{1,3})\.?[)\]]?(?:[,;] ?| |$|(?<=[)\]]))){1,5}")
_CENTS = re.compile(rf"(?P<point>[.,])?(?P<cents>\d\d)(?P<currency> ?{_CURRENCY})?\*?")
_WHOLE_SUM = re.compile(rf"(?P<currency>{_CURRENCY} ?)?(?<![\d.,])(?P<sum>\d+(?:[.,']\d\d\d)*)(?P<point>[.,])? ?$")
_CURRENCY_FOLLOWS = re.compile(rf" ?{_CURRENCY}")
_LENGTH_UNIT = re.compile(r"(?<![^\W\d])(?:[kdcm]?m|ft|yd)$")
_FOOTNOTE_NUMBERS = range(10, 40)  # of two digits; other such numbers after a sum are its cents


def on_the_line(before: str, raised: str, after: str) -> str:
    """Cents get their point, a unit keeps its power, and the number of a footnote or a sentence goes."""
    text = raised.translate(_LOWERED).strip()
    if text in ("2", "3") and _LENGTH_UNIT.search(before):
        return "²" if text == "2" else "³"
    if text.isdigit() and after[:1] in ("/", "⁄") and after[1:2].isdigit():
        return f" {text}" if before[-1:].isdigit() else text
    if (cents := _CENTS.fullmatch(text)) and (whole := _WHOLE_SUM.search(before)) and _are_cents(whole, cents, after):
        return text if whole["point"] or cents["point"] else ("," if "." in whole["sum"] else ".") + text
    if _MARK.fullmatch(text):
        parts_words = raised != raised.strip() or (after[:1].isalnum() and before[-1:] not in '(„“"')
        return " " if parts_words else ""
    return raised


def _are_cents(whole: re.Match[str], cents: re.Match[str], after: str) -> bool:
    if cents["point"] or cents["currency"] or _CURRENCY_FOLLOWS.match(after):
        return True
    if whole[0].endswith(" ") and not whole["currency"]:
        return False
    is_usual = int(cents["cents"]) not in _FOOTNOTE_NUMBERS
    return is_usual or bool(whole["currency"] and (whole["point"] == "," or int(cents["cents"]) >= 20))


def without_raised_digits(text: str) -> str:
    """For text whose superscripts are characters of their own."""

    def lowered(mark: re.Match[str]) -> str:
        before, after = text[max(mark.start() - CONTEXT, 0) : mark.start()], text[mark.end() : mark.end() + CONTEXT]
        return on_the_line(before, mark[0], after)

    return RAISED_DIGITS.sub(lowered, text)
