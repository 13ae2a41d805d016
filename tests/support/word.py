"""Word files, from their XML."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing" '
    'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"'
)


def docx(body, prologue="", **others):
    with ZipFile(content := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, inner in {"document": f"<w:body>{body}</w:body>", **others}.items():
            archive.writestr(f"word/{name}.xml", f"{prologue}<w:{name} {NAMESPACES}>{inner}</w:{name}>")
    return content.getvalue()


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*runs, look=""):
    return f"<w:p><w:pPr>{look}</w:pPr>{''.join(runs)}</w:p>"
