import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from klausel.lang.folding import folded
from klausel.rules.quantities import implied_periods, percentages, periods, sums_of_money

seeded = settings(derandomize=True, max_examples=100, deadline=None, database=None)
languages = st.sampled_from(["de", "en"])


@pytest.mark.parametrize(("language", "words", "low", "high", "unit", "days"), [
    ("de", "vierzehn (14) Kalendertagen", 14, 14, "days", 14),
    ("de", "14-tägiges", 14, 14, "days", 14),
    ("de", "einmonatigen", 1, 1, "months", 30),
    ("de", "vierundzwanzig Monate", 24, 24, "months", 720),
    ("de", "zwischen 3 und 5 Werktagen", 3, 5, "working_days", 5),
    ("de", "ein bis zwei Wochen", 1, 2, "weeks", 14),
    ("de", "1,5 Wochen", 1.5, 1.5, "weeks", 11),
    ("de", "2\xa0–\xa04\xa0TAGE", 2, 4, "days", 4),
    ("de", "48h", 48, 48, "hours", 2),
    ("en", "twenty-four (24) hours", 24, 24, "hours", 1),
    ("en", "six to ten (6-10) business days", 6, 10, "working_days", 10),
    ("en", "14th working day", 14, 14, "working_days", 14),
    ("en", "a year", 1, 1, "years", 365),
    ("en", "one hundred and twenty (120) days", 120, 120, "days", 120),
    ("en", "three hundred sixty-five days", 365, 365, "days", 365),
    ("en", "a hundred nights", 100, 100, "days", 100),
    ("de", "hundertzwanzig Tage", 120, 120, "days", 120),
    ("de", "dreihundertfünfundsechzig Tage", 365, 365, "days", 365),
    ("en", "1 1/2 weeks", 1.5, 1.5, "weeks", 11),
    ("en", "5 days to 3 weeks", 5, 21, "days", 21),
    ("en", "2 or 3 working days", 2, 3, "working_days", 3),
    ("de", "24 Stunden bis 3 Werktage", 1, 3, "working_days", 3),
    ("de", "6 Monate bis 2 Jahre", 6, 24, "months", 720),
])  # fmt: skip
def test_periods(language, words, low, high, unit, days):
    text = folded(f"Frist: {words}.")
    [period] = periods(text, language)
    assert (text[period.start : period.end], period.low, period.high, period.unit) == (folded(words), low, high, unit)
    assert period.days == days


@pytest.mark.parametrize(
    "text", ["am Montag", "kein Tag", "ein Vertrag", "Ziffer 3.1.4 Tage", "12345678 Tage", "3 Tagungen"]
)
def test_what_is_no_period(text):
    assert periods(folded(text), "de") == []


@pytest.mark.parametrize(("language", "text", "months"), [
    ("de", "einem, drei oder fuenf jahren", [12, 36, 60]),
    ("en", "one (1), six (6) or 12 month terms", [1, 6, 12]),
    ("en", "under section 3, 12 months", [12]),
    ("en", "1 or 2 years", [12, 24]),
    ("en", "cut from 2 years to 1 year", [24, 12]),
])  # fmt: skip
def test_listed_numbers_share_their_unit(language, text, months):
    assert [period.months for period in periods(text, language)] == months


def test_a_fortnight_is_not_0_months():
    assert [period.months for period in periods("2 weeks, then 4 weeks", "en")] == [0.47, 1]


@pytest.mark.parametrize(("language", "text", "hours"), [
    ("de", "noch am selben tag", 0),
    ("de", "bis zum vortag", 24),
    ("de", "das monatsabo", 720),
    ("en", "from month to month", 720),
    ("en", "a fortnight", 336),
])  # fmt: skip
def test_a_word_may_give_a_period_without_a_number(language, text, hours):
    assert [period.hours for period in implied_periods(text, language)] == [hours]


@pytest.mark.parametrize(("language", "text", "low", "high"), [
    ("de", "30-50 % des preises", 30, 50),
    ("de", "zwanzig prozent", 20, 20),
    ("de", "die haelfte", 50, 50),
    ("de", "ein drittel des preises", 33, 33),
    ("en", "a third party pays a quarter of the rent", 25, 25),
    ("en", "a 12.5% deposit", 12.5, 12.5),
])  # fmt: skip
def test_percentages(language, text, low, high):
    assert [(share.low, share.high) for share in percentages(text, language)] == [(low, high)]


@pytest.mark.parametrize(("language", "text", "amount", "currency"), [
    ("de", "ab € 50,– Warenwert", 50, "EUR"),
    ("de", "19,- Euro", 19, "EUR"),
    ("de", "1.000,50 €", 1000.5, "EUR"),
    ("de", "29.90 EUR", 29.9, "EUR"),
    ("de", "CHF 1'200.–", 1200, "CHF"),
    ("de", "fünfzig Euro", 50, "EUR"),
    ("en", "Zone 2 £7.5", 7.5, "GBP"),
    ("en", "$1,000", 1000, "$"),
    ("en", "US$ 40", 40, "USD"),
])  # fmt: skip
def test_money(language, text, amount, currency):
    assert [(money.amount, money.currency) for money in sums_of_money(folded(text), language)] == [(amount, currency)]


def test_a_word_that_ends_like_a_currency_is_no_money():
    assert sums_of_money("der spediteur 24 liefert nach europa.", "de") == []


@seeded
@given(languages, st.integers(1, 999_999), st.integers(0, 99), st.sampled_from([".,", ",.", "'."]), st.booleans())
def test_any_price_is_read_back_in_either_convention(language, whole, cents, marks, sign_first):
    number = f"{whole:,}".replace(",", marks[0]) + f"{marks[1]}{cents:02}"
    [money] = sums_of_money(f"€{number}" if sign_first else f"{number} €", language)
    assert money.amount == pytest.approx(whole + cents / 100)


@seeded
@given(st.integers(1, 400), st.integers(1, 400), st.sampled_from(["-", " – ", " bis "]))
def test_any_range_is_read_back(low, more, joint):
    [period] = periods(folded(f"in {low}{joint}{low + more} Werktagen"), "de")
    assert (period.low, period.high) == (low, low + more)


PIECES = "0 1 14 999999 ٣ , . - ( ) € $ % İ ß ein a Tage days Wochen months bis to or oder between and half monthly"
soup = st.lists(st.sampled_from([*PIECES.split(), *" " * 15, "\n"]) | st.characters(), max_size=60).map("".join)


@seeded
@given(languages, soup)
def test_any_text_gives_ordered_places_inside_it(language, text):
    text = folded(text)
    for read in (periods, implied_periods, sums_of_money, percentages):
        edges = [edge for quantity in read(text, language) for edge in (quantity.start, quantity.end)]
        assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])
