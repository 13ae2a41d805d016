"""Every limit on input, and the error that names the cause when input cannot be read."""

from klausel.lang import FALLBACK_LANGUAGE, LANGUAGES, Wording

MAX_INPUT_BYTES = 10_000_000
MAX_TEXT_CHARACTERS = 1_000_000
MAX_HTML_DEPTH = 1_000
MAX_ELEMENTS = 200_000
MAX_BLOCKS = 30_000
MAX_PDF_PAGES = 200
MAX_LINES = 10 * MAX_BLOCKS
MAX_PDF_WORDS = MAX_TEXT_CHARACTERS // 4  # each is an object, so single letters would fill the memory
MAX_JSON_DEPTH = 32
MAX_JSON_PARTS = 800_000  # strings, arrays and objects; room for the report of the longest terms, to copy it


class UnreadableInputError(ValueError):
    """The input cannot be analysed. The message names the cause and never quotes the input."""

    def __init__(self, message: Wording | str) -> None:
        """A plain string is for causes that only a programmer meets."""
        self.display = dict.fromkeys(LANGUAGES, message) if isinstance(message, str) else message
        super().__init__(self.display[FALLBACK_LANGUAGE])


class InputTooLargeError(UnreadableInputError):
    """The input is past one of the limits above."""
