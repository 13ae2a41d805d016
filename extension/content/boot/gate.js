/**
 * The cheap question that every page is asked: does it, as a whole, present itself as terms? Only its address, its
 * title and its first lines are looked at. Legal words alone never count: mail, news and contracts have them too.
 */

/**
 * @typedef {object} Presentation
 * @property {Element} scope The body, or the modal that is open.
 * @property {NamedKind} kind
 * @property {boolean} isPlain The address, the title or the main heading says so, and not just a line.
 */

// biome-ignore lint/correctness/noUnusedVariables: the other scripts read it
var klauselGate = (() => {
  const { kindNamed, partsOf, pattern, stepsOf, wordsIn } = klauselWords;
  const { kindOf, labelOf, linesIn, tidy } = klauselLines;
  const DIALOGS = "dialog, [role=dialog], [role=alertdialog], [aria-modal=true], .modal";
  const AROUND_CONTENT = `nav, footer, aside, [role=navigation], [id*=cookie i], [class*=cookie i], ${DIALOGS}`;
  const MAIN = "main, [role=main]";
  const MAIL_ADDRESS = /[\w.]@[\w-]+\.\w/;
  const DETAILS = /[a-zß.] \d{1,3}[a-z]?(?:,|$)|\d[,.]\d\d(?![.\d])|\w@/; // a house number, a price, a mail address
  const MOST_ELEMENTS = 1_500;
  const MOST_LINES = 60;
  const SENTENCES_BEFORE_A_NAME = 2; // a banner, a slogan
  const FIRST_FEW = 60;
  const LINES_OF_A_HEADER = 6;

  /** @param {Element} element */
  const isSeen = (element) => element.checkVisibility({ visibilityProperty: true });

  /** The first lines that a person sees, without menus, links and banners. @param {Element} root */
  function firstLinesOf(root) {
    let elements = 0;
    // Menus and teasers are most of a page's first elements.
    const passedOver = `${AROUND_CONTENT}, li > a:only-child, a:has(img)`;
    /** @param {Element} element */
    const skips = (element) =>
      ++elements > MOST_ELEMENTS || (element !== root && element.matches(passedOver) && !element.querySelector("h1"));
    return linesIn(root, skips)
      .filter((line) => !line.isLink && isSeen(line.nodes[0]?.parentElement ?? line.block))
      .take(MOST_LINES);
  }

  /** What a text calls itself before it says anything else. @param {Element} root @returns {Omit<Presentation, "scope"> | null} */
  function openingOf(root) {
    /** @type {Line[]} */
    const sentences = [];
    /** @type {NamedKind | null} By a lesser line, which the main heading may overrule: "Legal" above "Imprint". */
    let named = null;
    let isInSections = false;
    let hasDetails = false;
    const hasMain = root.querySelector(MAIN) !== null;
    for (const line of firstLinesOf(root)) {
      const { block, text, isProse } = line;
      const isMainHeading = block.localName === "h1" && !/^[§\d]/.test(text);
      const main = block.closest(MAIN);
      const before = sentences.filter((sentence) => !main || main.contains(sentence.block)).length;
      const kind = (before === 0 || (isMainHeading && !main)) && kindOf(line);
      if (kind && isMainHeading) return { kind, isPlain: true };
      if (/^(h1|pre)$/.test(block.localName) && pattern("otherDocument").test(text.slice(0, FIRST_FEW))) return null;
      named = isMainHeading ? null : named || (!hasDetails && kind) || null;
      isInSections ||= before === 0 && /^(§ ?)?1\b/.test(text);
      const opening = text.slice(0, 5 * FIRST_FEW);
      if (isProse && !hasDetails && (before === 0 || isInSections) && pattern("selfReference").test(opening))
        named ??= "terms";
      if (block.closest("header, [role=banner]")) continue;
      if (isProse) sentences.push(line);
      else if (!isInSections && (main || !hasMain)) hasDetails ||= DETAILS.test(text);
      if (named ? isProse : sentences.length > SENTENCES_BEFORE_A_NAME * (1 + Number(isInSections))) break;
    }
    return named && { kind: named, isPlain: false };
  }

  /** The modals that are open. Not all say what they are, so after a click the window's middle is asked too. */
  function openModals() {
    const modals = [...document.querySelectorAll(DIALOGS)].filter(isSeen);
    let middle = navigator.userActivation.hasBeenActive
      ? document.elementFromPoint(innerWidth / 3, innerHeight / 3)
      : null;
    while (middle && getComputedStyle(middle).position !== "fixed") middle = middle.parentElement;
    return middle && !middle.querySelector(MAIN) && !modals.includes(middle) ? [...modals, middle] : modals;
  }

  function isTitledAsMailbox() {
    return MAIL_ADDRESS.test(document.title) || partsOf(document.title).some((part) => pattern("mailbox").test(part));
  }

  /** Mail and chats show what others wrote, terms and order buttons included. */
  function isMailbox() {
    const menu = [...document.querySelectorAll("a, [role=treeitem]")].slice(0, FIRST_FEW).map(labelOf);
    const names = [location.hostname.split(".")[0], ...stepsOf(location).slice(0, 2)];
    const folders = menu.map((label) => wordsIn(label).join(" ")).filter((label) => label.length > "chat".length);
    const controls = [...document.querySelectorAll("button, [role=button]")].map((it) => it.ariaLabel ?? labelOf(it));
    return (
      isTitledAsMailbox() ||
      [...names, ...folders].some((name) => pattern("mailbox", "whole").test(name)) ||
      new Set(controls.filter((label) => pattern("mailButton", "whole").test(label))).size > 1
    );
  }

  /** One mail or chat by itself, or the confirmation of an order, with terms further down. */
  function isMessage() {
    for (const { text } of firstLinesOf(document.body).take(LINES_OF_A_HEADER))
      if (pattern("messageHeader").test(text)) return true;
    return pattern("ownDetails").test(document.title) && !kindNamed(tidy(document.title)); // "Hello Tea: Terms"
  }

  /** A box to write in with no other field beside it, as chats and editors have, and contact forms have not. */
  function hasComposer() {
    const boxes = document.querySelectorAll("textarea:read-write, [contenteditable]:read-write");
    const others = "input:is(:not([type]), [type=text], [type=email], [type=tel])";
    return [...boxes].some(
      (box) => isSeen(box) && !(box.closest("form") ?? box.parentElement?.parentElement)?.querySelector(others),
    );
  }

  /** Whether the page is the shopper's own, or a place where terms are quoted or drafted. */
  function isAboutSomethingElse() {
    const names = [...stepsOf(location), ...partsOf(document.title)];
    const isOtherDocument = document.title.includes("§") || pattern("otherDocument").test(document.title);
    const isOwn = names.some((name) => pattern("account").test(name));
    return isOtherDocument || isOwn || isMailbox() || isMessage() || hasComposer();
  }

  /** An article, a forum or the results of a search. */
  function isByOthers() {
    const query = new URLSearchParams(location.search);
    const sought = (query.get("q") ?? query.get("query") ?? "").toLowerCase();
    const isSearch = /^[^/]+$/.test(sought) && document.title.toLowerCase().startsWith(`${sought} `);
    return isSearch || stepsOf(location).some((step) => pattern("articleStep").test(step));
  }

  function kindAddressed() {
    const steps = stepsOf(location);
    const last = steps.filter((step) => /[a-z]{3}/i.test(step)).slice(-(1 + new URLSearchParams(location.search).size));
    const names = last.map((step) => wordsIn(step).join(" "));
    const kind = names.map((name) => kindNamed(name, true)).find(Boolean);
    if (!kind) return null;
    // The other word of "agb-klauseln" is not the shop's name if the title is a headline.
    const isHeadline = pattern(kind).test(document.title) && !kindNamed(tidy(document.title));
    if (isHeadline && !names.some((name) => pattern(kind, "whole").test(name))) return null;
    // An account's "returns" are the shopper's own parcels.
    return kind === "terms" || !steps.some((step) => pattern("account").test(step)) ? kind : null;
  }

  /** @returns {Presentation | null} */
  function presentation() {
    const scope = document.body;
    if (document.designMode === "on" || scope.isContentEditable) return null;
    const addressed = kindAddressed();
    const titled = addressed ?? kindNamed(tidy(document.title));
    const page = titled ? { kind: titled, isPlain: true } : openingOf(scope);
    if (page && !isByOthers() && !(addressed ? isTitledAsMailbox() : isAboutSomethingElse())) return { scope, ...page };
    for (const modal of openModals()) {
      const opening = openingOf(modal);
      if (opening && !isMailbox()) return { scope: modal, kind: opening.kind, isPlain: false };
    }
    return null;
  }

  /** Enough for a hint on the toolbar button: some heading speaks of terms. */
  function mayHoldTerms() {
    const headings = [...document.querySelectorAll("h1, h2, h3, h4")].slice(0, FIRST_FEW);
    return headings.some((heading) => kindNamed(labelOf(heading)) === "terms" && !heading.closest(AROUND_CONTENT));
  }

  return { DETAILS, DIALOGS, isMailbox, isSeen, mayHoldTerms, openingOf, openModals, presentation };
})();
