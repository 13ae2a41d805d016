"""What the shopper sees in Firefox, where layout and the sidebar's privileges differ."""

import pytest
from support.browser import document
from support.firefox import local

TOTAL = "<p style='text-align:right'><span class=total>Gesamt 24,90 €</span></p>"
IS_CLEAR = """return [...document.querySelectorAll('.total')].every(
  (total) => total.getBoundingClientRect().right <= innerWidth - 360)"""


@pytest.mark.parametrize("layout", ["width:1170px; margin:auto", "display:grid; grid-template-columns:800px 380px"])
def test_the_sidebar_covers_nothing(firefox, shop, terms, layout):
    body = f"<div style='{layout}'><div>{terms}</div>{TOTAL}</div><div style='position:fixed; inset:auto 0 0'>{TOTAL}"
    firefox.open(local(shop.put("/agb", document(body, "AGB"))))
    firefox.inside("sidebar", "iframe")
    firefox.until(lambda: firefox.driver.execute_script(IS_CLEAR))


def test_an_answer_is_marked_and_scrolled_to(firefox, shop, terms):
    firefox.open(local(shop.put("/agb", document(f"<div style='height:2000px'></div>{terms}"))))
    with firefox.sidebar():
        firefox.find("#question").send_keys("Lieferzeit")
        firefox.until(lambda: "Die Lieferzeit beträgt" in firefox.find(".found q").text)
    in_sight = """const [range] = CSS.highlights.get('klausel-current') ?? [];
      const top = range?.getBoundingClientRect().top;
      return top > 0 && top < innerHeight && String(range).includes('Lieferzeit')"""
    firefox.until(lambda: firefox.driver.execute_script(in_sight, sandbox=None))
