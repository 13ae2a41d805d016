from pathlib import Path

import pytest
from support import markup
from support.informal_terms import INFORMAL
from support.other_documents import ENGLISH, GERMAN, OTHER_DOCUMENTS

from klausel.report import Reason

CASES = Path(__file__).parent.parent / "fixtures" / "cases"


@pytest.mark.parametrize("name", OTHER_DOCUMENTS)
def test_other_legal_and_private_pages_are_not_terms(read, name):
    title, content = OTHER_DOCUMENTS[name]
    page = f"<title>{title}</title>{markup.MENU}<main>{content}</main>{markup.FOOTER}"
    assert read(page).reason == Reason.NOT_TERMS
    assert read(page, force=True).clauses


@pytest.mark.parametrize("name", ["news", "work-contract", "account", "webmail-order", "webmail-no-terms"])
def test_cases_that_are_not_terms(read, name):
    assert not read((CASES / f"{name}.html").read_text(encoding="utf-8")).is_terms


@pytest.mark.parametrize("name", ["returns", "shipping and returns", "retoure"])
def test_a_returns_policy_is_terms_and_the_same_words_on_a_help_page_are_not(read, name):
    language, title, terms = INFORMAL[name]
    assert read(markup.page(markup.article(terms, language, title), language, f"{title} | Shop")).is_terms
    assert not read(markup.page(markup.article(terms, language, "FAQ"), language, "FAQ | Shop")).is_terms


@pytest.mark.parametrize(
    "around",
    [
        '<div class="modal"><h1>Login</h1><input></div>',
        '<a href="/k">Mein Konto</a><a href="/n">Posteingang</a>',
        "<div><button>New chat</button><p>Our assistant can make mistakes.</p></div>",
    ],
)
@pytest.mark.parametrize(("content", "language"), [(GERMAN, "de"), (ENGLISH, "en")], ids=["de", "en"])
def test_a_login_box_or_a_chat_window_beside_the_terms_changes_nothing(read, around, content, language):
    assert read(around + markup.page(content, language)).is_terms


def test_a_scale_of_cancellation_fees_is_terms(read):
    fees = "<li>bis 30 Tage vor Anreise: kostenlos<li>bis 7 Tage vor Anreise: 50 %<li>danach: 90 %"
    content = f"<h1>Stornobedingungen</h1><ul>{fees}</ul><p>Wir empfehlen eine Reiserücktrittsversicherung.</p>"
    assert read(markup.page(content, "de", "Stornobedingungen")).is_terms


@pytest.mark.parametrize(
    "title", ["Bürgerliches Gesetzbuch (BGB)", "Mietvertrag für Wohnraum", "Darf der Händler das?"]
)
def test_a_title_of_another_kind_outweighs_a_few_clauses(read, title):
    clause = "<p>Sie haben das Recht, binnen vierzehn Tagen ohne Angabe von Gründen diesen Vertrag zu widerrufen.</p>"
    assert read(clause * 3).is_terms
    assert not read(f"<h1>{title}</h1>{clause * 3}").is_terms


@pytest.mark.parametrize(
    ("text", "is_terms"),
    [
        ("All sales are final. We do not offer refunds or exchanges unless the item arrives damaged.", True),
        ("Our refund policy applies to all orders, and you can <a href='/r.pdf'>download it here</a>.", False),
    ],
)
def test_a_very_short_policy_on_a_talkative_page_but_not_a_link_to_one(read, text, is_terms):
    about = "<p>Since 1998 we have been blending the finest teas in our little workshop by the sea.</p>"
    page = f"{markup.MENU}<main><h1>Refund policy</h1><p>{text}</p></main><footer>{about * 2}</footer>"
    assert read(page).is_terms == is_terms
