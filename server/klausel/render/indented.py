"""Indented text for the terminal."""

from collections.abc import Iterator
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions
from rich.text import Text


@dataclass(frozen=True)
class Indented:
    """Unlike rich's `Padding`, it leaves no spaces at the ends of lines."""

    text: Text
    indent: int = 2

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        for line in self.text.wrap(console, options.max_width - self.indent):
            line.rstrip()
            yield Text(" " * self.indent) + line
