"""Seeded terms as a list of sections, and the ways in which a shop may write the same ones down."""

import textwrap
from dataclasses import dataclass, field
from html import escape

SUBJECTS = ["The customer", "The seller", "Our carrier", "A member", "The account holder", "Each party", "The buyer"]
VERBS = ["must return", "may inspect", "shall insure", "may replace", "will deliver", "must pay for", "may collect"]
OBJECTS = [
    "the goods", "a gift-wrapped order", "any faulty item", "the “Premium” parcel", "made-to-measure products",
    "the customer's purchase", "second-hand articles", "each replacement", "all accessories", "the packaging",
]  # fmt: skip
TAILS = [
    "within {} days of the delivery", "for a fee of {} euros", "no later than {} hours after the order",
    "at a discount of {} %", "unless more than {} weeks have passed", "after written notice of {} months",
]  # fmt: skip
HEADINGS = """Scope, Your order, Prices, Payment, Delivery, Returns, Warranty, Our liability, Complaints, Vouchers,
Your account, Retention of title, Governing law, Final provisions""".replace("\n", " ").split(", ")
COUNTRIES = ["Germany", "Austria", "Ireland", "France", "Spain"]


@dataclass
class Section:
    heading: str
    clauses: list[list[str]]  # each a list of sentences
    rows: list[list[str]] = field(default_factory=list)


def sentence(random):
    parts = map(random.choice, (SUBJECTS, VERBS, OBJECTS, TAILS))
    return " ".join(parts).format(random.randint(2, 90)) + "."


def sections(random, count=6):
    made = [
        Section(heading, [[sentence(random) for _ in range(random.randint(1, 3))] for _ in range(random.randint(1, 3))])
        for heading in random.sample(HEADINGS, count)
    ]
    random.choice(made).rows = [[name, f"{random.randint(3, 30)}.90 €"] for name in random.sample(COUNTRIES, 3)]
    return made


def _numbered(terms, style):
    """Each section's heading and clauses, and its rows."""
    heading, clause = style
    for outer, section in enumerate(terms, 1):
        texts = (" ".join(sentences) for sentences in section.clauses)
        clauses = [clause.format(outer, inner, "abcdefghijkl"[inner - 1]) + text for inner, text in enumerate(texts, 1)]
        yield heading.format(outer) + section.heading, clauses, section.rows


STYLES = [("{}. ", "{0}.{1} "), ("§ {} ", "({1}) "), ("Section {} ", "{2}) "), ("", "")]


def as_html(terms, style=STYLES[0], paragraph="<p>{}</p>", section="<h2>{}</h2>{}"):
    body = "<h1>Terms and Conditions</h1><p>Last updated: 3 May 2026</p>"
    for heading, clauses, rows in _numbered(terms, style):
        body += section.format(escape(heading), "".join(paragraph.format(escape(text)) for text in clauses))
        cells = "".join(f"<tr><td>{name}<td>{price}" for name, price in rows)
        body += cells and f"<table><tr><th>Country<th>Shipping cost{cells}</table>"
    return f'<!doctype html><html lang="en"><meta charset="utf-8"><title>Terms</title><main>{body}</main>'


def as_lists(terms, _style=None):
    return as_html(terms, STYLES[-1], "<li>{}</li>", "<p><b>{}</b></p><ol>{}</ol>")


def as_one_paragraph_a_section(terms, _style=None):
    return as_html(terms, STYLES[-1], "{} ", "<h3>{}</h3><p>{}</p>")


def as_one_paragraph_a_sentence(terms, style=STYLES[0]):
    return as_html([Section(s.heading, [[one] for some in s.clauses for one in some], s.rows) for s in terms], style)


def as_wrapped_text(terms, style=STYLES[0]):
    parts = ["TERMS AND CONDITIONS", "Last updated: 3 May 2026"]
    for heading, clauses, rows in _numbered(terms, style):
        parts += [heading, *(textwrap.fill(text, 60) for text in clauses)]
        parts += [" ".join(row) for row in (rows and [["Country", "Shipping cost"], *rows])]
    return "\n\n".join(parts).replace("“", '"').replace("”", '"').replace("'", "’")


FORMS = [as_html, as_lists, as_one_paragraph_a_section, as_one_paragraph_a_sentence, as_wrapped_text]


def written(terms, random):
    return random.choice(FORMS)(terms, random.choice(STYLES)).encode()
