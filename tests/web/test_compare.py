from support.copies import FIXTURES

AGB = (FIXTURES / "agb.html").read_text(encoding="utf-8")


def test_a_report_is_compared_with_another_and_with_a_kept_copy(call):
    old, new = (call("/v1/analyze", json={"html": html}) for html in (AGB, AGB.replace("binnen 30", "binnen 14")))
    comparison = call("/v1/compare", json={"old": old, "new": new})
    assert [fact["display"]["en"] for fact in comparison["facts"]] == ["30 → 14 days"]

    sources = [{"title": "", "url": "https://shop.test/agb", "kind": "page", "first": 0, "count": len(old["clauses"])}]
    copy = call("/v1/copy", json={"report": old, "sources": sources, "language": "en"})
    answer = call("/v1/revisit", json={"copies": [copy], "report": new, "sources": sources})
    assert answer == {"revisits": [{"copy": 0, "sources": [0], "comparison": comparison}]}
