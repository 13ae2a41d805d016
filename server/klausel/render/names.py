"""The shopper's words for every id that a report can hold, in each language: the answer of `/v1/taxonomy`."""

from typing import Any

from klausel.classify.flags import describe_flags
from klausel.classify.sentence_types import describe_labels
from klausel.classify.topics.taxonomy import groups
from klausel.lang import in_every_language
from klausel.report import Reason
from klausel.rules.facts import describe_facts

REASONS = {reason: in_every_language("reasons", reason) for reason in Reason}


def all_names() -> dict[str, Any]:
    return {
        "groups": groups(),
        "labels": describe_labels(),
        "facts": describe_facts(),
        "flags": describe_flags(),
        "reasons": REASONS,
    }
