import pytest

from klausel.analysis import analyze
from klausel.formats import read_html

LOGIN_BOX = "<div><label>E-Mail</label><input><br><label>Passwort</label><input type=password></div>"
SHIPPING = "<p>Die Versandkosten betragen innerhalb Deutschlands 4,90 € je Bestellung, und wir liefern in 3 Tagen.</p>"
MENU = "<nav><a href=/>Start</a> <a href=/konto>Mein Konto</a></nav>"


def report(models, title, body):
    return analyze(read_html(f"<title>{title}</title>{MENU}{body}"), models, force=True)


@pytest.mark.parametrize(
    ("title", "body", "reason"),
    [
        ("Versand – Teeladen", f"<h1>Mein Konto</h1>{LOGIN_BOX}", "login"),
        (
            "Login | Tea Shop",
            "<p>Welcome back. We are glad to see you again in our little shop of fine teas.</p>",
            "login",
        ),
        ("Teeladen", f"<h1>Willkommen</h1>{LOGIN_BOX}", "login"),
        ("Teeladen", "<h1>Hoppla</h1><p>Die gewünschte Seite konnte leider nicht gefunden werden.</p>", "gone"),
        ("Just a moment...", "<p>We need to review the security of your connection before proceeding.</p>", "empty"),
        ("Seite nicht gefunden – Teeladen", SHIPPING, "gone"),
        ("Tea Shop", "<h1>Oops! That page can’t be found.</h1><p>Maybe try a search?</p>", "gone"),
        (
            "Tea Shop",
            "<h1>404</h1><p>Nothing here, but have a look at the teas that we have chosen for you.</p>",
            "gone",
        ),
    ],
)
def test_a_login_or_not_found_page_is_not_read_even_by_force(models, title, body, reason):
    found = report(models, title, body)
    assert (found.reason, found.clauses) == (reason, ())


def test_a_login_box_beside_a_short_document_is_no_dead_end(models):
    assert report(models, "Teeladen", f"{LOGIN_BOX}<h1>Versandkosten</h1>{SHIPPING}").clauses


@pytest.mark.parametrize(
    "sentence",
    [
        "Leider konnte der Inhalt nicht geladen werden. Bitte versuchen Sie es später noch einmal.",
        "Für alle Bestellungen in unserem Onlineshop gelten die nachfolgenden Allgemeinen Geschäftsbedingungen.",
    ],
)
def test_a_sentence_in_place_of_the_terms_is_no_clause(models, sentence):
    found = analyze(read_html(f"<h1>AGB</h1><p>{sentence}</p>"), models)
    assert (found.reason, found.clauses) == ("empty", ())


@pytest.mark.parametrize(
    ("content", "onward"),
    [
        ("", []),
        ("<p><a href=/7.pdf>AGB als PDF</a></p>", ["/7.pdf"]),
        ("<p>Bitte lesen Sie.</p><iframe src=https://texte.example/7?k=1></iframe>", ["https://texte.example/7?k=1"]),
    ],
)
def test_a_shell_leads_on_by_its_content_and_never_by_its_footer(models, content, onward):
    found = analyze(read_html(f"<h1>AGB</h1>{content}<footer><a href=/markt/agb>AGB</a></footer>"), models)
    assert [link.href for link in found.onward] == onward
