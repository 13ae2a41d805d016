"""How much each label should teach the first stage, which sees only a sentence's words."""

import numpy as np
from numpy.typing import NDArray

from klausel.classify.flags.candidates import firing, is_possible
from klausel.classify.flags.definitions import Definition, definitions, learned_kinds
from klausel.rules.engine import rulebook
from klausel.rules.scopes import Scopes
from klausel_training.flags.examples import WRITTEN, Example

_WRITTEN = 0.4
_FLAGGED = 2
_UNKNOWN = 1e-3
_SPARED = 0.1


def lesson_weights(example: Example) -> NDArray[np.float64]:
    """A row per sentence, a column per kind."""
    terms, scopes = example.terms, Scopes(example.terms)
    weights = np.select([example.flagged, example.in_flagged_clause], [_FLAGGED, _UNKNOWN], 1.0)
    for column, kind in enumerate(learned_kinds()):
        for sentence in np.flatnonzero(weights[:, column] == 1).tolist():
            if _is_left_to_rules(definitions()[kind], scopes, sentence):
                weights[sentence, column] = _SPARED
    # A clause for businesses is as harsh as a flagged one, and need not say itself whom it binds.
    weights[np.isin(terms.owners, list(example.business_clauses))] = 0
    return weights * (_WRITTEN if example.split == WRITTEN else 1)


def _is_left_to_rules(definition: Definition, scopes: Scopes, sentence: int) -> bool:
    """Some sentences go unflagged for their number, or for an exception elsewhere. Their words are not to blame."""
    book = rulebook(scopes.terms.language, "flags")
    elsewhere = [name for name in definition.against if not book[name].source.says]
    if not (elsewhere or definition.needs or definition.vetoes) or not firing(definition.expects[:1], scopes, sentence):
        return False
    return bool(firing(elsewhere, scopes, sentence)) or not is_possible(definition, scopes, sentence)
