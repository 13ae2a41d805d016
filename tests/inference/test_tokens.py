from klausel.inference.tokens import Tokens

TOKENS = Tokens(["Don't pay 3,50 (net),", "", "Kund/-innen: 'in' it"])
WORDS = ["Don", "t", "pay", "3", "50", "net", "Kund", "innen", "in", "it"]


def having(mask):
    return [word for word, has in zip(WORDS, mask, strict=True) if has]


def test_words_keep_their_spelling_case_and_company():
    assert [TOKENS.spelling(number) for number in range(len(TOKENS.word_keys))] == WORDS
    assert having(TOKENS.capitalised()) == ["Don", "Kund"]
    assert having(TOKENS.numeric()) == ["3", "50"]
    assert having(TOKENS.attached("'/-")) == ["t", "innen"]


def test_a_sign_inside_a_word_or_number_is_no_mark():
    _, rows, codes = TOKENS.marks("',():")
    assert ("".join(map(chr, codes)), rows.tolist()) == ("(),:''", [0, 0, 0, 2, 2, 2])


def test_a_stem_has_the_key_of_the_word_that_it_spells():
    assert Tokens(["Lieferung an"]).stems(5).tolist() == Tokens(["liefe an"]).word_keys.tolist()


def test_a_pair_is_two_near_stems_of_one_text_in_either_order():
    def pairs(*texts):
        return Tokens(texts).pairs(stem=5, shortest=4, reach=1).keys.tolist()

    assert len(pairs("Haftung ist ausgeschlossen")) == 1
    assert pairs("Haftung ist ausgeschlossen") == pairs("ausgenommen: Haftungen") != pairs("Haftung ist beschränkt")
    assert pairs("Haftung", "ausgeschlossen") == []
    assert len(pairs("Haftung bleibt ausgeschlossen")) == 2
