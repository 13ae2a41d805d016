"""A sentence with as much of its clause as it needs to be understood: a list with its lead-in."""

from klausel.report import Clause

_LONGEST_LIST = 600  # characters
_LONGEST_LABEL = 2  # words


def passage(clause: Clause, place: int) -> tuple[int, int]:
    """The `[start, end)` around the clause's sentence number `place`."""
    sentences = clause.sentences
    first, last = _lead_in(clause, place), place
    while _announces(clause, first) and last + 1 < len(sentences) and _is_item(clause, last + 1):
        if sentences[last + 1].end - sentences[first].start > _LONGEST_LIST:
            break
        last += 1
    if last == first and last + 1 < len(sentences) and _is_label(clause, last):
        last += 1
    return sentences[first].start, sentences[last].end


def _lead_in(clause: Clause, place: int) -> int:
    """The sentence that announces the list in which this one is an item, or else itself."""
    first, end = place, clause.sentences[place].end
    while first and _is_item(clause, first) and end - clause.sentences[first - 1].start <= _LONGEST_LIST:
        first -= 1
        if _announces(clause, first):
            return first
    return place


def _announces(clause: Clause, place: int) -> bool:
    return clause.text.endswith(":", 0, clause.sentences[place].end)


def _is_item(clause: Clause, place: int) -> bool:
    """It has a line of its own, and the line before it does not end a sentence."""
    before, sentence = clause.sentences[place - 1 : place + 1]
    starts_line = "\n" in clause.text[before.end : sentence.start]
    is_marked = not clause.text[sentence.start : sentence.start + 2].isalpha()
    return starts_line and (is_marked or not clause.text.endswith(".", 0, before.end))


def _is_label(clause: Clause, place: int) -> bool:
    """An announcement, or a run-in heading such as "Order changes.", says nothing without the sentence after it."""
    text, end = clause.text, clause.sentences[place].end
    words = sum(any(map(str.isalpha, word)) for word in text[clause.sentences[place].start : end].split())
    return _announces(clause, place) or words <= _LONGEST_LABEL
