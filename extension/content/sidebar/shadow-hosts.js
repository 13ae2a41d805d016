/** Our own elements and style sheets in the page. The page sees the hosts, and nothing of what is in them. */

/** A constructed sheet is no part of the DOM, and the page's content security policy lets it pass. */
export class Sheet {
  #sheet = new CSSStyleSheet();
  #css = "";

  /** @param {string} css */
  write(css) {
    if (css !== this.#css) this.#sheet.replaceSync(css);
    this.#css = css;
    return this;
  }

  /** @param {Document | ShadowRoot} root */
  applyTo(root) {
    if (!root.adoptedStyleSheets.includes(this.#sheet)) root.adoptedStyleSheets.push(this.#sheet);
  }
}

const hostSheets = { sidebar: new Sheet(), popover: new Sheet(), glance: new Sheet() };

/**
 * It is a plain element, because a page that defined a custom one could reach into the shadow root.
 * @param {keyof typeof hostSheets} role
 * @param {string} css
 * @param {HTMLElement} content
 */
export function createHost(role, css, content) {
  const host = document.createElement("span");
  host.dataset.klausel = role;
  const root = host.attachShadow({ mode: "closed", delegatesFocus: role !== "popover" });
  const reset =
    ":host { all: initial !important; display: contents !important } @media print { :host > * { display: none !important } }";
  hostSheets[role].write(`${css} ${reset}`).applyTo(root);
  root.append(content);
  // To the page, a click on us would be one outside its modal, or one on its label.
  for (const type of ["pointerdown", "pointerup", "mousedown", "mouseup", "click"]) {
    host.addEventListener(type, (event) => event.stopPropagation());
  }
  // And some forms take any Enter as the order.
  for (const type of /** @type {const} */ (["keydown", "keypress", "keyup"])) {
    host.addEventListener(type, (event) => /^(Enter| )$/.test(event.key) && event.stopPropagation());
  }
  return host;
}

/** A box for the top layer, which no z-index, transform or overflow of the page's can reach. @param {Node} content */
export function floatingBox(content) {
  const box = document.createElement("div");
  box.popover = "manual";
  box.className = "floating";
  box.append(content);
  return box;
}

export const FLOATING_CSS = `.floating {
  position: fixed; inset: auto; margin: 0; padding: 0; border: 0; overflow: visible; background: none;
}`;

/** While a modal dialog is open, only what is inside it can be used. @param {HTMLElement} host @param {HTMLElement} box */
export function float(host, box) {
  const parent = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document.documentElement;
  if (host.parentNode === parent) return;
  if (host.isConnected && parent.moveBefore)
    parent.moveBefore(host, null); // keeps an iframe loaded
  else parent.append(host);
  box.togglePopover(false);
  box.togglePopover(true);
}
