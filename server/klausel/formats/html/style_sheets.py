"""The simple rules of a page's own style sheets, as a desktop's screen would apply them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

from klausel.formats.html.tree import Element

_SCREEN_WIDTH = 1280  # pixels
_RULES = 20_000
_RULES_PER_NAME = 40  # bounds the work for one element
_ANCESTORS = 30
_NAMES_ABOVE = 60
_STEPS = 1_000_000  # comparisons for a whole page; past them, no rule applies

_COMMENT = re.compile(r"/\*.*?(?:\*/|$)|<!--|-->", re.DOTALL)
_TOKEN = re.compile(r"([^{}]*+)(?:\{([^{}]*+)\}|([{}])|$)")
_MATTERS = (
    r"display|visibility|opacity|line-through|vertical-align|clip|gap|white-space|font-weight|content ?:|direction"
    r"|(?:margin|padding)(?:-left|-right|-inline[a-z-]*)? ?:|height ?: ?[01](?:px)?\b|font-size|: ?-[\d.]"
    r"|text-decoration|transparent"
)
_COLOURS = r"|color|background|position"
_NAME = r"(?:[\w-]|\\.)+"
_PART = re.compile(rf"(:not\()?(?:([.#]?)({_NAME})|\[([\w-]+)(?:=['\"]?([^\]'\"]*)['\"]?)?\]|\*)(?(1)\))")
_CLASS_OR_ID = re.compile(r"[.#]([\w-]+)")
_GENERATED = re.compile(r"::?(before|after)$")
_WIDTH = re.compile(r"\( ?(min-width ?:|max-width ?:|width ?[<>]=?) ?(\d{1,5}(?:\.\d+)?)(px|r?em) ?\)")

_Test = tuple[bool, str, str | None]
"""Whether it must fail; a tag ("") or an attribute; and its value, or None if any will do."""


@dataclass(frozen=True, slots=True)
class _StyleRule:
    rank: tuple[int, int, int, int]  # specificity, then order
    steps: tuple[tuple[list[_Test], bool], ...]  # the element, then its ancestors; whether each is the direct parent
    needs: frozenset[str]  # names among its ancestors, which rule most elements out at a glance
    declarations: str


class StyleSheets:
    """Knows tags, classes, ids, attributes and ancestors. A rule for a state, such as :hover, never applies."""

    def __init__(self, sheets: Sequence[tuple[str | None, str]], names: set[str]) -> None:
        """Each sheet, or None for one that is missing, with its media query; and the page's classes and ids."""
        self.are_complete = all(css is not None and "@import" not in css for css, _ in sheets)
        self._by_name: defaultdict[str, list[_StyleRule]] = defaultdict(list)
        self._ancestor_names: set[str] = set()
        self._names_down_to: dict[Element | None, frozenset[str]] = {}
        self._steps_left = _STEPS
        self._for_names = cache(self._look_up)
        matters = re.compile(_MATTERS + _COLOURS * self.are_complete)
        rules = (rule for css, media in sheets if css and _holds(media) for rule in _rules(css, matters))
        for order, (selectors, declarations) in enumerate(islice(rules, _RULES)):
            for selector in selectors.split(",", _RULES_PER_NAME * 5):
                is_plain = "\\" not in selector and "(" not in selector and "[" not in selector
                if not is_plain or names.issuperset(_CLASS_OR_ID.findall(selector)):  # most are for other pages
                    self._add(selector.strip(), declarations, order)

    def __bool__(self) -> bool:
        return bool(self._by_name)

    def _add(self, selector: str, declarations: str, order: int) -> None:
        if generated := _GENERATED.search(selector):
            if not re.search(r"""content ?: ?["'][^"']""", declarations):
                return
            side = "left" if generated[1] == "before" else "right"
            selector, declarations = selector[: generated.start()], f"margin-{side}:1em"  # its text parts words
        words = selector.replace(">", " > ").split()[::-1]
        if not 0 < len(words) < 12 or len(selector) > 300 or _PART.sub("", selector).strip("> \n\t\r"):
            return
        steps = tuple(
            (_tests(word), lower == ">") for word, lower in zip(words, ["", *words], strict=False) if word != ">"
        )
        kinds = [kind for tests, _ in steps for _, kind, _ in tests]
        ids, tags = kinds.count("id"), kinds.count("")
        rules = self._by_name[_index_name(steps[0][0]) if steps else ""]
        if steps and len(rules) < _RULES_PER_NAME:
            needs = frozenset(_index_name(tests) for tests, _ in steps[1:])
            self._ancestor_names |= needs
            rules.append(_StyleRule((ids, len(kinds) - ids - tags, tags, order), steps, needs, declarations))

    def declarations(self, element: Element) -> str:
        """Those of all rules that apply, the weakest first. An element must be asked about after its parent."""
        own, possible = self._for_names(element.tag, element.attributes.get("class"), element.attributes.get("id"))
        above = self._names_down_to.get(element.parent, frozenset())
        self._names_down_to[element] = above if own <= above or len(above) > _NAMES_ABOVE else above | own
        if not possible or self._steps_left < 0:
            return ""
        found = ";".join(
            [rule.declarations for rule in possible if rule.needs <= above and self._applies(rule, element)]
        )
        self._steps_left -= len(found) // 100
        return found

    def _look_up(self, tag: str, classes: str | None, own_id: str | None) -> tuple[set[str], list[_StyleRule]]:
        """Which of its names rules ask of an ancestor, and the rules that may apply to it, the weakest first."""
        names = ["*", tag, f"#{own_id}", *(f".{name}" for name in (classes or "").split(maxsplit=50))]
        rules = [rule for name in names for rule in self._by_name.get(name, ())]
        return self._ancestor_names.intersection(names), sorted(rules, key=lambda rule: rule.rank)

    def _applies(self, rule: _StyleRule, element: Element) -> bool:
        self._steps_left -= 1
        if not _passes(element.tag, element.attributes, rule.steps[0][0]):
            return False
        ancestors = islice(element.ancestors(), _ANCESTORS)
        for tests, is_parent in rule.steps[1:]:
            for ancestor in islice(ancestors, 1 if is_parent else None):
                self._steps_left -= 1
                if _passes(ancestor.tag, ancestor.attributes, tests):
                    break
            else:
                return False
        return True


