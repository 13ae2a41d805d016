"""Learns which words in a link's address mark a shop's terms, and scores the shipped ones on held-out shops."""

import csv
import zlib
from collections import Counter
from pathlib import Path

import click

from klausel.checkout.links import find_links
from klausel.checkout.vocabulary import address_words

MIN_SHOPS = 5
MIN_PRECISION = 0.95
HELD_OUT_ONE_IN = 5


def addresses(corpora: Path, kind: str, *, held_out: bool) -> list[str]:
    """The addresses of `kind`, "tc" or "other". All of one shop's are on the same side of the split."""
    rows: list[list[str]] = []
    for path in sorted((corpora / "terms-links").glob(f"{kind}-links_*.csv")):
        with path.open(encoding="utf-8", errors="replace", newline="") as file:  # one file is Latin-1
            rows += list(csv.reader(file))[1:]
    return [row[-1] for row in rows if row and (zlib.crc32(row[1].encode()) % HELD_OUT_ONE_IN == 0) == held_out]


def learn_words(corpora: Path) -> list[str]:
    """Greedily takes the precise word that marks the most addresses which no earlier word marks.

    Only the last two words count, which name the page: the rest are folders and tracking parameters.
    """
    unmarked = [address_words(url) for url in addresses(corpora, "tc", held_out=False)]
    elsewhere = Counter(word for url in addresses(corpora, "other", held_out=False) for word in set(address_words(url)))
    learned: list[str] = []
    while True:
        gains = Counter(word for words in unmarked for word in sorted(set(words[-2:])) if len(word) > 2)
        precise = (w for w, n in gains.most_common() if n >= MIN_SHOPS and n / (n + elsewhere[w]) >= MIN_PRECISION)
        if (best := next(precise, None)) is None:
            return learned
        learned.append(best)
        unmarked = [words for words in unmarked if best not in words]


def evaluate(corpora: Path) -> dict[str, float]:
    """How well the address alone, without a label, tells terms from other pages."""
    terms, others = (
        [
            any(link.kind == "terms" for link in find_links([(url, "")]))
            for url in addresses(corpora, kind, held_out=True)
        ]
        for kind in ("tc", "other")
    )
    return {
        "precision": sum(terms) / (sum(terms) + sum(others)),
        "recall": sum(terms) / len(terms),
        "addresses": len(terms) + len(others),
    }


@click.command(help=__doc__)
@click.option("--data", type=click.Path(exists=True, path_type=Path), default="data", help="Holds corpora/.")
def main(data: Path) -> None:
    click.echo(f"Learned: {', '.join(learn_words(data / 'corpora'))}")
    for name, figure in evaluate(data / "corpora").items():
        click.echo(f"Held-out {name}: {round(figure, 3)}")


if __name__ == "__main__":
    main()
