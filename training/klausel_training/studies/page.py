"""A study's page of docs: the study rewrites the blocks between its markers, and leaves the prose around them."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure

OURS, THEIRS, OWN = "#1f6fb2", "#777777", "#c8551b"
_STYLE = {"font.size": 8, "axes.spines.top": False, "axes.spines.right": False, "legend.frameon": False}


def cell(value: object) -> str:
    if value is None:
        return "–"
    return f"{value:.3f}" if isinstance(value, float) else str(value)


def beside(ours: float | str, theirs: float | None, digits: int = 3) -> str:
    """Our figure, then the paper's in brackets."""
    shown = ours if isinstance(ours, str) else f"{ours:.{digits}f}"
    return shown if theirs is None else f"{shown} ({theirs:.{digits}f})"


class Table:
    def __init__(self, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        self.lines = [list(map(cell, line)) for line in (header, *rows)]

    def __str__(self) -> str:
        header, *rows = ([text.replace("|", r"\|") for text in line] for line in self.lines)
        return "\n".join(f"| {' | '.join(line)} |" for line in (header, ["---"] * len(header), *rows))


@dataclass
class Page:
    path: Path
    blocks: dict[str, str] = field(default_factory=dict)

    def attach(self, name: str, table: Table) -> None:
        """Saves a table beside the page, as CSV. The block "tables" links to all such."""
        file = self.attachment(f"{name}.csv")
        with file.open("w", encoding="utf-8", newline="") as output:
            csv.writer(output, lineterminator="\n").writerows(table.lines)
        link = f"[{name}]({file.parent.name}/{file.name})"
        self.blocks["tables"] = f"{self.blocks['tables']}, {link}" if "tables" in self.blocks else link

    def attachment(self, name: str) -> Path:
        folder = self.path.parent / "figures"
        folder.mkdir(parents=True, exist_ok=True)
        return folder / f"{self.path.stem}-{name}"

    @contextmanager
    def figure(self, name: str, description: str, height: float) -> Iterator[Figure]:
        """A figure to draw on. It is saved beside the page, and the block `name` shows it."""
        file = self.attachment(f"{name}.png")
        with rc_context(_STYLE):  # type: ignore[arg-type]
            figure = Figure(figsize=(7.5, height), layout="constrained")
            yield figure
            figure.savefig(file, dpi=110)
        self.blocks[name] = f"![{description}]({file.parent.name}/{file.name})"

    def write(self) -> None:
        """Replaces each block where the page has it, and adds it at the end where not."""
        text = self.path.read_text(encoding="utf-8") if self.path.exists() else f"# {self.path.stem}\n"
        for name, content in self.blocks.items():
            opening, closing = f"<!-- {name} -->", f"<!-- /{name} -->"
            block = f"{opening}\n\n{content}\n\n{closing}"
            found = re.search(f"{re.escape(opening)}.*?{re.escape(closing)}", text, re.DOTALL)
            text = text[: found.start()] + block + text[found.end() :] if found else f"{text}\n## {name}\n\n{block}\n"
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.write_text(text, encoding="utf-8", newline="\n")
