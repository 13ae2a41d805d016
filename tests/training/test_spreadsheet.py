import pytest

from klausel.limits import UnreadableInputError
from klausel_training.topics.spreadsheet import read_spreadsheet

CLEAN = (
    "text,topics,heading\n"
    '"Wir liefern für 5 € und nur in die Schweiz; größere Pakete, die mehr wiegen, nicht.",'
    "delivery:costs delivery:destination,Versand\n"
    '"You may pay by:\ncard or ""cash"", if you are in the shop",payment:method,\n'
)
SEMICOLONS = CLEAN.replace("text,topics,", "Text;Themen;").replace('",d', '";d').replace('",p', '";p')
SEMICOLONS = SEMICOLONS.replace(",Versand", ";Versand").replace("method,", "method;")


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "clauses.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_spreadsheet(path, **options)

    return read


def test_a_row_without_a_document_is_one_and_has_its_own_language(read):
    german, english = read(CLEAN)
    assert (german.language, german.clauses[0].heading) == ("de", "Versand")
    assert german.topics == (("delivery:costs", "delivery:destination"),)
    assert english.language == "en"
    assert english.clauses[0].text == 'You may pay by:\ncard or "cash", if you are in the shop'


SAVED = {
    "German Excel": SEMICOLONS.replace("\n", "\r\n").encode("cp1252"),
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "separator hint": f"sep=;\n{SEMICOLONS}",
    "title and empty rows": f"My clauses,,\n,,\n{CLEAN},,\n\n",
    "other case and commas": CLEAN.replace(
        "delivery:costs delivery:destination", '"Delivery:Costs, delivery:destination"'
    ),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_however_it_was_saved(read, content):
    assert read(content) == read(CLEAN)


def test_rows_of_one_document_stay_together_and_in_order(read):
    first, second = read("document,text,topics,language\nA,One,prices,en\nB,Two,scope,de\nA,Three,other,en")
    assert [clause.text for clause in first.clauses] == ["One", "Three"]
    assert (second.group, second.language) == ("B", "de")


def test_every_bad_row_is_named_with_its_cause(read):
    with pytest.raises(UnreadableInputError) as refusal:
        read('text,topics\n"Two\nlines",prices\n,prices\nNo topic,\nTypo,delivery:cost\nOne, two,prices\nOurs,Pets')
    problems = str(refusal.value).splitlines()[1:]
    causes = ["text is empty", "no topic", "Did you mean 'delivery:costs'", "more cells", "--own-labels"]
    for number, (problem, cause) in enumerate(zip(problems, causes, strict=True), 3):
        assert f"row {number}:" in problem and cause in problem


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no header"),
        ("sentence,kind\nOne,prices", "no header"),
        ("text,topics\n", "no rows"),
        ("text,topics,labels\nOne,prices,scope", "two columns"),
        ('topics,text\nprices,"Open\nscope,Swallowed', "row 2.*quotation mark"),
        ("text,topics,language\nUn,prices,fr", "row 2: the language"),
        ("text,topics,document\nOne,prices,A\nTwo,prices,", "row 3: the document"),
        (b"PK\x03\x04\x14\x00", "workbook"),
        (CLEAN.replace("€", "Euro").encode("mac_roman"), "CSV UTF-8"),
        (CLEAN.replace("€", "Euro").encode("cp850"), "CSV UTF-8"),
        (bytes(range(256)), "clauses.csv is not a text file"),
    ],
)
def test_a_file_that_cannot_be_read_names_the_cause(read, content, cause):
    with pytest.raises(UnreadableInputError, match=cause):
        read(content)


def test_own_labels_may_hold_spaces_and_stand_beside_ours(read):
    documents = read("text,topics\nOne,Late payment; Pets\nTwo,pets\nThree,prices scope", own_labels=True)
    assert [document.topics[0] for document in documents] == [("Late payment", "Pets"), ("Pets",), ("prices", "scope")]
