/**
 * The sidebar's iframe, and the port to it. The iframe has the extension's origin, so the page cannot read it; it
 * takes only the port that comes with our token, which the page never sees.
 */

import { t } from "../../shared/i18n.js";
import { stepOf } from "../../view/keys.js";
import { keepClear, takeSpace } from "./page-narrowing.js";
import { createHost, FLOATING_CSS, float, floatingBox } from "./shadow-hosts.js";

/** @import { SidebarCommand } from "../../shared/messages.js" */
/** @import { ViewAction, ViewState } from "../../shared/types.js" */

const WIDTH = 360;
const RAIL_WIDTH = 44;
const NARROW_WINDOW = 760;
const CHECK_DELAY_MS = 100; // a check walks the whole page, so those that fall together are made once
const CSS = `${FLOATING_CSS}
  .floating { right: 0; bottom: 0; box-shadow: 0 0 0 1px #8886; }
  iframe { display: block; width: 100%; height: 100%; border: 0; color-scheme: light dark; }`;

export function isNarrow() {
  return innerWidth < NARROW_WINDOW;
}

export class Dock {
  token = crypto.getRandomValues(new Uint32Array(4)).join("-");
  #iframe = document.createElement("iframe");
  #box = floatingBox(this.#iframe);
  #host = createHost("sidebar", CSS, this.#box);
  #closing = new AbortController();
  /** @type {MessagePort | null} */
  #port = null;
  /** @type {Element | null} Where the keyboard goes back to. */
  #focusedBefore = null;
  #state;
  #collapsed;
  #nextCheck = 0;

  /**
   * @param {ViewState} state
   * @param {boolean} collapsed
   * @param {(action: ViewAction) => void} onAction
   */
  constructor(state, collapsed, onAction) {
    this.#state = state;
    this.#collapsed = collapsed;
    this.#iframe.title = t("sidebarTitle");
    this.#iframe.src = chrome.runtime.getURL("sidebar/index.html");
    this.#iframe.addEventListener("load", () => this.#connect(onAction));
    const options = { passive: true, signal: this.#closing.signal };
    addEventListener("resize", () => this.#layOut(), options);
    // Bars appear on scrolling, and drawers and modals slide in.
    for (const type of ["scrollend", "transitionend", "animationend"]) {
      addEventListener(type, () => this.keepInPlace(), { ...options, capture: true });
    }
    addEventListener("keydown", (event) => this.#onKey(event), { signal: this.#closing.signal });
    this.#layOut();
  }

  /** @param {ViewState} state */
  render(state) {
    this.#state = state;
    this.send({ type: "render", state });
  }

  /** @param {boolean} collapsed */
  setCollapsed(collapsed) {
    if (collapsed === this.#collapsed) return;
    this.#collapsed = collapsed;
    this.send({ type: "collapse", collapsed });
    this.#layOut();
  }

  /** @param {SidebarCommand} command */
  send(command) {
    this.#port?.postMessage(command);
  }

  focus() {
    if (document.activeElement !== this.#host) this.#focusedBefore = document.activeElement;
    this.#iframe.focus();
  }

  keepInPlace() {
    float(this.#host, this.#box);
    this.#nextCheck ||= window.setTimeout(() => {
      this.#nextCheck = 0;
      keepClear();
    }, CHECK_DELAY_MS);
  }

  close() {
    this.#closing.abort();
    this.#port?.close();
    this.#returnFocus();
    this.#host.remove();
    takeSpace({ right: 0, bottom: 0 });
  }

  #returnFocus() {
    if (document.activeElement !== this.#host) return;
    this.#iframe.blur();
    window.focus();
    if (this.#focusedBefore instanceof HTMLElement) this.#focusedBefore.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const direction = stepOf(event);
    const [target] = event.composedPath();
    const isInField = target instanceof Element && target.matches(":read-write, select, [role=combobox]");
    if (!direction || this.#collapsed || isInField || event.defaultPrevented) return;
    event.preventDefault();
    this.send({ type: "step", direction });
  }

  /** @param {(action: ViewAction) => void} onAction */
  #connect(onAction) {
    const { port1, port2 } = new MessageChannel();
    this.#port?.close();
    this.#port = port1;
    port1.onmessage = ({ data: action }) => (action.type === "leave" ? this.#returnFocus() : onAction(action));
    this.#iframe.contentWindow?.postMessage(this.token, chrome.runtime.getURL(""), [port2]);
    this.send({ type: "collapse", collapsed: this.#collapsed });
    this.render(this.#state);
  }

  #layOut() {
    const isSheet = isNarrow() && !this.#collapsed;
    const right = this.#collapsed ? RAIL_WIDTH : WIDTH;
    this.#box.style.width = isSheet ? "100%" : `${right}px`;
    this.#box.style.height = isSheet ? "50%" : "100%";
    float(this.#host, this.#box);
    takeSpace(isSheet ? { right: 0, bottom: innerHeight / 2 } : { right, bottom: 0 });
    this.keepInPlace();
  }
}
