from klausel_training.links import evaluate, learn_words


def test_only_frequent_and_precise_words_are_learned(tmp_path):
    folder = tmp_path / "terms-links"
    folder.mkdir()
    pages = {"tc": ["info/agb", "info/klauseln", "info/{n}"], "other": ["info/tee", "kanne", "tasse"]}
    for kind, paths in pages.items():
        rows = [f"{n},Shop {n},https://shop{n}.example/{paths[n % 3].format(n=n)}" for n in range(90)]
        (folder / f"{kind}-links_de.csv").write_text("\n".join(["id,name,url", *rows]), encoding="utf-8")
    assert sorted(learn_words(tmp_path)) == ["agb", "klauseln"]
    figures = evaluate(tmp_path)
    assert figures["precision"] == 1
    assert 0 < figures["recall"] < 1