def _rules(css: str, matters: re.Pattern[str]) -> Iterator[tuple[str, str]]:
    closed_blocks: list[bool] = []  # for each open @-block, whether its rules do not apply
    for head, declarations, brace in (token.groups() for token in _TOKEN.finditer(_COMMENT.sub("", css))):
        head = head.rpartition(";")[2].strip()
        if brace == "{":
            applies = _holds(head[6:]) if head.startswith("@media") else head.startswith(("@layer", "@supports"))
            closed_blocks.append(not applies or any(closed_blocks[-1:]))
        elif brace:
            del closed_blocks[-1:]
        elif declarations and not any(closed_blocks[-1:]) and matters.search(declarations.lower()):
            yield head, declarations[:2_000]


def _holds(media: str) -> bool:
    return any(_query_holds(query.strip()) for query in media.lower().split(","))


def _query_holds(query: str) -> bool:
    if query.startswith("not "):
        return not _query_holds(query[4:].replace("not ", ""))
    for bound, size, unit in _WIDTH.findall(query):
        is_wider = float(size) * (1 if unit == "px" else 16) <= _SCREEN_WIDTH
        if is_wider != (bound.startswith("min") or ">" in bound):
            return False
    return set(_WIDTH.sub(" ", query).split()) <= {"only", "screen", "all", "and"}


def _tests(compound: str) -> list[_Test]:
    tests: list[_Test] = []
    for part in _PART.finditer(compound):
        negated, sign, name, attribute, value = part.groups()
        if name:
            kind = {".": "class", "#": "id", "": ""}[sign]
            tests.append((bool(negated), kind, name.replace("\\", "") if kind else name.lower()))
        elif attribute:
            tests.append((bool(negated), attribute, value))
    return tests


def _index_name(tests: list[_Test]) -> str:
    """The rarest thing that an element must have for the rule to apply."""
    for wanted, sign in (("id", "#"), ("class", "."), ("", "")):
        for negated, kind, value in tests:
            if kind == wanted and value and not negated:
                return sign + value
    return "*"


def _passes(tag: str, attributes: Mapping[str, str], tests: list[_Test]) -> bool:
    for negated, kind, value in tests:
        found = attributes.get(kind) if kind else tag
        fits = found is not None and (
            value is None or (value in found[:2_000].split() if kind == "class" else value == found)
        )
        if fits == negated:
            return False
    return True
