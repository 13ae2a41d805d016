"""The sentences that the first stage does not rule out, each with what the rules and the document say about it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import log

import numpy as np

from klausel.classify.flags.definitions import CAVEATS, TRADES, Definition, definitions, learned_kinds
from klausel.classify.flags.polarity import is_denied
from klausel.inference.sparse import Floats
from klausel.rules.engine import rulebook
from klausel.rules.scopes import Scopes

BY_DEFINITION = "by definition"  # a signal

_HOPELESS = -0.8  # a margin
_FRAGMENT = 30  # characters; a shorter sentence is mostly a run-in heading


@dataclass(frozen=True, slots=True)
class Candidate:
    kind: str
    sentence: int
    fired: tuple[str, ...]  # the names of rules
    signals: dict[str, float]  # the second stage has a weight for each name


def candidates(scopes: Scopes, margins: Floats) -> Iterator[Candidate]:
    """What binds only businesses is no candidate."""
    terms = scopes.terms
    for_businesses = [each.business_only or c.business_only for c in terms.clauses for each in c.sentences]
    margins = np.where(np.array(for_businesses)[:, None], -1, margins)
    best_in_clause = np.full((len(terms.clauses), margins.shape[1]), -np.inf)
    np.maximum.at(best_in_clause, terms.owners, margins)
    best_in_terms, leading = margins.max(axis=0), np.sort(margins, axis=1)[:, -2:]
    trades = firing(TRADES, scopes, 0)

    for sentence, column in np.argwhere(margins > _HOPELESS).tolist():
        kind = learned_kinds()[column]
        definition = definitions()[kind]

        if not is_possible(definition, scopes, sentence):
            continue
        needed, met, exceptions = (
            firing(names, scopes, sentence) for names in (definition.needs, definition.expects, definition.against)
        )
        sufficient = firing(definition.suffices, scopes, sentence)
        margin, (second, best) = float(margins[sentence, column]), leading[sentence].tolist()
        length = len(terms.texts[sentence])
        signals = {
            "margin": margin,
            "margin, if low": min(margin + 0.5, 0),
            "margin, if high": max(margin - 0.3, 0),
            "behind in the clause": float(best_in_clause[terms.owners[sentence], column]) - margin,
            "behind in the terms": float(best_in_terms[column]) - margin,
            "best other kind": max(second if margin == best else best, -0.6),
            "length": log(min(length, 400) / 150),
            "fragment": length < _FRAGMENT,
            "number read": bool(needed),
            "parts missing": 1 - len(met) / len(definition.expects) if definition.expects else 0,
            BY_DEFINITION: bool(sufficient),
            "exceptions": len(exceptions),
        }
        signals[f"{kind} by length"] = signals["length"]
        caveats = firing(CAVEATS, scopes, sentence)
        if definition.burden and is_denied(definition.burden, terms, sentence):
            caveats.append("denial")
        traits = [kind, *(f"{kind} lacks {name}" for name in definition.expects if name not in met)]
        traits += (f"{kind} despite {name}" for name in (*exceptions, *caveats))
        traits += [*(f"{terms.language}: {trait}" for trait in traits), *(f"{kind} where {trade}" for trade in trades)]
        signals |= dict.fromkeys((*traits, *caveats), 1)
        yield Candidate(kind, sentence, tuple(dict.fromkeys((*sufficient, *needed, *met, *exceptions))), signals)


def is_possible(definition: Definition, scopes: Scopes, sentence: int) -> bool:
    """Whether the sentence's numbers leave room for this kind."""
    if definition.needs and not firing(definition.needs, scopes, sentence):
        return False
    return not firing(definition.vetoes, scopes, sentence)


def firing(names: Sequence[str], scopes: Scopes, sentence: int) -> list[str]:
    book = rulebook(scopes.terms.language, "flags")
    return [name for name in names if book[name].fires(scopes, sentence)]
