"""The question box: given answers written by hand, and then with the real server."""

from playwright.sync_api import expect
from support.browser import document
from support.ui import ready, violations

CANCEL = {"clause": 0, "start": 17, "end": 47}
POST = {"clause": 1, "start": 20, "end": 50}
MUSTS = [
    {"clause": 1, "start": 24, "end": 28},
    {"clause": 3, "start": 8, "end": 12},
    {"clause": 4, "start": 4, "end": 8},
]


def answer(*matches, sure=True, **fields):
    return {"sure": sure, "matches": matches, "exact": [], "facts": [], "flags": []} | fields


def ask(view, question, *matches, **fields):
    view.page.fill("#question", question)
    assert view.answer("question", answer(*matches, **fields)) == question
    expect(view.page.locator(".answer")).to_have_attribute("aria-busy", "false")


def test_the_best_sentence_is_marked_and_its_fact_and_flag_stand_by_it(view):
    view.tick("group/payment")
    ask(view, "Can I cancel?", CANCEL, POST, facts=["withdrawal_days"], flags=["payment_surcharge"])
    assert view.matched() is None  # or the answer would be dimmed
    assert view.texts(".found q") == ["You may cancel within 14 days.", "You must post the goods to us."]
    assert view.texts(".found .place") == ["§\xa01.1", "§\xa01.2"]
    assert "14 days" in view.texts(".answer [data-fact]")[0]
    assert len(view.texts(".answer [data-flag]")) == 1
    assert (view.last("show")["passage"], view.texts(".position")) == (CANCEL, ["1 of 2"])
    assert violations(view.page) == []
    view.page.keyboard.press("Enter")
    assert view.last("show")["passage"] == POST
    view.page.keyboard.press("Escape")
    assert (view.texts(".answer"), view.texts(".stepper"), view.last("leave")) == ([], [], None)
    view.page.keyboard.press("Escape")
    assert view.last("leave")


def test_where_the_terms_do_not_say_the_nearest_passage_is_only_offered(view):
    ask(view, "Do you sell giraffes?", POST, sure=False, facts=["withdrawal_days"])
    assert view.texts(".answer > :is(p, h2)") == ["The terms do not seem to say.", "Nearest passages"]
    assert (view.last("show"), view.texts(".answer [data-fact]")) == (None, [])
    view.page.click(".sentence-found")
    assert view.last("show")["passage"] == POST


def test_every_place_of_a_word_is_stepped_through(view):
    ask(view, "must", POST, exact=MUSTS)
    assert view.texts(".position") == ["1 of 3"]
    view.page.get_by_text("3 places").click()
    assert view.last("show")["passage"] == MUSTS[1]
    view.page.keyboard.press("Alt+ArrowDown")
    assert (view.last("show")["passage"], view.texts(".position")) == (MUSTS[2], ["3 of 3"])


def test_an_answer_that_the_typing_has_overtaken_is_never_shown(view):
    view.page.fill("#question", "Can I")
    view.page.keyboard.press("Enter")
    view.page.keyboard.type(" post it?")
    assert view.answer("question", answer(CANCEL)) == "Can I"
    assert view.texts(".found") == []
    assert view.answer("question", answer(POST)) == "Can I post it?"
    expect(view.page.locator(".found q")).to_have_text(["You must post the goods to us."])

    view.page.keyboard.type("?")
    view.page.keyboard.press("Enter")
    view.tick("group/payment")
    view.answer("question", answer(CANCEL))
    assert (view.texts(".answer"), view.page.input_value("#question"), view.matched()) == ([], "", ["3.1"])


def test_the_empty_box_offers_questions(view):
    view.page.focus("#question")
    view.answer("suggestions", {"questions": [{"de": "", "en": "Who pays?"}, {"de": "", "en": "How long?"}]})
    expect(view.page.locator(".suggestions button")).to_have_text(["Who pays?", "How long?"])
    assert violations(view.page) == []
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        view.page.keyboard.press(key)
    assert view.answer("question", answer(POST)) == "How long?"
    expect(view.page.locator(".suggestions")).to_be_hidden()
    expect(view.page.locator("#question")).to_be_focused()


def test_a_question_is_asked_again_of_a_document_that_arrives_later(view):
    ask(view, "Can I cancel?", CANCEL)
    view.render(ready())
    assert view.answer("question", answer(POST)) == "Can I cancel?"
    expect(view.page.locator(".found q")).to_have_text(["You must post the goods to us."])
    expect(view.page.locator("#question")).to_be_focused()
    assert view.last("show")["passage"] == CANCEL  # the page is not moved again


def test_an_outage_replaces_the_last_answer_and_enter_asks_again(view):
    ask(view, "Can I cancel?", CANCEL)
    view.page.fill("#question", "Who pays?")
    view.answer("question", status="offline", port=9001)
    expect(view.page.locator(".answer")).to_contain_text("was not answered. Klausel is not running.")
    assert view.texts(".found") == []
    view.page.keyboard.press("Enter")
    assert view.answer("question", answer(POST)) == "Who pays?"


def test_a_word_is_found_in_the_page_stepped_through_from_there_and_stored_nowhere(browser, shop, terms):
    tab = browser.open(shop.put("/agb", document(f"<div style='height:2000px'></div>{terms}")))
    sidebar = tab.sidebar()
    sidebar.locator("#question").press_sequentially("Lieferzeit")
    tab.until(lambda: "Die Lieferzeit beträgt" in tab.marked("current"))
    expect(tab.page.get_by_text("Die Lieferzeit beträgt")).to_be_in_viewport()

    sidebar.locator("#question").fill('"Ware"')
    expect(sidebar.locator(".exact")).to_be_visible()
    expect(sidebar.locator(".answer")).to_have_attribute("aria-busy", "false")
    before = sidebar.locator(".position").inner_text()
    tab.page.mouse.click(2, 2)
    tab.page.keyboard.press("Alt+ArrowDown")
    expect(sidebar.locator(".position")).not_to_have_text(before)
    tab.until(lambda: tab.marked("current") == "Ware")
    assert "Lieferzeit" not in str(browser.worker.evaluate("chrome.storage.local.get()"))
    expect(sidebar.locator("#question")).to_have_attribute("autocomplete", "off")


def test_the_shortcut_is_registered_and_escape_returns_to_the_page(browser, shop, terms):
    [command] = browser.worker.evaluate("chrome.commands.getAll()")
    assert (command["name"], command["shortcut"]) == ("_execute_action", "Alt+Shift+K")
    tab = browser.open(shop.put("/agb", document(f"<a href=/ id=start>Start</a>{terms}")))
    tab.sidebar()
    tab.page.focus("#start")
    tab.click_toolbar()
    tab.until(lambda: tab.sidebar().evaluate("document.hasFocus()"))
    tab.page.keyboard.press("Escape")
    expect(tab.page.locator("#start")).to_be_focused()
