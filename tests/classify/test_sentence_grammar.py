import numpy as np
import pytest

from klausel.classify.sentence_types.grammar import GRAMMARS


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
        ("en", "You agree that we are not liable.", True),
    ],
    ids=lambda value: str(value)[:30],
)
def test_only_a_negation_in_the_main_clause_counts(language, sentence, negated):
    assert GRAMMARS[language].parse([sentence]).main_clause_has("not").tolist() == [negated]


def test_the_subject_is_that_of_the_main_clause():
    seller, customer, after_condition, inverted, nobody = (
        GRAMMARS["de"]
        .parse(
            [
                "Wir liefern.",
                "Sie zahlen.",
                "Wenn Sie bestellen, liefert der Verkäufer.",
                "Dem Verkäufer zahlt der Kunde den Preis.",
                "Es gilt deutsches Recht.",
            ]
        )
        .subjects
    )
    assert (after_condition, inverted) == (seller, customer)
    assert len({seller, customer, nobody}) == 3


def test_a_rare_word_that_the_page_repeats_is_the_shop():
    grammar = GRAMMARS["en"]
    common = np.unique(grammar.parse(["Delivery ships orders"]).words)
    shop = grammar.parse(
        ["Zorblat may ship.", "Zorblat ships orders.", "Ask Zorblat.", "Delivery may be late."], common
    )
    assert shop.subjects[0] == grammar.parse(["We may ship."]).subjects[0]
    assert shop.subjects[3] == 0
