import pytest

from klausel.classify.sentence_types.grammar import grammar_of
from klausel_training.sentences.data import Example, as_terms


def parse(language, *sentences):
    return grammar_of(language).parse(as_terms(map(Example, sentences), language))


@pytest.mark.parametrize(
    ("language", "sentence", "negated"),
    [
        ("de", "Wenn Sie nicht zahlen, dürfen wir kündigen.", False),
        ("de", "Zahlt der Kunde nicht, so darf der Verkäufer kündigen.", False),
        ("de", "Sie dürfen Ware, die nicht passt, umtauschen.", False),
        ("de", "Sie dürfen Ware, die Sie getragen haben, nicht umtauschen.", True),
        ("de", "Sie dürfen die Ware (nicht die Verpackung) behalten.", False),
        ("de", "Bitte beachten Sie, dass Sie nicht aufrechnen dürfen.", True),
        ("de", f"Sie dürfen {'Bilder und ' * 200}Texte nicht kopieren.", True),
        ("en", "If you do not pay, we may cancel.", False),
        ("en", "You may return goods that do not fit.", False),
        ("en", "Unless we agree, you can’t resell.", True),
        ("en", "YOU CANNOT RESELL.", True),
        ("en", "You may return the T-shirt to AT&T.", False),
        ("de", "Kund:innen dürfen Ware, die nicht passt, umtauschen.", False),
        ("en", "You agree that we are not liable.", True),
    ],
    ids=lambda value: str(value)[:30],
)
def test_only_a_negation_in_the_main_clause_counts(language, sentence, negated):
    assert parse(language, sentence).main_clause_has("not").tolist() == [negated]


def test_the_subject_is_that_of_the_main_clause():
    seller, customer, after_condition, inverted, nobody = parse(
        "de",
        "Wir liefern.",
        "Sie zahlen.",
        "Wenn Sie bestellen, liefert der Verkäufer.",
        "Dem Verkäufer zahlt der Kunde den Preis.",
        "Es gilt deutsches Recht.",
    ).subjects
    assert (after_condition, inverted) == (seller, customer)
    assert len({seller, customer, nobody}) == 3
