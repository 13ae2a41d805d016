"""Why a fact is shown, for those who work on the model."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from klausel.classify.facts.candidates import Candidate
from klausel.classify.facts.choice import Chosen, shown_place
from klausel.classify.facts.claims import Judged
from klausel.inference.sparse import Floats
from klausel.lang import Language
from klausel.rules.facts.passages import Passage

Judge = Callable[[Sequence[Candidate], Sequence[Passage], Language], Floats]

_WORD = re.compile(r"[^\W\d_]{2,}")
_TRIED_WORDS, _SHOWN_WORDS = 80, 4


def evidence(
    choice: Chosen, judged: Judged, text: Sequence[Passage], language: Language, judge: Judge
) -> tuple[str, ...]:
    """The words that weighed most are those without which the judge's score falls furthest."""
    row, column = shown_place(choice.claim, judged)
    candidate = judged.candidates[row]
    passage = text[candidate.sentence]
    words = list(dict.fromkeys(_WORD.findall(passage.text)))[:_TRIED_WORDS]
    found = [f"model {choice.chance:.2f}"]
    if words:
        trials = [_without(word, candidate, passage) for word in words]
        renumbered = [trial._replace(sentence=number) for number, (trial, _) in enumerate(trials)]
        scores = judge(renumbered, [shortened for _, shortened in trials], language)[:, column]
        found.append("words: " + ", ".join(words[number] for number in np.argsort(scores)[:_SHOWN_WORDS]))
    if candidate.mention:
        found.append(f'read "{candidate.mention.words}" as {choice.claim.value}')
    return tuple(found)


def _without(word: str, candidate: Candidate, passage: Passage) -> tuple[Candidate, Passage]:
    def cut(text: str) -> str:
        return _WORD.sub(lambda match: "" if match[0] == word else match[0], text)

    if mention := candidate.mention:
        sides = {side: cut(getattr(mention, side)) for side in ("left", "right", "phrase_left", "phrase_right")}
        candidate = candidate._replace(mention=mention._replace(**sides))  # type: ignore[arg-type]
    return candidate, passage._replace(text=cut(passage.text))
