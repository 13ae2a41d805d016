/**
 * The cheap question that every page is asked: could this be terms, or a checkout? The server has the last word.
 * It is a classic script, so that an ordinary page loads no module.
 */

// biome-ignore lint/correctness/noUnusedVariables: the loader reads it
var klauselGate = (() => {
  const TERMS_NAME =
    /(?:^|[^a-z])(?:agbs?|gtcs?|tos|terms|t&cs?)(?![a-z])|(?:^|\/)(?:legal|rechtliches|conditions)\b|terms(?:of|and)|conditions.of|bedingungen|wie?derruf|kundeninfo|right.of.withdrawal|(?:user|customer|subscriber|services?).agreement|(?:cancell?ation|withdrawal|refund|returns?).(?:polic|right)/i;
  const FOREIGN_TERMS_NAME =
    /\bcg[uv]\b|conditions.g[eé]n[eé]rales|voorwaarden|condizioni|condiciones|condi[cç][oõ]es|regulamin|villkor|betingelser|vilk[aå]r|podm[ií]nky|ehdot|ászf/i;
  // Words of legal prose that menus and footers lack.
  const LEGAL_WORDS =
    /vertragss[cp]|vertragspartner|kaufvertr|zustande|geltungsbereich|eigentumsvorbehalt|unser eigentum|gewährleistungs|mängel|fahrlässig|vorsatz|gerichtsstand|erfüllungsort|unwirksam|schadens?ersatz|verzug|fällig|aufrechn|unternehmer|widerrufsfrist|diesen vertrag|angabe von gründen|rücksendung|rückzahlung|kündigung|rücktritt|stornierung|verbindlich|vereinbar|höherer? gewalt|un-kaufrecht|deutsches recht|diese[nr]? (?:agb|allgemeinen|(?:nutzungs|geschäfts)?bedingungen)|haftet|haften|behalten uns|behält sich|berechtigt,|verpflichtet sich|verstößt|verstoß|kündigen|erstatte|anspruch auf|ansprüche|der kunde|auftraggeber|these terms|this agreement|you agree|reserves? the right|liable|liability|warranties|governed by|jurisdiction|indemnif|arbitrat|(?:sole|our|its) discretion|legally binding|bound by|breach|terminate|termination|statutory|the contract|this contract|right to cancel|right of withdrawal|withdrawal period|cancellation period|reimburse|negligen|not (?:be )?responsible|refundable|without (?:prior )?notice|you acknowledge|you may not|you must|entitled to|obligation|full refund|will refund|applicable law|hereby|shall be|shall not|subject to change|these (?:\w+ )?conditions|restocking|original (?:condition|packaging)|for a refund|refund request|in rechnung|verrechne/g;
  const WORDS_IF_NAMED = 1;
  const WORDS_IF_SUBTITLED = 3;
  const WORDS_IF_UNNAMED = 6;
  const SHORT_PAGE = 2_000;

  const CART_PATH =
    /\/(?:(?:shopping.?)?cart|basket|shopping.bag|checkouts?|warenkorb|einkaufswagen|kasse|bestell(?:vorgang|abschluss|uebersicht))(?:[-_](?:page|confirm\w*|payment|shipping|step\d?|\d))?(?:[/.]|$)/i;
  const CART_TITLE =
    /(?:^|[|–—·•:»-] )(?:\S+ ){0,2}(?:cart|basket|bag|check.?out|order|warenkorb|einkaufs(?:wagen|korb)|kasse|bestell(?:vorgang|übersicht|ung(?: \S+)?))(?: ?\([^)]{1,12}\))?(?:$| ?[|–—·•:»-])/i;
  const ORDER_BUTTON =
    /pflichtig |verbindlich b|(?:bestellung|kauf) (?:ab|auf|best)|(?:place|submit|complete|confirm) (?:\w+ )?(?:order|purchase|booking)|confirm (?:and|&) pay|obligation to pay|^(?:pay(?: now)?|(?:jetzt )?bezahlen)(?: ?[€£$\d(]|$)/i;
  // Product pages have these too, so they count only beside a checkbox for terms.
  const BUY_BUTTON = /\b(?:kaufen|bestellen|buchen|bezahlen|buy|order|book|pay|purchase)\b/i;
  const OTHER_FORMS_BUTTON = /^(?:\S+ )?(?:bewert|rezension|kommentar|review$|comment|regist|sign.?up)/i;
  const BUTTONS =
    "button, input:is([type=submit], [type=button], [type=image]), [role=button], a[class*=btn], a[class*=button]";
  const CHECKBOXES = "input[type=checkbox], [role=checkbox]";
  const NOT_PROSE = "script, style, noscript, textarea, select, [contenteditable]:not([contenteditable=false])";
  const MAX_LABEL = 100;

  /** @param {Element} element */
  function labelOf(element) {
    const text = element instanceof HTMLInputElement ? element.alt || element.value : element.textContent;
    return text.replace(/\s+/g, " ").trim();
  }

  /** `textContent` without scripts and the like. Only their ancestors are visited. @param {Element | ShadowRoot} root */
  function proseOf(root) {
    /** @type {Set<Node>} */
    const skipped = new Set(root.querySelectorAll(NOT_PROSE));
    /** @type {Set<Node>} */
    const mixed = new Set();
    for (const element of skipped) {
      for (let up = element.parentNode; up && !mixed.has(up); up = up.parentNode) mixed.add(up);
    }
    /** @param {Node} node @returns {string} */
    const read = (node) => {
      if (skipped.has(node) || node.nodeType === Node.COMMENT_NODE) return "";
      if (!mixed.has(node)) return node.textContent ?? "";
      let text = "";
      for (let child = node.firstChild; child; child = child.nextSibling) text += read(child);
      return text;
    };
    return read(root);
  }

  /** @param {Element | ShadowRoot} root @returns {ShadowRoot[]} */
  function shadowRootsIn(root) {
    const roots = [];
    for (const { shadowRoot } of root.querySelectorAll("*")) {
      if (shadowRoot) roots.push(shadowRoot, ...shadowRootsIn(shadowRoot));
    }
    return roots;
  }

  /** @param {string} text @param {number} wanted How many different legal words it must have. */
  function soundsLegal(text, wanted = WORDS_IF_UNNAMED) {
    const words = new Set();
    for (const [word] of text
      .replace(/[\xad\u200b]/g, "")
      .toLowerCase()
      .matchAll(LEGAL_WORDS)) {
      if (words.add(word).size >= wanted) return true;
    }
    return false;
  }

  /** @param {string} label */
  function namesTerms(label) {
    return TERMS_NAME.test(label);
  }

  /** @param {RegExp} name */
  function isCalled(name) {
    const headings = [...document.querySelectorAll("h1")].slice(0, 3);
    return (
      name.test(location.pathname + location.hash) ||
      name.test(document.title) ||
      headings.some((heading) => name.test(labelOf(heading)) && heading.checkVisibility({ visibilityProperty: true }))
    );
  }

  function namedAsTerms() {
    return isCalled(TERMS_NAME) || isCalled(FOREIGN_TERMS_NAME);
  }

  /** Where the first heading is the shop's name, a lower one is the page's. */
  function hasTermsSubheading() {
    const headings = [...document.querySelectorAll("h2, h3")].slice(0, 3);
    return headings.some((heading) => namesTerms(labelOf(heading)) && !heading.closest("footer, nav"));
  }

  /** @param {(root: ShadowRoot) => void} watch Is given the shadow roots that were looked at. */
  function mayBeTerms(watch) {
    if (document.designMode === "on" || document.body.isContentEditable) return false;
    const named = namedAsTerms();
    let text = proseOf(document.body);
    // Finding shadow roots takes a visit to every element, so it is done only where they may hold the page's text.
    for (const root of named || text.length < SHORT_PAGE ? shadowRootsIn(document.body) : []) {
      watch(root);
      text += proseOf(root);
    }
    if (!named) return soundsLegal(text, hasTermsSubheading() ? WORDS_IF_SUBTITLED : WORDS_IF_UNNAMED);
    return soundsLegal(text, WORDS_IF_NAMED) || (text.length > SHORT_PAGE && isCalled(FOREIGN_TERMS_NAME));
  }

  /** The page's title and first heading, if they speak of a cart. */
  function cartTitles() {
    const heading = document.querySelector("h1:not(:is(aside, dialog, [role=dialog], [aria-hidden=true]) *)");
    const titles = [document.title, heading ? labelOf(heading) : ""];
    return titles.filter((title) => title.length < 2 * MAX_LABEL && CART_TITLE.test(title));
  }

  /**
   * The visible buttons with a short label that matches.
   * @param {RegExp} wording
   * @param {ParentNode} within
   */
  function buttons(wording = ORDER_BUTTON, within = document) {
    return [...within.querySelectorAll(BUTTONS)].filter((button) => {
      const label = labelOf(button);
      return label.length < MAX_LABEL && wording.test(label) && button.checkVisibility();
    });
  }

  /** Apps do without forms, and keep the checkbox close to the button. @param {Element} button */
  function formAround(button) {
    const around = button.closest(`form, :has(${CHECKBOXES})`);
    return around?.matches("form, :not(body, :has(form, nav, footer))") ? around : [];
  }

  /** The visible form, if any, that has a checkbox for terms, and a button to buy or more fields than a newsletter's. */
  function consentForm() {
    if (!document.querySelector(CHECKBOXES)) return undefined;
    const long = [...document.querySelectorAll("form")].filter(
      (form) => form.querySelectorAll("input:not([type=hidden]), select").length > 3,
    );
    return [...buttons(BUY_BUTTON).flatMap(formAround), ...long].find(
      (form) =>
        form.querySelector(CHECKBOXES) &&
        [...form.querySelectorAll("a")].some((link) => namesTerms(labelOf(link))) &&
        form.checkVisibility() &&
        buttons(OTHER_FORMS_BUTTON, form).length === 0,
    );
  }

  /** The buttons that may send the order. */
  function orderButtons() {
    const form = consentForm();
    return [...buttons(), ...(form ? buttons(BUY_BUTTON, form) : [])];
  }

  function mayBeCheckout() {
    const path = location.pathname + location.hash;
    return CART_PATH.test(path) || cartTitles().length > 0 || buttons().length > 0 || consentForm() !== undefined;
  }

  return {
    BUTTONS,
    CHECKBOXES,
    NOT_PROSE,
    cartTitles,
    consentForm,
    labelOf,
    mayBeCheckout,
    mayBeTerms,
    namedAsTerms,
    namesTerms,
    orderButtons,
    proseOf,
    shadowRootsIn,
    soundsLegal,
  };
})();
