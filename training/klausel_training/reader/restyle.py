"""The same terms in other markup, so that the networks learn to read the text and not one way of styling it."""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from klausel.formats.page import Block, Page, Zone
from klausel.segment.roles import Role
from klausel_training.reader.examples import Example

Labelled = list[tuple[Block, Role | None]]


def _with(example: Example, page: Page, labelled: Sequence[tuple[Block, Role | None]]) -> Example:
    blocks, roles = zip(*labelled, strict=True)
    return replace(example, page=replace(page, blocks=blocks), roles=roles)


def _terms_restyled(example: Example, restyle: Callable[[Block, Role], Labelled]) -> Example:
    pairs = zip(example.page.blocks, example.roles, strict=True)
    labelled = [new for block, role in pairs for new in ([(block, role)] if role is None else restyle(block, role))]
    return _with(example, example.page, labelled)


def _typed_out(block: Block, keep_marker: bool) -> Block:
    text = f"{block.marker} {block.text}" if block.marker and keep_marker else block.text
    return Block(text, zones=block.zones, parent=block.parent)


def as_plain_text(example: Example, random: Random) -> Example:
    keep_markers = random.random() < 0.5
    blocks = [Block(_typed_out(block, keep_markers).text) for block in example.page.blocks]
    return _with(example, Page(), list(zip(blocks, example.roles, strict=True)))


def as_excerpt(example: Example, random: Random) -> Example:
    """A few clauses as pasted, with no title above them and often without their headings."""
    kept = (Role.START, Role.CONTINUATION, Role.HEADING)[: random.choice([2, 3, 3])]
    labelled = [
        (Block(block.text), role)
        for block, role in zip(example.page.blocks, example.roles, strict=True)
        if role in kept
    ]
    first = random.choice([index for index, (_, role) in enumerate(labelled) if role is Role.START])
    heading = first - (first > 0 and labelled[first - 1][1] is Role.HEADING)
    return _with(example, Page(), labelled[heading : first + random.randint(1, 6)])


def as_soup(example: Example, random: Random) -> Example:
    """`<br>`s or table cells for paragraphs, bold type or nothing for headings."""
    bold, in_cell, single_breaks, keep_markers = (random.random() < share for share in (0.6, 0.5, 0.4, 0.6))

    def restyle(block: Block, role: Role) -> Labelled:
        same_paragraph = role is not Role.HEADING if single_breaks else block.same_paragraph
        typed = _typed_out(block, keep_markers)
        return [
            (replace(typed, bold=bold and role is Role.HEADING, in_cell=in_cell, same_paragraph=same_paragraph), role)
        ]

    return _terms_restyled(example, restyle)


def as_tidy_html(example: Example, random: Random) -> Example:
    """Real headings or an accordion's buttons, and paragraphs that are sometimes the items of a list."""
    marker = random.choice(["", "", "", "1.", "•"])
    level, linked = random.choice([(2, 0), (2, 0), (3, 1), (0, 1)])

    def restyle(block: Block, role: Role) -> Labelled:
        if role is Role.HEADING:
            return [(replace(block, heading_level=level, bold=0, linked=linked), role)]
        listed = replace(block, marker=marker, list_depth=1) if marker and not block.marker else block
        return [(listed if role is Role.START else block, role)]

    return _terms_restyled(example, restyle)


def as_wrapped_lines(example: Example, random: Random) -> Example:
    """A break at the end of every line, as pasted from a mail or a PDF."""
    width, same_paragraph = random.randint(65, 140), random.random() < 0.6

    def restyle(block: Block, role: Role) -> Labelled:
        first, *rest = textwrap.wrap(block.text, width, break_long_words=False, break_on_hyphens=False)
        later = role if role is Role.HEADING else Role.CONTINUATION
        return [
            (replace(block, text=first), role),
            *((replace(block, text=text, marker="", same_paragraph=same_paragraph), later) for text in rest),
        ]

    return _terms_restyled(example, restyle)


def inside_site(example: Example, site: Example) -> Example:
    """The terms of `example` in place of those of `site`: most corpora have no page around theirs."""
    own = list(zip(example.page.blocks, example.roles, strict=True))
    host = list(zip(site.page.blocks, site.roles, strict=True))
    (first, last), (host_first, host_last) = _extent(example), _extent(site)
    home = site.page.blocks[site.roles.index(Role.START)]
    moved = [(replace(block, zones=home.zones, parent=home.parent), role) for block, role in own[first:last]]
    return _with(example, site.page, host[:host_first] + moved + host[host_last:])


def amid_clutter(example: Example, others: Sequence[Example], random: Random) -> Example:
    """Stretches of other pages above and below the terms, as the teasers, mega menus and modals of a large shop."""
    labelled, parents = list(zip(example.page.blocks, example.roles, strict=True)), example.page.parents
    for other in random.choices(others, k=random.randint(1, 3)):
        zones = random.choice([0, 0, 0, Zone.HEADER, Zone.NAVIGATION, Zone.FOOTER, Zone.ASIDE, Zone.FORM])
        start, offset = random.randrange(len(other.page.blocks)), len(parents)
        blocks = other.page.blocks[start : start + random.randint(3, 40)]
        clutter = [(replace(block, zones=int(zones), parent=block.parent + offset), None) for block in blocks]
        parents += (0, *(parent + offset for parent in other.page.parents[1:]))
        labelled = clutter + labelled if random.random() < 0.5 else labelled + clutter
    return _with(example, replace(example.page, parents=parents), labelled)


def _extent(example: Example) -> tuple[int, int]:
    inside = [index for index, role in enumerate(example.roles) if role]
    return inside[0], inside[-1] + 1
