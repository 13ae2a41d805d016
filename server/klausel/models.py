"""All trained models, loaded together."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Models:
    @classmethod
    def load(cls, folder: Path | None = None) -> "Models":
        return cls()
