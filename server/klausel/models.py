"""All trained models, loaded together."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from klausel.flags import FlagModel
from klausel.reading.model import ReaderModel
from klausel.sentences import SentenceModel
from klausel.topics import TopicModel
from klausel.weights import SHIPPED, ModelError

Model = TypeVar("Model")


@dataclass(frozen=True, slots=True)
class Models:
    reader: ReaderModel
    topics: TopicModel
    sentences: SentenceModel
    flags: FlagModel

    @classmethod
    def load(cls, folder: Path | None = None) -> "Models":
        """The shipped models, each replaced by the one in `folder` if it has one."""
        own = {path.stem for path in folder.glob("*.npz")} if folder else set()
        if folder and not own & set(cls.__slots__):
            raise ModelError(f"{folder} holds no Klausel model. `klausel train` writes one.")

        def load(name: str, loader: Callable[[Path], Model]) -> Model:
            return loader(folder if folder and name in own else SHIPPED)

        return cls(
            load("reader", ReaderModel.load),
            load("topics", TopicModel.load),
            load("sentences", SentenceModel.load),
            load("flags", FlagModel.load),
        )
