"""The sidebar covers nothing, whatever the page's layout."""

import pytest
from support.browser import document

TOTALS = "<p style='text-align:right' class=last>Gesamt 24,90 € <button>Weiter</button></p>"
MODAL = "position:fixed; top:20%; background:white"
# Each has the terms in place of TERMS, and says whether the type may get smaller.
LAYOUTS = {
    "a container of 1170 px": (
        "<div style='width:1170px; padding:0 15px; margin:auto; box-sizing:border-box'><div style='margin:0 -15px; "
        f"display:flow-root'><div style='float:left; width:70%'>TERMS</div><div style='float:left; width:27%'>{TOTALS}",
        False,
    ),
    "a least width": (f"<style>body {{ min-width:1100px }}</style>{TOTALS}TERMS", False),
    "100vw": (f"<style>body {{ width:100vw; overflow-x:hidden }}</style>{TOTALS}TERMS", False),
    "a band across the window": (
        f"<div style='width:100vw; margin-left:calc(50% - 50vw)'><p>Angebot</p>{TOTALS}</div>TERMS",
        False,
    ),
    "a frame that scrolls inside": (
        f"<div style='position:absolute; inset:0; overflow:auto'><div style='width:1200px'>{TOTALS}TERMS",
        False,
    ),
    "a body placed by the window": (
        f"<style>body {{ position:absolute; width:100%; height:100%; overflow:hidden auto }}</style>{TOTALS}TERMS",
        False,
    ),
    "a link in the corner": (f"<header><div style='position:absolute; right:9px'>{TOTALS}</div></header>TERMS", False),
    "bars and bubbles": (
        f"TERMS<div style='position:fixed; inset:0 0 auto'>{TOTALS}</div><div><template shadowrootmode=open>"
        "<p style='position:fixed; right:150px; bottom:50px; pointer-events:none'>Chat</p></template></div>",
        False,
    ),
    "modals": (
        f"TERMS<div style='{MODAL}; left:50%; transform:translateX(-50%); width:1000px'>{TOTALS}</div>"
        f"<div style='{MODAL}; inset:50% 0 0; overflow:auto'><div style='width:90vw; margin:auto'>{TOTALS}</div></div>",
        False,
    ),
    "a carousel and a closed menu": (
        f"<div style='overflow:hidden'><div style='width:3000px' data-hidden>{'Neu im Angebot. ' * 25}</div></div>"
        "<div style='position:relative'><p data-hidden style='position:absolute; left:100%; width:99px'>Menü</div>"
        f"<p data-hidden style='position:fixed; right:0; translate:100%'>Warenkorb</p>{TOTALS}TERMS",
        False,
    ),
    "columns in pixels": (
        f"<div style='display:grid; grid-template-columns:800px 380px; width:1180px'><div>TERMS</div>{TOTALS}</div>",
        True,
    ),
    "a margin in percent": (f"<div style='margin-left:35%; width:780px'>{TOTALS}TERMS", True),
    "a table": (f"<table><tr><td style='min-width:900px'>TERMS<td style='min-width:300px'>{TOTALS}</table>", True),
    "boxes placed in pixels": (
        f"<div style='width:600px'>TERMS</div><div style='position:absolute; top:0; left:1000px; width:200px'>{TOTALS}",
        True,
    ),
}
OUTSIDE = """(edge) => {
  const outside = [];
  const visit = (node) => {
    if (node.matches?.("[data-hidden], style")) return;
    [...(node.shadowRoot ?? node).childNodes].forEach(visit);
    if (!(node instanceof Text) || !node.data.trim()) return;
    const range = new Range();
    range.selectNode(node);
    const { left, right } = range.getBoundingClientRect();
    if (left < -1 || right > edge + 1) outside.push(node.data);
  };
  visit(document.body);
  return outside;
}"""
ZOOM = "document.body.currentCSSZoom"


