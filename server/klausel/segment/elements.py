"""The page's element tree, as the lines hang in it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from klausel.inference.sparse import Indices
from klausel.segment.lines import Line, Mask


@dataclass(frozen=True, slots=True)
class Elements:
    """They are numbered in document order, so element `e` holds those from `e` up to `ends[e]`."""

    parents: Indices
    ends: Indices
    depths: Indices
    owners: Indices  # each line's element

    @classmethod
    def of(cls, parents: Sequence[int], lines: Sequence[Line]) -> "Elements":
        ends = list(range(1, len(parents) + 1))
        for element in range(len(parents) - 1, 0, -1):
            if ends[element] > ends[parents[element]]:
                ends[parents[element]] = ends[element]
        depths = np.arange(len(parents)) - np.bincount(ends).cumsum()[:-1]
        return cls(np.array(parents), np.array(ends), depths, np.array([line.block.parent for line in lines]))

    def __getitem__(self, lines: Mask) -> "Elements":
        return replace(self, owners=self.owners[lines])

    def sums(self, values: NDArray[Any]) -> NDArray[np.float64]:
        """For each element, over the lines in it."""
        running = np.append(0, np.bincount(self.owners, values, len(self.parents)).cumsum())
        return running[self.ends] - running[:-1]

    def tightest(self, values: NDArray[Any], share: float) -> int:
        """The innermost element that holds `share` of the lines' values, which must be more than half."""
        sums = self.sums(values)
        return int(np.flatnonzero(sums >= share * sums[0])[-1]) if sums[0] else 0

    def shared(self) -> list[int]:
        """For each line, the innermost element that holds another line too."""
        is_shared, found = (self.sums(np.ones(len(self.owners))) > 1).tolist(), [0]
        for element, parent in enumerate(self.parents.tolist()[1:], 1):
            found.append(element if is_shared[element] else found[parent])
        return [found[owner] for owner in self.owners.tolist()]

    def holds(self, element: int) -> Mask:
        return (self.owners >= element) & (self.owners < self.ends[element])

    def widened(self, element: int, line: int) -> int:
        """The innermost element around both."""
        while not element <= self.owners[line] < self.ends[element]:
            element = int(self.parents[element])
        return element
