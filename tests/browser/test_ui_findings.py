"""Key facts and flags in the sidebar, given a report written by hand."""

from msgspec.structs import asdict, replace
from playwright.sync_api import expect
from support.ui import CLAUSES, FACTS, FLAG_KINDS, ready, violations

from klausel.render.names import all_names
from klausel.report import Fact, FactGroup, Flag, Unread


def fact(kind, value, shown, clause=1, **fields):
    return Fact(kind, value, clause, 0, 19, {"de": shown, "en": shown}, **fields)


def ids(view, name):
    return view.page.locator(f"[data-{name}]").evaluate_all(f"all => all.map((one) => one.dataset.{name})")


def test_a_fact_and_its_conflict_are_each_one_click_from_their_sentence(view):
    stated, conflicting = view.page.locator("[data-fact=withdrawal_days] button").all()
    assert stated.inner_text().split("\n") == ["Time to cancel 14 days", "§\xa01.1"]
    stated.click()
    assert view.shown() == "You may cancel within 14 days."
    assert view.texts(".spoken") == ["You may cancel within 14 days."]
    assert "30 days" in conflicting.inner_text()
    conflicting.click()
    assert view.shown() == "You have 30 days."


def test_the_reports_groups_are_shown_in_its_order_with_what_they_lack(view):
    groups = (FactGroup("subscription", ("notice_days",)), FactGroup("returns"))
    view.render(ready(fact_groups=groups))
    assert ids(view, "group") == ["subscription", "returns"]
    assert view.texts(".not-found") == ["Not found: Notice to cancel"]


def test_a_limited_or_quoted_fact_shows_its_sentence(view):
    facts = (
        fact("return_costs", "seller", "Free", limited=True),
        fact("return_costs", "customer", "You pay"),
        fact("not_returnable", True, "Named in the terms"),
    )
    view.render(ready(facts=facts))
    limited, plain, quoted = view.page.locator(".fact").all_inner_texts()
    assert all(part in limited for part in ("Free", "only in some cases", "We repay the price."))
    assert "We repay" not in plain
    assert "We repay the price." in quoted
    assert "Named in the terms" not in quoted
    assert violations(view.page) == []


def test_later_groups_fold_so_that_the_first_screen_reaches_the_flags(view):
    names = all_names()
    facts = [fact(kind["id"], 7, "7 days", limited=kind["group"] == "booking") for kind in names["facts"]]
    state = ready(facts=facts, fact_groups=tuple(FactGroup(group["id"]) for group in names["fact_groups"]))
    view.render(state)
    expect(view.page.locator("[data-flag] h3")).to_be_in_viewport(ratio=1)
    expect(view.page.locator("[data-fact=withdrawal_days]")).to_be_visible()
    assert "7 days" in view.texts("[data-group=faults] .preview")[0]
    assert "7 days" not in view.texts("[data-group=booking] .preview")[0]  # it would mislead without its sentence
    assert violations(view.page) == []
    view.page.locator("[data-group=seller] summary").press("Enter")
    view.render(state)
    expect(view.page.locator("[data-group=booking]")).not_to_have_attribute("open", "")
    expect(view.page.locator("[data-fact=governing_law]")).to_be_visible()


def test_flags_are_grouped_by_kind_and_three_come_before_the_rest(view):
    flags = tuple(Flag(kind, "", 0, 5, "§ 1 BGB") for kind in reversed(FLAG_KINDS[:7]))
    view.render(ready(clauses=[replace(clause, flags=flags) for clause in CLAUSES[:2]], facts=()))
    kinds = view.page.locator("[data-flag]")
    assert ids(view, "flag") == FLAG_KINDS[:3]
    assert kinds.first.inner_text().count("§ 1 BGB") == 1
    assert all_names()["flags"][0]["reason"]["en"] in kinds.first.inner_text()
    kinds.first.locator("button").nth(1).click()
    assert view.last("show")["passage"] == {"clause": 1, "start": 0, "end": 5}
    view.page.get_by_text("4 more").click()
    expect(kinds).to_have_count(7)
    expect(kinds.nth(3).locator("button").first).to_be_focused()


def test_each_flag_has_its_own_reason_and_says_for_whom_it_holds(view):
    def flagged(index, reason, **fields):
        flag = Flag(FLAG_KINDS[0], "", 0, 5, display={"de": "", "en": reason})
        return replace(CLAUSES[index], flags=(flag,), **fields)

    clauses = [flagged(0, "Not for injury."), flagged(1, "Not for fault.", residents_of=("EU", "CH"))]
    view.render(ready(clauses=clauses, facts=()))
    assert [text.strip() for text in view.texts(".flag p")] == [
        "Not for injury.",
        "Only for residents of European Union and Switzerland: Not for fault.",
    ]


def test_a_place_names_its_document_where_there_are_several(view):
    clauses = [CLAUSES[0], *CLAUSES[1:4], replace(CLAUSES[4], citation="Fees, 2"), CLAUSES[5]]
    state = ready("terms", clauses=clauses, facts=FACTS)
    [first] = state["sources"]
    state["sources"] = [
        first | {"count": 4, "title": "Anna's terms"},
        first | {"first": 4, "count": 1, "kind": "shipping"},
        first | {"first": 5, "count": 1, "title": "Ben's terms"},
    ]
    view.render(state)
    assert view.texts(".place") == ["Anna's terms, §\xa01.1", "Ben's terms, §\xa04.1", "Shipping, Fees, 2"]


def test_no_flags_is_no_approval_and_unread_pages_are_not_passed_over(view):
    view.render(ready(clauses=CLAUSES[:2], facts=()))
    text = view.page.locator("body").inner_text()
    assert "no all-clear" in text
    assert text.count("not legal advice") == 1
    state = ready(clauses=CLAUSES[:2], facts=())
    state["report"]["unread"] = [asdict(Unread("pages", "2", "scanned", {"de": "", "en": "Page 2 is a picture."}))]
    view.render(state)
    assert "Not everything has been read" in view.texts(".worth-a-look")[0]
    assert "in what was read" in view.texts(".not-found")[0]


def test_terms_for_businesses_say_so_above_all_findings(view):
    assert view.texts(".banner") == []
    view.render(ready(audience="businesses", facts=(), fact_groups=()))
    assert "business customers only" in view.texts(".documents + *")[0]