def open_terms(browser, shop, body, width=1280):
    page = browser.context.new_page()
    page.set_viewport_size({"width": width, "height": 700})
    tab = browser.open(shop.put("/agb", document(body, "AGB", "<style>body { margin: 0 }</style>")), page)
    tab.sidebar()
    return tab


def wait_until_clear(tab):
    edge = tab.box("sidebar")["left"]
    tab.until(lambda: tab.page.evaluate(OUTSIDE, edge) == [])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_no_text_lies_under_the_sidebar(browser, shop, terms, layout):
    body, is_rigid = LAYOUTS[layout]
    tab = open_terms(browser, shop, body.replace("TERMS", terms))
    wait_until_clear(tab)
    assert (tab.page.evaluate(ZOOM) < 1) == is_rigid


def test_the_page_follows_the_window_and_is_as_it_was_after_closing(browser, shop, terms):
    tab = open_terms(browser, shop, LAYOUTS["a container of 1170 px"][0].replace("TERMS", terms), 1440)
    wait_until_clear(tab)
    tab.page.set_viewport_size({"width": 1366, "height": 700})
    wait_until_clear(tab)
    tab.close_sidebar()
    assert tab.page.evaluate("[document.body.firstChild.offsetWidth, document.getAnimations().length]") == [1170, 0]


def test_a_drawer_that_slides_in_later_is_moved_clear(browser, shop, terms):
    drawer = f"<aside style='position:fixed; inset:0 0 0 auto; transform:translateX(100%); transition:.2s'>{TOTALS}"
    tab = open_terms(browser, shop, terms + drawer)
    tab.page.evaluate("document.querySelector('aside').style.transform = 'none'")
    wait_until_clear(tab)


def test_what_is_wider_than_the_window_can_be_scrolled_clear(browser, shop, terms):
    tab = open_terms(browser, shop, f"{terms}<table><tr><td style='min-width:2000px'>{TOTALS}</table>")
    tab.until(
        lambda: (
            tab.page.evaluate("scrollTo(1e6, 0), document.querySelector('.last').getBoundingClientRect().right") < 921
        )
    )
    assert tab.page.evaluate(ZOOM) == 1


@pytest.mark.parametrize(
    "body",
    [
        f"TERMS<div style='position:fixed; inset:auto 0 0'>{TOTALS}</div>",
        f"TERMS<div style='position:sticky; bottom:0'>{TOTALS}</div>",
        f"<div style='display:flex; flex-flow:column; height:100vh'><div style='overflow:auto'>TERMS</div>{TOTALS}",
    ],
    ids=["fixed", "sticky", "frame"],
)
def test_in_a_narrow_window_the_foot_of_the_page_stays_above_the_sheet(browser, shop, terms, body):
    tab = open_terms(browser, shop, body.replace("TERMS", terms), 600)
    tab.sidebar().locator(".rail").click()
    last = tab.page.locator(".last")
    tab.until(lambda: last.evaluate("last => last.getBoundingClientRect().bottom") <= 351)
    tab.page.evaluate("document.querySelectorAll('*').forEach((box) => box.scrollTo(0, 1e6))")
    assert tab.page.locator("section").last.evaluate("end => end.getBoundingClientRect().bottom") <= 351


def test_the_line_being_read_stays_in_view_when_the_sidebar_folds(browser, shop, terms):
    long = f"<p>{'Die Ware bleibt unser Eigentum. ' * 900}</p>"
    tab = open_terms(browser, shop, f"{terms}{long}<p class=last>{'Hier lese ich. ' * 90}</p>{long}")
    last = tab.page.locator(".last")
    last.evaluate("last => scrollBy(0, last.getBoundingClientRect().top - 200)")
    tab.sidebar().get_by_role("button", name="Collapse").click()
    tab.until(lambda: tab.box("sidebar")["width"] < 60)
    assert last.bounding_box()["y"] == pytest.approx(200, abs=40)
