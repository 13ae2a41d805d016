import pytest
from support.clauses import terms_of

from klausel.classify.audience import AudienceModel
from klausel.lang import LANGUAGES
from klausel.rules.scopes import Scopes
from klausel_training.audience.examples import written_examples
from klausel_training.audience.train import fitted
from klausel_training.corpora import LABELS, read_jsonl


def test_a_model_of_written_examples_alone_works_after_saving_and_loading(tmp_path):
    fitted([], ["en"]).save(tmp_path)
    terms = terms_of("If you are a business, you pay in advance. ¶ We are a small business.", "en")
    assert [clause.business_only for clause in AudienceModel.load(tmp_path).label(Scopes(terms))] == [True, False]


@pytest.mark.parametrize("field", ["text", "heading"])
def test_every_written_restriction_is_put_to_the_model(field):
    written = {line.get(field) for line in read_jsonl(LABELS / "written-audience.jsonl") if line["business_only"]}
    asked = {example.text for language in LANGUAGES for example in written_examples(language, field)}
    assert written - asked == {None}
