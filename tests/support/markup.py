"""The same terms in the forms that shops give them. `terms` is a list of (heading, clause text)."""

import re
import textwrap
from html import escape
from itertools import groupby

TITLES = {"de": "Allgemeine Geschäftsbedingungen", "en": "Terms and Conditions"}
MENU = '<nav><a href="/">Start</a> <a href="/shop">Shop</a> <a href="/agb">AGB</a></nav>'
FOOTER = '<footer><a href="/impressum">Impressum</a><p>© 2026 Laden</p></footer>'
LEADING_NUMBER = re.compile(r"^(\(\d+\)|\d+(?:\.\d+)+\.?|\d+\.) ")


def sections(terms):
    """Each heading with its clauses, each clause as escaped lines."""
    for heading, group in groupby(terms, key=lambda clause: clause[0]):
        yield escape(heading), [escape(text).split("\n") for _, text in group]


def page(content, language, title=None):
    head = f"<head><title>{title or TITLES[language]}</title></head>"
    return f'<!doctype html><html lang="{language}">{head}<body>{MENU}<main>{content}</main>{FOOTER}</body></html>'


def paragraphs(clauses):
    return "".join(f"<p>{'<br>'.join(lines)}</p>" for lines in clauses)


def article(terms, language, title=None):
    body = "".join(f"<h2>{heading}</h2>{paragraphs(clauses)}" for heading, clauses in sections(terms))
    return f"<h1>{title or TITLES[language]}</h1>{body}"


def plain(terms, language):
    return page(article(terms, language), language)


def layout_table(terms, language):
    def row(lines):
        number, text = (
            LEADING_NUMBER.split("<br>".join(lines), 1)[-2:] if LEADING_NUMBER.match(lines[0]) else ("", None)
        )
        return f"<tr><td>{number}</td><td>{text or '<br>'.join(lines)}</td></tr>"

    rows = "".join(
        f'<tr><td colspan="2"><b>{heading}</b></td></tr>{"".join(map(row, clauses))}'
        for heading, clauses in sections(terms)
    )
    return page(f"<table><tr><td><font size=5>{TITLES[language]}</font></td></tr>{rows}</table>", language)


def br_soup(terms, language):
    body = "".join(
        f"<b>{heading}</b><br>{''.join('<br>'.join(lines) + '<br><br>' for lines in clauses)}"
        for heading, clauses in sections(terms)
    )
    return page(f"<b>{TITLES[language]}</b><br><br>{body}", language)


def word_export(terms, language):
    def paragraph(text, style=""):
        words = text.replace(" ", "\r\n", 2).replace(" die ", " <span class=SpellE>die</span> ")
        return f'<p class=MsoNormal><span style="{style}">{words}<o:p></o:p></span></p>'

    gap = "<p class=MsoNormal><o:p>&nbsp;</o:p></p>"
    body = "".join(
        paragraph(heading, "font-weight:bold") + "".join(paragraph("<br>".join(lines)) + gap for lines in clauses)
        for heading, clauses in sections(terms)
    )
    return page(f"<div class=WordSection1>{paragraph(TITLES[language], 'font-weight:bold')}{body}</div>", language)


def nested_lists(terms, language):
    def item(first, *rest):
        below = "".join(f"<li>{line}</li>" for line in rest)
        return f"<li>{LEADING_NUMBER.sub('', first)}{below and f'<ul>{below}</ul>'}</li>"

    body = "".join(
        f"<li><strong>{heading}</strong><ol>{''.join(item(*lines) for lines in clauses)}</ol></li>"
        for heading, clauses in sections(terms)
    )
    return page(f"<h1>{TITLES[language]}</h1><ol>{body}</ol>", language)


def split_words(terms, language):
    marked = [(heading, re.sub(r"(\w{4})(\w{3})(\w{3})", "\\1\xad\\2\u200b\\3\0", text)) for heading, text in terms]
    return plain(marked, language).replace("\0", "<wbr>")


def accordion(terms, language):
    body = "".join(
        f'<div class="item"><button aria-expanded="false">{heading}</button>'
        f'<div hidden aria-hidden="true">{paragraphs(clauses)}</div></div>'
        for heading, clauses in sections(terms)
    )
    return page(f"<h1>{TITLES[language]}</h1>{body}", language)


def details(terms, language):
    body = "".join(
        f"<details><summary>{heading}</summary>{paragraphs(clauses)}</details>" for heading, clauses in sections(terms)
    )
    return page(f"<h1>{TITLES[language]}</h1>{body}", language)


def checkout_modal(terms, language):
    form = "<h1>Kasse</h1><form><label>Name <input></label><label>Ort <input></label><button>Kaufen</button></form>"
    modal = f'<div class="modal" role="dialog" aria-hidden="true"><button>×</button>{article(terms, language)}</div>'
    return page(form + modal, language, title="Kasse")


def hard_wrapped(terms, language):
    """Plain text, not HTML."""
    parts = [TITLES[language]]
    for heading, group in groupby(terms, key=lambda clause: clause[0]):
        clauses = [text.split("\n") for _, text in group]
        parts += [heading, *("\n".join(textwrap.fill(line, 72) for line in lines) for lines in clauses)]
    return "\n\n".join(parts)


HTML_FORMS = [layout_table, br_soup, word_export, nested_lists, split_words, accordion, details, checkout_modal]
