"""Finding flags. None of these wordings is among the training examples."""

import json
from pathlib import Path

import pytest
from support.clauses import terms_of

from klausel.analysis import analyze
from klausel.classify.flags import FlagModel
from klausel.classify.flags.definitions import CAVEATS, TRADES, definitions
from klausel.classify.flags.polarity import PHRASE_END, RELIEF
from klausel.formats import read_text
from klausel.inference.weights import ModelError
from klausel.lang import LANGUAGES
from klausel.lang.folding import respelt
from klausel.rules.engine import rulebook
from klausel.rules.scopes import Scopes

FIXTURES = Path(__file__).parents[1] / "fixtures"
WORDINGS = [json.loads(line) for line in (FIXTURES / "cases" / "wordings.jsonl").read_text("utf-8").splitlines()]


@pytest.fixture
def flags_of(models):
    def flags_of(text, **options):
        report = analyze(read_text(text), models, force=True, **options)
        assert report.clauses
        return [flag for clause in report.clauses for flag in clause.flags]

    return flags_of


@pytest.fixture
def found_in(models):
    def found_in(example, language="de"):
        return [(each.kind, each.sentence) for each in models.flags.find(Scopes(terms_of(example, language)))]

    return found_in


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", ["statutory-notice", "lawful-terms"])
def test_lawful_boilerplate_raises_nothing(flags_of, name, language):
    assert flags_of((FIXTURES / "flags" / f"{name}-{language}.txt").read_text(encoding="utf-8")) == []


@pytest.mark.parametrize(("language", "lawful", "harsh", "kind"), [
    ("de", "vierzehn Tagen ohne", "sieben Tagen ohne", "short_withdrawal"),
    ("en", "within 14 days without", "within 7 days without", "short_withdrawal"),
    ("de", "keinem Fall werden Ihnen wegen dieser Rückzahlung Entgelte",
     "Abzug wird für den Widerruf eine Bearbeitungsgebühr", "withdrawal_fee"),
])  # fmt: skip
def test_one_changed_phrase_in_the_statutory_notice_is_found(flags_of, language, lawful, harsh, kind):
    notice = (FIXTURES / "flags" / f"statutory-notice-{language}.txt").read_text(encoding="utf-8")
    assert [flag.id for flag in flags_of(notice.replace(lawful, harsh))] == [kind]


@pytest.mark.parametrize("spelling", [str, respelt])
@pytest.mark.parametrize("case", [each for each in WORDINGS if "flags" in each or "no_flags" in each], ids=str)
def test_short_passages_in_either_spelling(flags_of, case, spelling):
    kinds = {flag.id for flag in flags_of(spelling(case["text"]))}
    assert kinds >= set(case.get("flags", ()))
    assert kinds.isdisjoint(case.get("no_flags", ()))


@pytest.mark.parametrize(("text", "harsh", "harmless", "kind"), [
    ("Zahlung ▸ Bei Verzug berechnen wir je Mahnung eine Gebühr von {} Euro.", "7,50", "2,50", "flat_fee"),
    ("Laufzeit ▸ Die Mindestlaufzeit des Vertrags beträgt {} Monate.", "36", "24", "long_term"),
    ("Kündigung ▸ Die Kündigungsfrist beträgt {} zum Ende der Laufzeit.", "drei Monate", "vier Wochen", "long_notice"),
    ("Mängel ▸ Die Gewährleistungsfrist beträgt {} Monate ab Lieferung.", "zwölf", "24", "short_warranty"),
    ("Gutscheine ▸ Gekaufte Gutscheine verfallen {} nach dem Kauf.", "ein Jahr", "drei Jahre", "credit_expires"),
])  # fmt: skip
def test_the_number_decides(found_in, text, harsh, harmless, kind):
    assert (found_in(text.format(harsh)), found_in(text.format(harmless))) == ([(kind, 0)], [])


