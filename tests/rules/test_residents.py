import pytest
from support.clauses import terms_of

from klausel.rules.residents import covers, with_residents
from klausel.rules.scopes import Scopes


@pytest.mark.parametrize(("language", "example", "residents"), [
    ("en", "Notice for New Jersey residents ▸ Section 9 does not apply. ¶ Contact ▸ Write to us.", ["US", ""]),
    ("en", "Consumers in the EU and the UK ▸ You may cancel.", ["EU GB"]),
    ("en", "If you live in Australia, you have further rights. They cannot be excluded.", ["AU"]),
    ("en", "If you live in Canada, the courts of New York decide.", ["CA"]),
    ("en", "If you live in Canada, Ontario law applies. For all other users, Irish law applies.", [""]),
    ("en", "Law ▸ For residents of Canada, this applies: ¶ Law ▸ We arbitrate. ¶ End ▸ Thanks.", ["CA", "CA", ""]),
    ("en", "For German residents only, German law applies, excluding the UN Sales Convention.", ["DE"]),
    ("en", "Users outside the United States ▸ Irish law applies.", [""]),
    ("en", "Delivery to Ireland ▸ We ship to customers in Ireland.", [""]),
    ("de", "Besondere Regeln für Kunden in der Schweiz ▸ Es fällt Zoll an.", ["CH"]),
    ("de", "Wenn Sie in Österreich wohnen, gilt das Recht der Schweiz.", ["AT"]),
    ("de", "Wenn Sie nicht in Deutschland wohnen, ist Kiel Gerichtsstand.", [""]),
    ("de", "Lieferung nach Österreich ▸ Der Versand kostet 9 Euro.", [""]),
])  # fmt: skip
def test_a_clause_says_whose_residents_it_binds(language, example, residents):
    assert [
        " ".join(clause.residents_of) for clause in with_residents(Scopes(terms_of(example, language)))
    ] == residents


def test_the_union_takes_in_the_economic_area_and_no_more():
    assert [covers(("EU",), country) for country in ("IE", "NO", "CH", "GB")] == [True, True, False, False]
