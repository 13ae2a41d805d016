"""Every limit on input, and the error that names the cause when input cannot be read."""

MAX_INPUT_BYTES = 10_000_000
MAX_TEXT_CHARACTERS = 1_000_000
MAX_HTML_DEPTH = 1_000
MAX_ELEMENTS = 200_000
MAX_BLOCKS = 30_000
MAX_PDF_PAGES = 200


class UnreadableInputError(ValueError):
    """The input cannot be analysed. The message names the cause and never quotes the input."""


class InputTooLargeError(UnreadableInputError):
    """The input is past one of the limits above."""
