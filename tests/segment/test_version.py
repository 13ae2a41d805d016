import pytest
from support import markup
from support.own_terms import TERMS

from klausel.report import Dated


def page(language, top="", middle="", end=""):
    content = markup.article(TERMS[language], language).replace("</h1>", f"</h1>{top}")
    marker = "<h2>§ 4" if language == "de" else "<h2>4."
    return markup.page(content.replace(marker, middle + marker) + end, language)


@pytest.mark.parametrize("place", ["top", "end"])
@pytest.mark.parametrize(
    ("language", "text", "date"),
    [
        ("de", "Stand: Juni 2022", "2022-06"),
        ("de", "Stand 01.02.24", "2024-02-01"),
        ("de", "Stand: 01/02/2024", "2024-02-01"),
        ("de", "Stand: 27.10.2022, 14:31:05", "2022-10-27"),
        ("en", "Last updated: 2024/06/13", "2024-06-13"),
        ("en", "Rev. 11/2023", "2023-11"),
        ("de", "Stand: 2019", "2019"),
        ("de", "Version: 12/2014", "2014-12"),
        ("de", "Stand der AGB Mar.2024", "2024-03"),
        ("de", "Fassung vom 3. Maerz 2021", "2021-03-03"),
        ("de", "Gültig ab 9. Jänner 2015", "2015-01-09"),
        ("de", "Diese Nutzungsbedingungen wurden zuletzt am 10.11.2021 aktualisiert", "2021-11-10"),
        ("de", "Kiel, den 14. Januar 2005", "2005-01-14"),
        ("en", "Last updated: March 22nd, 2021", "2021-03-22"),
        ("en", "Last Revision: 11th of May 2021", "2021-05-11"),
        ("en", "Version 3.1, effective 2021-04-28", "2021-04-28"),
        ("en", "Effective date: 5/13/2021", "2021-05-13"),
        ("en", "Last updated 13/05/2021", "2021-05-13"),
        ("en", "Last updated 01/02/2024", "2024"),
        ("en", "These terms were last modified on Mar 19, 2021", "2021-03-19"),
    ],
)
def test_a_date_line_dates_the_report_and_is_no_clause(read, language, text, date, place):
    report = read(page(language, **{place: f"<p>{text}</p>"}))
    assert report.dated.date == date
    assert report.dated.text in text and text.endswith(report.dated.text[-4:])
    assert [clause.text for clause in report.clauses] == [text for _, text in TERMS[language]]


def test_another_date_of_the_terms_shows_the_order_of_day_and_month(read):
    report = read(page("en", top="<p>Last updated 01/02/2024</p>", middle="<p>Vouchers expire on 31/12/2025.</p>"))
    assert report.dated == Dated("Last updated 01/02/2024", "2024-02-01")


def test_the_label_may_stand_above_its_date(read):
    assert read(page("en", top="<dl><dt>Last updated</dt><dd>3 May 2024</dd></dl>")).dated.date == "2024-05-03"


def test_the_last_change_goes_before_coming_into_force(read):
    report = read(page("en", top="<p>Effective Date: April 2, 2015. Last Updated: March 18, 2020</p>"))
    assert report.dated == Dated("Last Updated: March 18, 2020", "2020-03-18")


def test_a_clause_that_also_dates_the_terms_stays_a_clause(read):
    text = "Ältere Gutscheine verfallen. Stand: Juni 2022"
    report = read(page("de", end=f"<p>{text}</p>"))
    assert report.dated == Dated("Stand: Juni 2022", "2022-06")
    assert report.clauses[-1].text.endswith(text)


@pytest.mark.parametrize("place", ["middle", "end"])
@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("de", "Es gilt das Batteriegesetz in der Fassung vom 25. Juni 2009."),
        ("de", "Es gilt unsere Preisliste (Stand: Januar 2024)."),
        ("de", "Das Angebot ist gültig ab 01.03.2024."),
        ("de", "Gültig vom 01.03.2024 bis 31.03.2024"),
        ("de", "Stand: 31.02.2024"),
        ("en", "Effective January 1, 2017, the recycling fee is five dollars."),
        ("en", "The Consumer Rights Act, as amended on 1 May 2020, applies."),
        ("en", "Our privacy policy was last updated on 3 May 2024."),
        ("en", "Copyright 2021"),
    ],
)
def test_other_dates_are_not_the_version(read, language, text, place):
    assert read(page(language, **{place: f"<p>{text}</p>"})).dated is None
