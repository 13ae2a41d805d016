import textwrap
from email.message import EmailMessage

import pytest
from support.pdfs import IMAGE, column, pdf
from support.sample_terms import HTML, PARAGRAPHS, TEXT

from klausel import limits
from klausel.formats import read_bytes, read_text
from klausel.limits import InputTooLargeError
from klausel.report import Reason
from klausel.segment.finder import read_terms

LETTER = """Guten Tag Frau Musterfrau,

vielen Dank für Ihre Bestellung. Wir haben sie erhalten und melden uns, sobald die Ware unterwegs ist.

1. Bienenwachskerze 19,80 €

Lieferadresse:
Erika Musterfrau
Lindenweg 7
12345 Musterstadt

Es gelten unsere AGB.
"""
CLOSING = "Mit freundlichen Grüßen\nIhr Team\n\nDiese E-Mail wurde an e@post.test gesendet."
INVOICE = pdf(column(["Erika Musterfrau", "Rechnungsnummer: 4711", "Bitte zahlen Sie den Betrag in sieben Tagen."]))
TERMS = pdf(column(PARAGRAPHS))


def mail(text=LETTER, html=None, attached=(), **options):
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = "shop@kerzen.test", "e@post.test", "Ihre Bestellung 4711"
    message.set_content(text, **options)
    if html:
        message.add_alternative(html, subtype="html")
    for name, content in dict(attached).items():
        if isinstance(content, EmailMessage):
            message.add_attachment(content)
        else:
            kind = "image/jpeg" if name.endswith(".jpg") else "application/octet-stream"
            message.add_attachment(content, *kind.split("/"), filename=name)
    return message


def read(message):
    return read_bytes(bytes(message))


def texts(page):
    return [block.text for block in page.blocks]


def as_html(text):
    return "".join(f"<p>{paragraph.replace(chr(10), '<br>')}</p>" for paragraph in text.split("\n\n"))


WHOLE = f"{LETTER}\n{TEXT}\n\n{CLOSING}"
QUOTED = textwrap.indent("\n".join(textwrap.fill(line, 70) for line in WHOLE.splitlines()), "> ", lambda _: True)
MAILS = {
    "in the text": mail(WHOLE),
    "in the HTML": mail("Bitte im Browser öffnen.", html=f"<table><tr><td>{as_html(WHOLE)}</td></tr></table>"),
    "only in the plain form": mail(WHOLE, html="<p>Bitte im Browser öffnen.</p>"),
    "the order below the terms": mail(
        f"Hallo Erika,\n\n{TEXT}\n\nRechnungsadresse\nErika M.\nLindenweg 7\n\n{CLOSING}"
    ),
    "as a PDF": mail(html=as_html(LETTER), attached={"dokument.pdf": TERMS}),
    "as a page": mail(attached={"Geschäftsbedingungen.html": HTML.encode()}),
    "beside an invoice and a logo": mail(attached={"4711.pdf": INVOICE, "logo.jpg": b"\xff\xd8\xff", "a.pdf": TERMS}),
    "on an invoice's back": mail(attached={"4711.pdf": pdf(column(["Kundennummer: 4711"]), column(PARAGRAPHS))}),
    "twice": mail(WHOLE, attached={"AGB.pdf": TERMS}),
    "passed on": mail("Schau mal, Mama.", attached={"": mail("Von Oma.", attached={"": mail(WHOLE)})}),
    "passed on as a file": mail("Schau mal.", attached={"a.eml": bytes(mail(attached={"AGB.pdf": TERMS}))}),
    "quoted": mail(f"Ist das üblich?\n\nAm 2. Januar 2027 schrieb shop@kerzen.test:\n{QUOTED}"),
}


@pytest.mark.parametrize("name", MAILS)
def test_the_terms_and_nothing_of_the_customer(name):
    page = read(MAILS[name])
    assert (texts(page), page.unread, page.title) == (PARAGRAPHS, (), "")


def test_terms_without_a_title_and_an_english_letter():
    terms = [
        "You may return any item within 30 days of delivery.",
        "Delivery address",
        "We deliver only to the address in your order.",
    ]
    letter = [
        "Hi Jane Sample,",
        "Order #1001",
        "Ship to\nJane Sample\n7 Elm Road\nLeeds LS1 1AA",
        *terms,
        "Kind regards\nTom",
    ]
    assert texts(read(mail("\n\n".join(letter)))) == terms


def test_a_mail_that_was_pasted(models):
    reading = read_terms(read_text(WHOLE), models.reader)
    assert [passage.block.text for passage in reading.passages] == PARAGRAPHS


def test_an_english_invoice_beside_the_terms():
    invoice = pdf(column(["Invoice 4711", "Jane Doe", "Goods remain our property until they are paid in full."]))
    assert texts(read(mail(attached={"4711.pdf": invoice, "a.pdf": TERMS}))) == PARAGRAPHS


