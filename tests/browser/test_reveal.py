"""The arrow shows the clause, wherever the page keeps it."""

from playwright.sync_api import expect
from support.browser import document

FILLER = "<p>Ein Absatz, der Platz braucht.</p>" * 60
# As Bootstrap has them: the modal itself is a transparent box over the whole window, and it scrolls.
MODAL_CSS = """<style>.modal { display: none; position: fixed; inset: 0; overflow: hidden auto; z-index: 9 }
  .modal.show { display: block } .modal > div { width: 500px; margin: 30px auto; background: white }</style>"""
REVEAL = """async ([origin, id, link]) => {
  const { reveal } = await import(`${origin}/content/highlight/reveal.js`);
  const locate = () => {
    const range = new Range();
    range.selectNodeContents(document.getElementById(id).firstChild);
    return range;
  };
  return reveal(locate, link && document.querySelector(link));
}"""
IS_ON_TOP = """element => {
  const { x, y } = element.getBoundingClientRect();
  return document.elementFromPoint(x + 5, y + 5) === element;
}"""


def modal(name):
    close = "<button type=button class=close data-dismiss=modal>×</button>"
    return f"<div class=modal id={name}-modal><div>{close}{FILLER}<p id={name}>Die Klausel</p>{FILLER}</div></div>"


def show(tab, name, link=None):
    assert tab.page.evaluate(REVEAL, [tab.browser.origin, name, link])
    tab.until(lambda: tab.page.locator(f"#{name}").evaluate(IS_ON_TOP))


def test_a_closed_box_opens_to_its_own_height_and_scrolls(browser, shop):
    box = f"<div id=box style='display:none; max-height:200px; overflow:auto'>{FILLER}<p id=agb>Klausel</p>{FILLER}"
    tab = browser.open(shop.put("/", document(FILLER + box)))
    show(tab, "agb")
    assert tab.page.locator("#box").bounding_box()["height"] == 200


def test_a_collapsed_or_cut_off_panel_shows_the_clause(browser, shop):
    panels = (
        f"<div style='max-height:0; overflow:hidden'>{FILLER}<p id=folded>Klausel</p></div>"
        f"<div style='height:150px; overflow:hidden'>{FILLER}<p id=cut>Klausel</p></div>"
    )
    tab = browser.open(shop.put("/", document(panels)))
    show(tab, "folded")
    show(tab, "cut")


def test_a_modal_that_nothing_opens_is_shown_and_can_be_closed(browser, shop):
    body = f"<form action=/order><a href=/AGB>AGB</a>{modal('agb')}{modal('wrb')}</form>"
    tab = browser.open(shop.put("/", document(body, head=MODAL_CSS)))
    page = tab.page
    for close in (page.locator("#agb-modal .close").click, lambda: page.keyboard.press("Escape")):
        show(tab, "agb")
        page.wait_for_timeout(100)
        close()
        expect(page.locator("#agb-modal")).to_be_hidden()
    show(tab, "wrb")
    show(tab, "agb")
    expect(page.locator("#wrb-modal")).to_be_hidden()
    page.mouse.click(20, 300)
    expect(page.locator("#agb-modal")).to_be_hidden()
    assert shop.paths() == ["/"]


def test_each_of_two_modals_is_opened_by_its_own_link_and_closed_for_the_other(browser, shop):
    body = f"""<label><input type=checkbox><a href=# data-target=#agb-modal>AGB</a> <a href=#>Widerruf</a></label>
      {modal("agb")}{modal("wrb")}<script>onclick = ({{target}}) => {{
        const modal = document.querySelector(target.dataset.target ?? '#wrb-modal');
        if (target.href) setTimeout(() => modal.classList.add('show'), 150);
        else target.closest('.modal').classList.remove('show');
      }}</script>"""
    tab = browser.open(shop.put("/", document(body, head=MODAL_CSS)))
    for name in ("wrb", "agb"):
        show(tab, name, "a + a")
        expect(tab.page.locator(".modal.show")).to_have_id(f"{name}-modal")
    assert tab.page.locator(":checked").count() == 0


def test_the_clause_stays_in_sight_while_the_page_narrows(browser, shop):
    long = f"<p>{'Ein langer Absatz. ' * 2000}</p>"
    style = "<style>* { overflow-anchor: none } body { transition: margin .3s }</style>"
    tab = browser.open(shop.put("/", document(f"{long}<p id=agb>Klausel</p>{long}", head=style)))
    show(tab, "agb")
    tab.page.evaluate("document.body.style.marginRight = '360px'")
    tab.page.wait_for_function("document.body.offsetWidth < 913")
    expect(tab.page.locator("#agb")).to_be_in_viewport()


def test_neither_a_tall_header_nor_a_closed_drawer_hides_the_clause(browser, shop):
    header = "<header style='position:sticky; top:0; height:260px; background:white'></header>"
    drawer = "<aside style='position:fixed; inset:0 0 0 auto; transform:translateX(100%)'><p id=agb>Klausel</p></aside>"
    tab = browser.open(shop.put("/", document(f"{header}{FILLER}<p id=text>Klausel</p>{FILLER}{drawer}")))
    show(tab, "text")
    show(tab, "agb")
