/** A page's text as lines, in the order shown. Nothing here uses `instanceof`, so it also reads another frame's nodes. */

/**
 * A paragraph, heading or cell, or a part of one between line breaks.
 * @typedef {object} Line
 * @property {string} text
 * @property {Text[]} nodes None for a text box.
 * @property {Element} block
 * @property {boolean} isLink It is mostly the label of links or buttons.
 * @property {boolean} isProse It is a sentence, and not a label or an address.
 * @property {Element[]} fields Those between the line before and its end.
 */

// biome-ignore lint/correctness/noUnusedVariables: the other scripts read it
var klauselLines = (() => {
  const tags = (/** @type {string} */ list) => new Set(list.split(" "));
  const INLINE = tags(
    "a abbr b bdi bdo big cite code data del dfn em font i img ins kbd label mark nobr q s slot small span strike strong sub sup time tt u var wbr",
  );
  const NOT_TEXT = tags("head script style noscript template svg iframe output");
  const FIELDS = tags("input select textarea");
  const SHORTEST_SENTENCE = 4; // words
  const LONGEST_LABEL = 12;

  /** @param {string} text */
  function tidy(text) {
    return text
      .replace(/[\xad\u200b]/g, "")
      .replace(/\s+/g, " ")
      .trim();
  }

  /** @param {Element} element */
  function isEditable(element) {
    return (element.getAttribute("contenteditable") ?? "false").toLowerCase() !== "false";
  }

  /** The nodes shown in place of an element's children, if it is a shadow host or a filled slot. @param {Element} element */
  function projectedIn(element) {
    if (element.shadowRoot) return [...element.shadowRoot.childNodes];
    const assigned = element.localName === "slot" ? /** @type {HTMLSlotElement} */ (element).assignedNodes?.() : null;
    return assigned?.length ? assigned : null;
  }

  /** @param {Element} element @returns {Node[]} */
  function childrenOf(element) {
    const children = projectedIn(element) ?? [];
    if (children.length > 0 || element.shadowRoot) return children;
    for (let child = element.firstChild; child; child = child.nextSibling) children.push(child);
    return children;
  }

  /** @param {string} raw @param {Text[]} nodes @param {Element} block @param {number} linked @param {Element[]} fields @returns {Line} */
  function lineOf(raw, nodes, block, linked, fields) {
    // Each word may be an element of its own, and spaced by the style sheet.
    const isWordByWord = nodes.length >= SHORTEST_SENTENCE && raw.length > 2 * nodes.length && !/\S\s+\S/.test(raw);
    const text = tidy(isWordByWord ? nodes.map(({ data }) => data).join(" ") : raw);
    const words = text.split(" ", LONGEST_LABEL + 1).length;
    const isLink = linked > text.length / 2;
    const isSentence = words > LONGEST_LABEL || (words >= SHORTEST_SENTENCE && /[.!?:;]["“”)]?$/.test(text));
    return { text, nodes, block, isLink, isProse: isSentence && !isLink, fields };
  }

  /**
   * Hidden text is included; what the shopper can type is not.
   * @param {Element} root
   * @param {(element: Element) => boolean} skips
   * @returns {Generator<Line>}
   */
  function* linesIn(root, skips = () => false) {
    /** @type {{node: Node | null, block: Element, inLink: boolean}[]} What is still to be read, last first. Null ends a line. */
    const pending = [{ node: root, block: root, inLink: false }];
    /** @type {{raw: string, nodes: Text[], linked: number, fields: Element[]}} */
    let { raw, nodes, linked, fields } = { raw: "", nodes: [], linked: 0, fields: [] };
    for (let next = pending.pop(); next; next = pending.pop()) {
      const { node, block, inLink } = next;
      if (node?.nodeType === Node.TEXT_NODE) {
        const { data } = /** @type {Text} */ (node);
        raw += data;
        if (/\S/.test(data)) nodes.push(/** @type {Text} */ (node));
        if (inLink) linked += data.trim().length;
      }
      if (node && node.nodeType !== Node.ELEMENT_NODE) continue;
      const element = /** @type {HTMLTextAreaElement | null} */ (node);
      const tag = element?.localName ?? "";
      if (element && (NOT_TEXT.has(tag) || element.hasAttribute("data-klausel") || skips(element))) continue;
      const isTextBox = tag === "textarea" && (element?.readOnly || element?.disabled);
      if (element && !isTextBox && (FIELDS.has(tag) || isEditable(element))) {
        if (!element.matches("[type=hidden], [type=button], [type=submit]")) fields.push(element);
        continue;
      }
      const isInline = element !== root && (INLINE.has(tag) || tag.includes("-") || tag.includes(":"));
      if (!isInline && nodes.length > 0) {
        yield lineOf(raw, nodes, block, linked, fields);
        [raw, nodes, linked, fields] = ["", [], 0, []];
      }
      if (!element) continue;
      if (isTextBox) yield lineOf(element.value, [], element, 0, []);
      const within = {
        block: isInline ? block : element,
        inLink: inLink || tag === "button" || element.hasAttribute("href"),
      };
      if (!isInline) pending.push({ node: null, ...within });
      for (const child of isTextBox ? [] : childrenOf(element).reverse()) pending.push({ node: child, ...within });
    }
  }

  /** @param {Element} element */
  function labelOf(element) {
    const { alt, value } = /** @type {HTMLInputElement} */ (element);
    return tidy(element.localName === "input" ? alt || value : element.textContent);
  }

  /** The document that a line is the title of. Plain text is one long line, with its title first. @param {Line} line */
  function kindOf({ text, nodes, block, isLink, isProse }) {
    const raw = nodes[0]?.data ?? /** @type {HTMLTextAreaElement} */ (block).value;
    if (/^(pre|textarea)$/.test(block.localName))
      return klauselWords.kindNamed(tidy(raw.trimStart().split("\n", 1)[0]));
    const isHeading = /^h\d$/.test(block.localName);
    return isLink || (isProse && !isHeading) ? null : klauselWords.kindNamed(text);
  }

  return { childrenOf, isEditable, kindOf, labelOf, linesIn, projectedIn, tidy };
})();