@pytest.mark.parametrize("heading", ["§ 1 Absage", "Stornobedingungen"])
def test_an_attachment_keeps_what_it_says_before_its_first_section(heading):
    terms = ["Die Gebühr für den Kurs ist vorab zu zahlen.", heading, "Wer später absagt, zahlt den vollen Preis."]
    assert texts(read(mail(attached={"regeln.pdf": pdf(column(terms))}))) == terms


@pytest.mark.parametrize("charset", ["iso-8859-15", "windows-1250", "macintosh", "utf-16", "iso-8859-16"])
def test_a_declared_charset_holds(charset):
    text = "Die Gebühr für die Rücksendung beträgt 5 €."
    content = f"From: a@b.test\nContent-Type: text/plain; charset={charset}\n\n".encode() + text.encode(charset)
    assert texts(read_bytes(content)) == [text]


@pytest.mark.parametrize(
    ("name", "content", "reason", "cause"),
    [
        ("Widerruf.pdf", pdf([IMAGE]), "scanned", "eingescannt"),
        ("Widerruf.pdf", pdf([], locked=True), "locked", "Passwort"),
        ("Widerruf.pdf", b"%PDF-1.4 and no more", "damaged", "beschädigt"),
        ("Rückgabe.doc", b"\xd0\xcf\x11\xe0", "unsupported", "alte Word"),
        ("agb.jpg", b"\xff\xd8\xff", "unsupported", "Foto"),
    ],
)
def test_an_attachment_that_cannot_be_read_is_named(name, content, reason, cause):
    page = read(mail(WHOLE, attached={name: content}))
    (part,) = page.unread
    assert (texts(page), part.what, part.detail, part.reason) == (PARAGRAPHS, "attachment", name, reason)
    assert name in part.display["en"] and cause in part.display["de"]


@pytest.mark.parametrize(("ending", "encoding"), [("\r", "ascii"), ("  \r\n", "utf-8-sig"), ("\r\n", "utf-16")])
def test_a_mail_that_an_editor_saved_again(case, clean_long, ending, encoding):
    lines = case("mail-greeting.eml").decode().splitlines()
    content = "".join(line + (ending if line else ending.strip(" ")) for line in lines).encode(encoding)
    assert texts(read_bytes(content)) == clean_long


def test_a_mail_with_nothing_but_a_scan():
    assert read(mail("", attached={"AGB.pdf": pdf([IMAGE])})).unreadable is Reason.SCANNED


def test_a_mail_that_is_cut_short_says_so():
    content = bytes(mail(WHOLE, attached={"AGB.txt": TEXT.encode()}))
    assert [part.reason for part in read_bytes(content[:-400]).unread] == ["cut_short"]


def saved_page(*parts):
    head = 'From: <Saved by Blink>\nMIME-Version: 1.0\nContent-Type: multipart/related; boundary="B"\n\n'
    bodies = (f"--B\nContent-Type: text/{kind}\nContent-Location: {place}\n\n{text}\n" for kind, place, text in parts)
    return read_bytes(f"{head}{''.join(bodies)}--B--\n".encode())


def test_a_saved_page_with_its_style_sheet_frames_and_shadow_roots():
    page = saved_page(
        (
            "html",
            "https://a.test/",
            "<title>AGB</title><link rel=stylesheet href='cid:c'>"
            "<p>In <i>9</i> 3 Tagen.</p><iframe src='https://a.test/in'></iframe>",
        ),
        ("css", "cid:c", "i { display: none }"),
        (
            "html",
            "https://a.test/in",
            "<x-a><template shadowmode=open><p>Frei ab 50 €.</p></template></x-a>"
            "<iframe src='https://a.test/'></iframe><iframe src='cid:gone'></iframe>",
        ),
    )
    assert (page.title, texts(page)) == ("AGB", ["In 3 Tagen.", "Frei ab 50 €."])
    assert [(part.what, part.reason) for part in page.unread] == [("frame", "missing")]


@pytest.mark.parametrize("wrap", [lambda inner: {"": inner}, lambda inner: {"a.eml": bytes(inner)}])
def test_mails_within_mails_end_at_the_limit(wrap):
    message = mail("a")
    for _ in range(limits.MAX_MAIL_DEPTH // 2 + 1):
        message = mail("a", attached=wrap(message))
    with pytest.raises(InputTooLargeError, match="nested"):
        read(message)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("--0\n\n" * (limits.MAX_MAIL_PARTS + 1), "parts"),
        ("--0\n\nText\n" * (limits.MAX_ATTACHMENTS + 1), "attachments"),
        ("".join(f"--{n}\nContent-Type: multipart/mixed; boundary={n + 1}\n\n" for n in range(5_000)), "nested"),
    ],
    ids=["parts", "attachments", "nested"],
)
def test_too_many_parts(body, cause):
    with pytest.raises(InputTooLargeError, match=cause):
        read_bytes(f"From: a@b.test\nContent-Type: multipart/mixed; boundary=0\n\n{body}".encode())


def test_a_mail_as_apple_mail_stores_it():
    sent = bytes(mail(WHOLE, cte="quoted-printable"))
    assert texts(read_bytes(b"%-10d\n%b<plist><dict/></plist>" % (len(sent), sent))) == PARAGRAPHS
