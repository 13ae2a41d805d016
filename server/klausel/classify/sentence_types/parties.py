"""Who is meant: the words by which a document calls the shop and the customer."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from heapq import nlargest

import numpy as np
from msgspec.structs import asdict
from numpy.typing import NDArray

from klausel.classify.sentence_types.words import Classes, Mask, WordClasses, Words
from klausel.inference.tokens import Tokens
from klausel.lang import Language, Record, language_file
from klausel.lang.folding import respelt

SELLER, CUSTOMER, BYSTANDER = "seller", "customer", "bystander"
FIRM = "name"  # the seller under its own name, which unlike a noun takes no article

Evidence = Counter[str]  # on one word, by the names that `_sightings` gives

_PRONOUNS = {SELLER: "we", CUSTOMER: "you"}
_DESCRIPTIONS = {SELLER: (SELLER, "legal_form"), CUSTOMER: (CUSTOMER, "person")}
_HABIT = 2  # acts from which they outweigh what a word usually means
_SLIPS = 0.25  # the share of a name's uses that may lack the capital or follow an article
_MAX_NAMES = 8  # each costs a pass over the document


class _Acts(Record, frozen=True):
    subject: str
    seller: str
    customer: str
    either: str
    anything: str


class _Definitions(Record, frozen=True):
    passages: list[str]
    name: str


class _PartiesFile(Record, frozen=True):
    endings: list[str]
    plural_endings: tuple[str, ...]
    has_compounds: bool
    nouns: dict[str, str]
    classes: dict[str, str]
    groups: dict[str, str]
    definitions: _Definitions
    acts: _Acts


class Parties:
    """Reads a document as a person would: by its definitions, else by the usual nouns, else by who does what."""

    def __init__(self, language: Language) -> None:
        self._file = file = language_file(language, "parties", _PartiesFile)
        self._lemma = re.compile(rf"(.{{3,}}?)(?:{'|'.join(file.endings)})?")
        nouns = {role: respelt(own).split() for role, own in file.nouns.items()}
        forms = {role: [form for noun in own for form in self._forms(noun)] for role, own in nouns.items()}
        self._usual_roles = {self._lemma_of(form): role for role, own in forms.items() for form in own}
        self._classes = WordClasses({role: " ".join(own) for role, own in forms.items()} | file.classes, file.groups)
        self._passages = [self._classes.compile(pattern) for pattern in file.definitions.passages]
        self._defined_name = self._classes.compile(file.definitions.name)
        verbs = "|".join(f"(?P<as_{who}>{verb})" for who, verb in asdict(file.acts).items() if who != "subject")
        self._act = self._classes.compile(f"{file.acts.subject}(?:{verbs})")

    def find(self, words: Words, tokens: Tokens) -> dict[str, Mask]:
        """Which words are `SELLER`, `CUSTOMER` and `FIRM`."""
        classes = self._classes.of(words)
        evidence: defaultdict[str, Evidence] = defaultdict(Counter)
        spellings: defaultdict[str, set[str]] = defaultdict(set)
        acts = Counter[str]()
        is_name, uses_as_name = self._classes.among(classes, "name"), self._uses_as_name(words, classes)
        for place, signs in self._sightings(classes.tobytes()):
            if is_name[place]:
                spelling = tokens.spelling(words.numbers[place])
                lemma = self._lemma_of(spelling.lower())
                spellings[lemma].add(spelling)
                seen = evidence[lemma]
                for sign in signs:
                    seen[sign] += 1
                seen["noun"] += spelling.endswith(self._file.plural_endings)
                seen["uses_as_name"] = uses_as_name.item(place)
            elif "acts" in signs:
                acts[SELLER if classes[place] == self._classes.codes["we"] else CUSTOMER] += 1

        found = {party: self._classes.among(classes, party) for party in (SELLER, CUSTOMER)}
        found[FIRM] = self._classes.among(classes, "legal_form")
        roles = _roles(evidence, {lemma: self._usual_role(lemma) for lemma in evidence}, acts)
        unusual = [lemma for lemma in roles if roles[lemma] != self._usual_roles.get(lemma)]
        for lemma in nlargest(_MAX_NAMES, unusual, key=lambda each: evidence[each].total()):
            is_named = (words.keys == Tokens([*spellings[lemma], *self._forms(lemma)]).word_keys[:, None]).any(axis=0)
            if not any(spelling[0].islower() for spelling in spellings[lemma]):
                is_named &= words.capitalised  # "Just Eat" does not make a name of every "eat"
            found = {role: np.where(is_named, role == roles[lemma], mask) for role, mask in found.items()}
        return found

    def _uses_as_name(self, words: Words, classes: Classes) -> NDArray[np.intp]:
        """For each word, how often the document has it. 0 unless it nearly always has a capital and no article."""
        _, which, counts = np.unique(words.keys, return_inverse=True, return_counts=True)
        as_noun = ~words.capitalised | np.roll(self._classes.among(classes, "article"), 1)
        return (counts * (np.bincount(which, as_noun) <= _SLIPS * counts))[which]

    def _sightings(self, classes: bytes) -> Iterator[tuple[int, list[str]]]:
        """The place of each word that is a subject or is defined, and what that says of it."""
        for act in self._act.finditer(classes):
            signs = ["subject"] if act["as_anything"] else ["subject", "acts", str(act.lastgroup)]
            yield act.start("name"), [*signs, "noun"] if act["article"] or act["plural"] is not None else signs
        codes = self._classes.codes
        for passage in (match for pattern in self._passages for match in pattern.finditer(classes)):
            # Only a pronoun among the names is sure: what stands before them may be a party's goods or data.
            called = [f"called_{party}" for party, name in _PRONOUNS.items() if codes[name] in passage[1]]
            around = classes[max(passage.start() - 2, 0) : passage.end()]
            described = [
                f"described_{party}" for party, own in _DESCRIPTIONS.items() if any(codes[one] in around for one in own)
            ]
            if len(signs := called or described) == 1:
                for name in self._defined_name.finditer(classes, *passage.span(1)):
                    yield name.start(name.lastindex or 0), signs

    def _usual_role(self, lemma: str) -> str | None:
        """A "Hotelgast" is a guest, but a "Zahlungsanbieter" is somebody else than the "Anbieter"."""
        if lemma in self._usual_roles or not self._file.has_compounds:
            return self._usual_roles.get(lemma)
        role = next(filter(None, (self._usual_roles.get(lemma[start:]) for start in range(3, len(lemma) - 3))), None)
        return BYSTANDER if role == SELLER else role

    def _lemma_of(self, word: str) -> str:
        match = self._lemma.fullmatch(word)
        return match[1] if match else word

    def _forms(self, lemma: str) -> list[str]:
        return [lemma, *(lemma + ending for ending in self._file.endings)]


parties_of = cache(Parties)


def _roles(evidence: Mapping[str, Evidence], usual: Mapping[str, str | None], acts: Counter[str]) -> dict[str, str]:
    """`acts` counts those of each party's pronouns."""
    parties = {lemma: party for lemma, seen in evidence.items() if (party := _party(seen, usual[lemma]))}
    # Of all who go by a name, the shop is named most.
    if names := [lemma for lemma, seen in evidence.items() if not usual[lemma] and _is_name(seen)]:
        parties.setdefault(max(names, key=lambda lemma: evidence[lemma]["uses_as_name"]), SELLER)
    for lemma, party in parties.items():
        acts[party] += evidence[lemma]["acts"]

    # Terms have two who act. Where only one is known, the busiest of the rest is the other.
    if unknown := [lemma for lemma in evidence if lemma not in parties]:
        busiest = max(unknown, key=lambda lemma: evidence[lemma]["acts"])
        seen = evidence[busiest]
        quieter, louder = sorted((SELLER, CUSTOMER), key=acts.__getitem__)
        if seen["acts"] >= _HABIT and 2 * acts[quieter] < min(seen["acts"], acts[louder]):
            parties[busiest] = quieter
    return {
        lemma: FIRM if party == SELLER != usual[lemma] and not evidence[lemma]["noun"] else party
        for lemma, party in parties.items()
    }


def _party(seen: Evidence, usual: str | None) -> str | None:
    if called := seen["called_seller"] - seen["called_customer"]:
        return SELLER if called > 0 else CUSTOMER
    if usual == CUSTOMER and seen["as_seller"] >= _HABIT + seen["acts"] / 2:
        return SELLER
    if usual in (SELLER, CUSTOMER):
        return usual
    if not seen["acts"]:
        return None
    if described := seen["described_seller"] - seen["described_customer"]:
        return SELLER if described > 0 else CUSTOMER
    if usual:
        return None
    if seen["as_seller"] > seen["as_customer"]:
        return SELLER
    return CUSTOMER if seen["noun"] and seen["as_customer"] else None


def _is_name(seen: Evidence) -> bool:
    is_agent = seen["subject"] + seen["acts"] > _HABIT + 2 * seen["as_customer"]
    return is_agent and seen["uses_as_name"] > _HABIT and not seen["noun"]
