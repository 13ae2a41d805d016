"""Writes small PDFs by hand, in Courier, whose letters are all 0.6 of the type size wide."""

import textwrap

IMAGE = b"q 500 0 0 700 50 70 cm BI /W 1 /H 1 /BPC 8 /CS /G ID \x80 EI Q"
# The "ft" ligature, at code 1 and twice as wide as a letter, claims to be an "E".
_BROKEN_LIGATURE = b"/Encoding << /BaseEncoding /WinAnsiEncoding /Differences [1 /E] >> /FirstChar 1 /LastChar 255 "
_BROKEN_LIGATURE += b"/Widths [1200 %s]" % (b"600 " * 254)


def line(text, x, y, *, size=10, font="Plain", matrix="1 0 0 1", grey=0):
    """`y` counts from the top of the page."""
    start = f"BT {grey} g /{font} {size} Tf {matrix} {x} {842 - y} Tm"
    return f"{start} <{text.encode('cp1252').hex()}> Tj ET".encode()


def column(paragraphs, x=60, y=160, width=78):
    """The lines of these paragraphs. One that starts with "§" is bold."""
    lines = []
    for paragraph in paragraphs:
        for text in textwrap.wrap(paragraph, width):
            lines.append(line(text, x, y, font="Bold" if paragraph.startswith("§") else "Plain"))
            y += 12
        y += 8
    return lines


def pdf(*pages, locked=False):
    font = b"<< /Type /Font /Subtype /Type1 /BaseFont /%s %s >>"
    fonts = b"/Plain %s /Bold %s /Broken %s" % (
        font % (b"Courier", b"/Encoding /WinAnsiEncoding"),
        font % (b"Courier-Bold", b"/Encoding /WinAnsiEncoding"),
        font % (b"Courier", _BROKEN_LIGATURE),
    )
    kids = b" ".join(b"%d 0 R" % (3 + 2 * number) for number in range(len(pages)))
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"<< /Type /Pages /Kids [%s] /Count %d /MediaBox [0 0 595 842] /Resources << /Font << %s >> >> >>"
        % (kids, len(pages), fonts),
    ]
    for page in pages:
        stream = b"\n".join(page)
        objects.append(b"<< /Type /Page /Parent 2 0 R /Contents %d 0 R >>" % (len(objects) + 2))
        objects.append(b"<< /Length %d >>\nstream\n%s\nendstream" % (len(stream), stream))
    content, table = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(content)
        content += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    lock = b"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <%s> /U <%s> >>" % (b"ab" * 32, b"cd" * 32)
    trailer = b"trailer\n<< /Size %d /Root 1 0 R %s >>\n" % (len(objects) + 1, lock if locked else b"")
    return content + table + trailer + b"startxref\n%d\n%%%%EOF\n" % len(content)
