/**
 * The words of all languages, which the files in `content/lang/` add. Case never matters.
 * This folder's first files are classic scripts, so that an ordinary page loads no module.
 */

/**
 * @typedef {object} Words
 * @property {RegExp} terms What the document is called, as are the next three.
 * @property {RegExp} withdrawal
 * @property {RegExp} returns
 * @property {RegExp} foreign
 * @property {RegExp} beforeName One word that may lead up to such a name.
 * @property {RegExp} afterName One word that may continue it.
 * @property {RegExp} beforeOwner How such a name goes on to say whose the document is.
 * @property {RegExp} aboutTerms In a title that only speaks of terms: news, a draft, a mail.
 * @property {RegExp} otherDocument In the title of a statute, a licence or another contract.
 * @property {RegExp} selfReference How terms speak of themselves.
 * @property {RegExp} legal Of legal prose, and rare in menus and footers.
 * @property {RegExp} mailbox In the title, address or menu of mail and chats.
 * @property {RegExp} mailButton The whole label of a button to reply or to forward.
 * @property {RegExp} messageHeader A line above a mail or a chat.
 * @property {RegExp} account A whole title or step of an address, of the shopper's own pages and the login to them.
 * @property {RegExp} articleStep A whole step of an address under which others write about terms.
 * @property {RegExp} orderDetails The label above the shopper's own details.
 * @property {RegExp} ownDetails In a line that greets or names the shopper, or has the number or the state of their order.
 * @property {RegExp} cart A whole title or step of an address.
 * @property {RegExp} order The same, where a mail or the account could be called so too.
 * @property {RegExp} orderButton
 * @property {RegExp} buyButton Product pages have these too.
 * @property {RegExp} onwardButton
 * @property {RegExp} otherFormsButton
 * @property {RegExp} closeButton
 * @property {RegExp} assent
 * @property {RegExp} privacy
 * @property {RegExp} link In the label or address of a link that may lead to terms. Wider than the server's patterns.
 * @property {RegExp} rules In the label of a link that is terms if the shopper accepts it.
 * @property {RegExp} extra Of something optional with terms of its own.
 * @property {RegExp} labelWord Another word of a link's label that the server needs.
 * @property {RegExp} addressWord Another whole word of an address that the server needs.
 */

/** @typedef {"terms" | "withdrawal" | "returns" | "foreign"} NamedKind */

// biome-ignore lint/correctness/noUnusedVariables: the other scripts read it
var klauselWords = (() => {
  /** @type {NamedKind[]} */
  const KINDS = ["terms", "withdrawal", "returns", "foreign"];
  const LONGEST_TITLE = 160;
  const MOST_WORDS_OF_AN_OWNER = 5; // "Bean Bros Brewing Co."
  const MOST_WORDS_AFTER = 10;
  /** @type {Partial<Words>[]} */
  const languages = [];
  /** @type {Map<string, RegExp>} */
  const compiled = new Map();

  /** @param {keyof Words} name @param {"anywhere" | "whole" | "each"} where */
  function pattern(name, where = "anywhere") {
    let joined = compiled.get(name + where);
    if (!joined) {
      const source = languages.flatMap((words) => words[name]?.source ?? []).join("|");
      // Searching a text that is in lower case already is many times quicker.
      joined = new RegExp(where === "whole" ? `^(?:${source})$` : source, where === "each" ? "g" : "i");
      compiled.set(name + where, joined);
    }
    return joined;
  }

  /** @param {string} text */
  const wordsIn = (text) => text.match(/[a-zß-öø-ž]+/gi) ?? [];
  /** @param {string} title */
  const partsOf = (title) => title.split(/ [-–—»/:] |[|·•]/).map((part) => part.trim());
  /** @param {string} word */
  const isCapitalised = (word) => word[0] !== word[0].toLowerCase();

  /**
   * Whether a phrase is the name, perhaps with its owner's, and not a sentence that has the name in it.
   * @param {string} phrase
   * @param {RegExpExecArray} name
   * @param {boolean} isAddress It has no capitals to tell an owner by.
   */
  function isOnlyName(phrase, name, isAddress) {
    const rest = phrase.slice(name.index + name[0].length);
    if (/^-[a-z]/i.test(rest) || pattern("aboutTerms").test(phrase)) return false;
    const before = wordsIn(phrase.slice(0, name.index)).filter((word) => !pattern("beforeName").test(word));
    const after = wordsIn(rest);
    const isContinued =
      after.length <= MOST_WORDS_AFTER && (/^ ?&/.test(rest) || pattern("afterName").test(after[0] ?? ""));
    const others = isContinued ? before : [...before, ...after.filter((word) => !pattern("afterName").test(word))];
    if (isAddress) return others.filter((word) => word.length > 2).length <= 1;
    return (
      others.length <= MOST_WORDS_OF_AN_OWNER && others.every((word) => isCapitalised(word) || /\w\.\w/.test(phrase))
    );
  }

  /** The document that a title, a heading or a step of an address is the name of. @param {string} title */
  function kindNamed(title, isAddress = false) {
    if (title.length > LONGEST_TITLE || title.includes("?")) return null;
    for (const phrase of partsOf(title)) {
      for (const kind of KINDS) {
        const name = pattern(kind).exec(phrase);
        if (name && isOnlyName(phrase, name, isAddress)) return kind;
      }
    }
    return null;
  }

  /** The different words of legal prose in a text. @param {string} text */
  function legalWordsIn(text) {
    return new Set(text.toLowerCase().match(pattern("legal", "each")));
  }

  /** The steps of an address. Shop systems also keep them in the query's values, or in the fragment. @param {URL | Location} url */
  function stepsOf({ pathname, search, hash }) {
    const values = [...new URLSearchParams(search)].filter(([key]) => !/^(?:[qs]|query|search|utm_.*)$/.test(key));
    const route = /^#!?(\/[^?]*)/.exec(hash)?.[1] ?? "";
    const path = new URLSearchParams(`p=${(pathname + route).replaceAll("&", "%26")}`).get("p"); // decodes what it can
    return [path, ...values.map(([, value]) => value)]
      .flatMap((steps) => steps?.split("/") ?? [])
      .map((step) => step.replace(/\.\w{3,4}$/, ""))
      .filter((step) => step && step !== "index");
  }

  return {
    add: (/** @type {Partial<Words>} */ words) => languages.push(words),
    kindNamed,
    legalWordsIn,
    partsOf,
    pattern,
    stepsOf,
    wordsIn,
  };
})();
