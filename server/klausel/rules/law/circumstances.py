"""What must hold of a flagged sentence and its terms before something is said about it."""

from klausel.lang import Record
from klausel.rules.engine import rulebook
from klausel.rules.scopes import Scopes


class Circumstances(Record, frozen=True, kw_only=True):
    """By the names of the rules in `lang/<language>/rules/circumstances.toml`."""

    needs: tuple[str, ...] = ()  # all of these
    unless: tuple[str, ...] = ()  # and none of these

    def hold(self, scopes: Scopes, sentence: int) -> bool:
        book = rulebook(scopes.terms.language, "circumstances")
        return all(book[name].fires(scopes, sentence) for name in self.needs) and not any(
            book[name].fires(scopes, sentence) for name in self.unless
        )
