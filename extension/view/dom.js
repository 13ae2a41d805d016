/** Builds elements. A string only ever becomes a text node, so a shop's text cannot turn into markup. */

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes Those that are false or absent are left out.
 * @param {...Child} children Likewise.
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === true) element.setAttribute(name, "");
    else if (typeof value === "string" || typeof value === "number") element.setAttribute(name, String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @param {Attributes} attributes
 * @param {(event: MouseEvent) => void} onClick
 * @param {...Child} children
 */
export function button(attributes, onClick, ...children) {
  const element = h("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * @param {keyof typeof ICONS} name
 * @param {string} label
 * @param {() => void} onClick
 */
export function iconButton(name, label, onClick) {
  return button({ class: "icon-button", "aria-label": label, title: label }, onClick, icon(name));
}

/**
 * Sets `--group` by script: a style attribute would break a page's content security policy.
 * @template {HTMLElement} Tinted
 * @param {Tinted} element
 * @param {string} colour
 */
export function tinted(element, colour) {
  element.style.setProperty("--group", colour);
  return element;
}

const RING = "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18";
const ICONS = {
  archive: "M4 5h16v4H4zM5.5 9v10h13V9M10 13h4",
  arrow: "M5 12h14M13 6l6 6-6 6",
  blocked: `${RING}M5.6 5.6l12.8 12.8`,
  check: "M5 13l4 4L19 7",
  close: "M6 6l12 12M18 6L6 18",
  collapse: "M6 6l6 6-6 6M13 6l6 6-6 6",
  down: "M6 9l6 6 6-6",
  expand: "M18 6l-6 6 6 6M11 6l-6 6 6 6",
  external: "M14 4h6v6M20 4l-9 9M18 14v6H4V6h6",
  failed: `${RING}M12 7.5v5.5M12 16.5v.01`,
  flag: "M5 21V4h13l-3 4.5 3 4.5H5",
  lines: "M4 6h16M4 12h16M4 18h9",
  lock: "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4",
  power: "M12 3v9M6.5 6.5a8 8 0 1 0 11 0",
  save: "M12 4v11M7 11l5 5 5-5M5 20h14",
  search: "M11 4a7 7 0 1 0 0 14a7 7 0 0 0 0-14M16 16l5 5",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M15 5a2 2 0 1 0 0 4a2 2 0 0 0 0-4M9 15a2 2 0 1 0 0 4a2 2 0 0 0 0-4",
  spinner: "M12 3a9 9 0 1 0 9 9",
  up: "M6 15l6-6 6 6",
  update: `${RING}M12 16V8M8 12l4-4 4 4`,
};

/** @typedef {keyof typeof ICONS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("class", `icon icon-${name}`);
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", ICONS[name]);
  return svg;
}

/**
 * An element that one of our own pages is known to have.
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new TypeError(`#${id} is not an ${kind.name}`);
  return element;
}
