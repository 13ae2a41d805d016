"""Places on a page: in points, with its text upright, and with `y` growing downwards."""

from typing import NamedTuple, Protocol


class Text(Protocol):
    @property
    def left(self) -> float: ...
    @property
    def right(self) -> float: ...
    @property
    def y(self) -> float: ...  # of the baseline
    @property
    def size(self) -> float: ...


class Box(NamedTuple):
    left: float
    right: float
    top: float
    bottom: float

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return (self.right - self.left) * self.height

    def holds(self, text: Text) -> bool:
        return self.top <= text.y - 0.3 * text.size <= self.bottom and self.left <= middle(text) <= self.right


def middle(text: Text) -> float:
    return (text.left + text.right) / 2


def on_one_line(first: Text, second: Text) -> bool:
    return abs(first.y - second.y) < 0.55 * max(first.size, second.size)


def upright(corners: tuple[float, float, float, float], angle: int) -> Box:
    """From PDF's left, bottom, right and top, for a reader of text at this angle."""
    left, bottom, right, top = corners
    if not (turns := round(angle / 90) % 4):
        return Box(left, right, -top, -bottom)
    return Box(*((bottom, top, left, right), (-right, -left, bottom, top), (-top, -bottom, -right, -left))[turns - 1])
