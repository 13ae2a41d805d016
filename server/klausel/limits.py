"""Every limit on input, and the error that names the cause when input cannot be read."""

from typing import Self

from klausel.lang import FALLBACK_LANGUAGE, LANGUAGES, Wording, in_every_language

MAX_INPUT_BYTES = 10_000_000
MAX_TEXT_CHARACTERS = 1_000_000
MAX_HTML_DEPTH = 1_000
MAX_ELEMENTS = 200_000
MAX_BLOCKS = 30_000
MAX_PDF_PAGES = 200
MAX_LINES = 10 * MAX_BLOCKS
MAX_PDF_WORDS = MAX_TEXT_CHARACTERS // 4  # each is an object, so single letters would fill the memory
MAX_MARKDOWN_MARKS = 60_000
MAX_MAIL_PARTS = 2_000  # a saved page has one for each picture
MAX_MAIL_DEPTH = 20  # a forwarded mail takes two or three levels
MAX_ATTACHMENTS = 30
MAX_QUESTIONS = 50
MAX_QUESTION_CHARACTERS = 1_000
MAX_REDIRECTS = 5
FETCH_SECONDS = 30
MAX_JSON_PARTS = 800_000  # strings, arrays and objects; room for the report of the longest terms, to copy it


class UnreadableInputError(ValueError):
    """The input cannot be analysed. The message names the cause and never quotes the input."""

    def __init__(self, message: Wording | str) -> None:
        """A plain string is for causes that only a programmer meets."""
        self.display = dict.fromkeys(LANGUAGES, message) if isinstance(message, str) else message
        super().__init__(self.display[FALLBACK_LANGUAGE])

    @classmethod
    def because(cls, cause: str, limit: int = 0, **blanks: object) -> Self:
        """`cause` names a message in each language's errors.toml."""
        marks = in_every_language("errors", "thousands")
        written = {language: f"{limit:,}".replace(",", mark) for language, mark in marks.items()}
        return cls(in_every_language("errors", cause, limit=written, **blanks))


class UnsupportedFormatError(UnreadableInputError):
    """No reader takes this kind of file."""


class InputTooLargeError(UnreadableInputError):
    """The input is past one of the limits above."""