@pytest.mark.parametrize(("language", "text", "harsh", "harmless", "kind"), [
    ("de", "Gutscheine ▸ Unsere Wertgutscheine verfallen {}.", "nach einem Jahr", "nicht", "credit_expires"),
    ("de", "Absage ▸ Bei Absage eines Termins berechnen wir {} Gebühr.", "eine", "keine", "cancellation_fee"),
    ("de", "Lieferung ▸ Unsere Liefertermine sind {}.", "unverbindlich", "verbindlich", "vague_delivery"),
    ("en", "Returns ▸ You pay the postage, and we charge {} restocking fee.", "a", "no", "withdrawal_fee"),
    ("en", "Delivery ▸ You {} pay customs duties and import taxes.", "will", "will not", "customs_charges"),
    ("en", "Returns ▸ Returns travel at {} risk.", "your", "our", "return_risk"),
])  # fmt: skip
def test_a_denied_burden_is_no_flag(found_in, language, text, harsh, harmless, kind):
    assert (found_in(text.format(harsh), language), found_in(text.format(harmless), language)) == ([(kind, 0)], [])


@pytest.mark.parametrize(("language", "text", "kind"), [
    ("de", "Gutscheine ▸ Nicht eingelöste Gutscheine verfallen nach einem Jahr.", "credit_expires"),
    ("en", "Trial ▸ If you don't cancel during the trial, we charge you the monthly fee.", "trial_converts"),
    ("en", "Returns ▸ We do not accept returns without the original tags.", "withdrawal_conditions"),
    ("de", "Haftung ▸ Für Verletzungen und für verlorene Wertsachen haften wir nicht.", "liability_excluded"),
])  # fmt: skip
def test_another_denial_leaves_the_flag(found_in, language, text, kind):
    assert (kind, 0) in found_in(text, language)


def test_an_exception_elsewhere_in_the_terms_counts(found_in):
    cap = "Haftung ▸ Wir haften nur bei Vorsatz und grober Fahrlässigkeit."
    assert found_in(cap) == [("liability_excluded", 0)]
    assert found_in(f"{cap} ¶ Schluss ▸ Für Schäden an Leben, Körper oder Gesundheit haften wir stets.") == []


def test_a_clause_has_each_kind_once_and_the_gravest_first(flags_of):
    change = "We reserve the right to modify these terms at any time in our sole discretion."
    flags = flags_of(f"{change} {change} You may return goods only within seven days of delivery.")
    assert [flag.id for flag in flags] == ["short_withdrawal", "changes_at_will"]


def test_a_flag_marks_its_sentence(models):
    text = "Schön, dass Sie da sind 🙂. Der Versand der Ware erfolgt auf Gefahr des Käufers. Wir liefern mit der Post."
    [clause] = analyze(read_text(text), models, force=True).clauses
    assert [clause.text[f.start : f.end] for f in clause.flags] == [
        "Der Versand der Ware erfolgt auf Gefahr des Käufers."
    ]


def test_what_binds_only_businesses_gives_no_flag(flags_of):
    assert [flag.id for flag in flags_of("Gerichtsstand für alle Streitigkeiten ist Kiel.")] == ["forced_court"]
    assert flags_of("Für Unternehmer gilt Folgendes: Gerichtsstand für alle Streitigkeiten ist Kiel.") == []


def test_a_flag_says_what_raised_it_only_if_asked(flags_of):
    text = "Zahlung\n\nFür jede Mahnung berechnen wir Ihnen eine Mahngebühr von 9 Euro."
    [plain], [explained] = flags_of(text), flags_of(text, explain=True)
    assert plain.evidence == ()
    assert "rule: fixed_sum" in explained.evidence
    assert "Mahngebühr" in explained.evidence[1]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_definitions_use_exactly_the_rules_that_exist(language):
    used = {name for d in definitions().values() for name in (*d.expects, *d.against, *d.suffices, *d.needs, *d.vetoes)}
    used |= {d.burden for d in definitions().values() if d.burden}
    assert used | {*TRADES, *CAVEATS, PHRASE_END, RELIEF} == set(rulebook(language, "flags"))


def test_a_text_without_words_gives_nothing(found_in):
    assert found_in("Haftung ▸ …") == []


def test_a_missing_model_is_named(tmp_path):
    with pytest.raises(ModelError, match=r"flags\.npz"):
        FlagModel.load(tmp_path)
