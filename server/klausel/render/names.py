"""The shopper's words for every id that a report can hold, in both languages: the answer of `/v1/taxonomy`."""

from typing import Any

from klausel.classify.flags import describe_flags
from klausel.classify.sentence_types import describe_labels
from klausel.classify.topics.taxonomy import groups
from klausel.report import Reason, Wording
from klausel.rules.facts import describe_facts

REASONS: dict[Reason, Wording] = {
    Reason.NOT_TERMS: {
        "de": "Hier wurden keine Geschäftsbedingungen gefunden.",
        "en": "No terms were found here.",
    },
    Reason.OTHER_LANGUAGE: {
        "de": "Dieser Text ist in einer anderen Sprache. Klausel liest nur Deutsch und Englisch.",
        "en": "This text is in another language. Klausel reads only German and English.",
    },
    Reason.EMPTY: {
        "de": "Hier steht kein Text. Vielleicht lädt die Seite ihn erst im Browser nach.",
        "en": "There is no text here. The page may load it only once it is open in a browser.",
    },
    Reason.SCANNED: {
        "de": "Dieses PDF ist eingescannt: Es enthält Bilder, aber keinen lesbaren Text.",
        "en": "This PDF is scanned: it holds pictures, but no text that can be read.",
    },
    Reason.LOCKED: {
        "de": "Dieses PDF ist mit einem Passwort gesperrt.",
        "en": "This PDF is locked with a password.",
    },
}


def all_names() -> dict[str, Any]:
    return {
        "groups": groups(),
        "labels": describe_labels(),
        "facts": describe_facts(),
        "flags": describe_flags(),
        "reasons": REASONS,
    }
