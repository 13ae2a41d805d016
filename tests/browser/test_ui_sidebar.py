"""The sidebar and the popover in the extension's own page, given a report written by hand."""

import pytest
from playwright.sync_api import expect
from support.ui import CLAUSES, MARKUP, clause, listed, ready, violations

from klausel.render.names import all_names

POPOVER = """async ([clause, taxonomy]) => {
  const { popoverContent, checkoutButton, PAGE_CSS } = await import("/view/popover.js");
  const note = (type) => (id) => actions.push({ type, id });
  const options = { sentence: 1, onTopic: note("topic"), onLabel: note("label"), onClose: () => note("close")(null) };
  const host = document.createElement("main");
  host.attachShadow({ mode: "open" }).append(popoverContent(clause, taxonomy, options), checkoutButton(() => {}));
  host.shadowRoot.adoptedStyleSheets = [await new CSSStyleSheet().replace(PAGE_CSS)];
  document.body.replaceChildren(host);
}"""
UNREAD = [
    listed("AGB", "not_read", url="http://shop.test/agb.pdf", cause="scanned"),
    listed(MARKUP, "not_read", url="javascript:alert(1)", cause="blocked"),
]
NOTICES = {
    "loading": ({}, "Reading the terms", None),
    "offline": ({"port": 9001}, ".venv/bin/klausel serve --port 9001", "retry"),
    "port_taken": ({"port": 9001, "command": "'/my apps/klausel'"}, "'/my apps/klausel' serve --port 9002", "retry"),
    "outdated": ({"which": "server"}, "update the Klausel program", "retry"),
    "no_permission": ({}, "needs your permission", "grant_permission"),
    "failed": ({"error": MARKUP}, MARKUP, "retry"),
    "no_terms": (
        {"taxonomy": all_names(), "reason": "not_terms", "shop": "", "documents": []},
        "No terms found",
        "force",
    ),
}


def test_ticks_add_up_across_groups_and_narrow_within_one(view):
    assert view.matched() is None
    assert view.texts(".tree .count") == ["2", "2", "1", "1"]  # a clause with two subtopics counts once
    view.tick("group/withdrawal")
    view.tick("group/payment")
    assert view.matched() == ["1.1", "1.2", "3.1"]
    view.tick("withdrawal:consequences")
    assert view.matched() == ["1.2", "3.1"]
    view.page.get_by_text("Show all").click()
    assert view.matched() is None
    expect(view.page.locator(".tree :checked")).to_have_count(0)


def test_the_keyboard_ticks_a_topic_and_steps_round_its_matches(view):
    view.page.get_by_role("button", name="Topics", exact=True).press("Enter")
    for key in ("Tab", "Space"):
        view.page.keyboard.press(key)
    assert view.shown() == CLAUSES[0].text
    for position, expected in (("2 of 2", 1), ("1 of 2", 0)):
        view.page.get_by_label("Next match").press("Enter")
        assert (view.texts(".position"), view.shown()) == ([position], CLAUSES[expected].text)
    view.page.keyboard.press("Alt+ArrowUp")
    assert view.texts(".position") == ["2 of 2"]


def test_a_label_leaves_single_sentences_and_combines_with_topics(view):
    view.page.click("[data-label=your_part]")
    assert view.matched() == ["1.2", "3.1"]  # not the traders' duty in 2.2
    view.tick("group/withdrawal")
    assert [view.quote(match) for match in view.last("filter")["matches"]] == ["You must post the goods to us."]


def test_a_fact_is_never_shown_under_a_filter_that_dims_it(view):
    view.tick("group/payment")
    view.page.locator("[data-fact] button").first.click()
    assert view.matched() is None


def test_the_choice_outlives_a_fresh_report_but_not_another_page(view):
    view.tick("group/payment")
    view.render(ready(clauses=CLAUSES[1:], facts=()))
    assert view.last("filter")["matches"][0]["clause"] == 3
    elsewhere = ready()
    elsewhere["sources"][0]["url"] = "http://shop.test/other"
    view.render(elsewhere)
    assert view.matched() is None


def test_the_popovers_topic_is_stepped_from_the_clicked_clause(view):
    view.page.evaluate("view.select(2); view.filterByLabel('shop_part')")
    assert view.texts(".position") == ["2 of 2"]
    view.page.evaluate("view.filterByTopic('delivery:costs')")
    assert view.matched() == ["2.1"]
    expect(view.page.locator('[data-topic="delivery:costs"] input')).to_be_in_viewport()


def test_a_topic_that_the_taxonomy_lacks_is_shown_by_its_id(view):
    view.render(ready(clauses=[*CLAUSES, clause("9", "gardening", ("Water the roses.", None))]))
    view.tick("group/general")
    view.page.get_by_label("gardening").check()
    assert view.matched() == ["9"]


def test_linked_terms_are_read_filtered_and_opened_in_the_sidebar(view):
    view.render(ready("terms", documents=UNREAD))
    view.page.locator("[data-fact] button").first.click()
    assert view.texts(".sentence.current") == ["You may cancel within 14 days."]
    assert view.last("show") is None
    assert "Businesses only" in view.texts('[data-clause="3"]')[0]
    assert "Topic uncertain" in view.texts('[data-clause="5"]')[0]
    view.page.click("[data-label=your_part]")
    assert view.texts(".sentence.match") == ["You must post the goods to us.", "You must pay at once."]
    assert len(view.texts(".clause")) == 2
    view.page.click('[data-clause="4"] .icon-button')
    assert view.last("open")["passage"]["clause"] == 4


def test_a_far_clause_of_a_long_text_is_brought_into_view(view):
    view.render(ready("terms", clauses=CLAUSES[1:4] * 300 + CLAUSES[4:5] + CLAUSES[1:4] * 30, facts=()))
    view.page.click("[data-flag] button")
    expect(view.page.locator(".sentence.current")).to_be_in_viewport(ratio=1)
    view.tick("group/withdrawal")
    view.page.get_by_label("Previous match").click()
    expect(view.page.locator('.current[data-clause="988"]')).to_be_in_viewport()


def test_scrolling_reaches_every_clause_once_and_in_order(view):
    view.render(ready("terms", clauses=CLAUSES[1:4] * 80 + CLAUSES[4:5] + CLAUSES[1:4] * 10, facts=()))
    view.page.click("[data-flag] button")
    to_top = "(document.querySelector('.reader-text').scrollTop = 0) || document.querySelector('.reader h3')"
    view.page.wait_for_function(f"() => {to_top}")
    drawn = view.page.locator(".clause").evaluate_all("cards => cards.map(card => Number(card.dataset.clause))")
    assert drawn == list(range(271))


def test_the_keyboard_reaches_each_clauses_topics_on_a_terms_page(view):
    view.page.locator(".keep-copy").press("Tab")
    view.page.keyboard.press("Enter")
    assert "Refund & return" in view.texts('[data-clause="1"]')[0]


def test_the_shops_text_stays_text(view):
    view.render(ready("terms", documents=UNREAD))
    view.page.click(".reader-opener")
    assert view.page.locator("main :is(img, script)").count() == 0
    assert view.page.locator("main").text_content().count(MARKUP) == 3
    assert view.page.locator("a[href]").evaluate_all("links => links.map(a => a.href)") == [UNREAD[0]["url"]]
    assert "scanned" in view.texts(".documents")[0]


def test_it_collapses_to_a_rail_that_keeps_the_focus(view):
    view.page.get_by_label("Collapse the sidebar").press("Enter")
    assert view.last("collapse")["collapsed"] is True
    assert view.texts("button") == ["Klausel"]
    assert violations(view.page) == []
    view.page.keyboard.press("Enter")
    assert view.last("collapse")["collapsed"] is False


@pytest.mark.parametrize("status", NOTICES)
def test_each_notice_is_accessible_and_offers_its_way_out(view, status):
    fields, words, action = NOTICES[status]
    view.render({"status": status, **fields})
    assert words in view.page.locator(".notice").inner_text()
    assert violations(view.page) == []
    if action:
        view.page.click(".notice button")
        assert view.last(action)


def test_no_two_notices_look_alike(view):
    pictures = set()
    for status, (fields, _, _) in NOTICES.items():
        view.render({"status": status, **fields})
        pictures.add(view.page.locator(".badge path").get_attribute("d"))
    assert len(pictures) == len(NOTICES)


def test_a_report_is_accessible_plain_and_filtered(view):
    assert violations(view.page) == []
    view.render(ready("terms", documents=UNREAD))
    view.tick("group/withdrawal")
    view.page.click("[data-label=your_part]")
    assert violations(view.page) == []


def test_the_popover_explains_topics_sentences_and_flags(view):
    def show(index):
        view.page.evaluate(POPOVER, [view.clauses[index], all_names()])
        return view.page.locator(".popover").inner_text()

    assert "who pays for the return" in show(1)
    assert view.texts(".sentences [aria-current]") == ["Your part You must post the goods to us."]
    view.page.get_by_role("button", name="Your part").click()
    view.page.get_by_text("Show only this topic").click()
    assert (view.last("label")["id"], view.last("topic")["id"]) == ("your_part", "withdrawal:consequences")
    assert "You may You may cancel within 14 days." in show(0)
    assert "Businesses only" in show(3)
    assert "Your part" not in show(3)
    assert "not sure" in show(5)
    assert "§ 270a BGB" in show(4)
    assert violations(view.page, "main") == []


def test_a_copy_that_fails_says_so_and_leaves_the_terms_on_show(view):
    view.page.click(".keep-copy")
    view.answer("copy", status="offline", port=9001, command="/opt/klausel")
    alert = view.page.get_by_role("alert")
    expect(alert).to_contain_text("No copy was saved. Klausel is not running.")
    expect(alert.locator("code")).to_have_text("/opt/klausel serve --port 9001")
    expect(view.page.locator("[data-fact]")).to_be_visible()
    assert violations(view.page) == []
    alert.get_by_text("Try again").click()
    with view.page.expect_download():
        view.answer("copy", {"html": "<p>The terms"})
    expect(alert).to_have_count(0)
