/** Works a control of the shop's, such that only its script runs: nothing is sent, ticked or navigated. */

const AFTERMATH_MS = 3_000; // a script may go on once it has loaded something
const TOGGLES = "input:is([type=checkbox], [type=radio])";

/** Until the shopper does something, or for a moment. @param {(address: string) => void} onNavigation */
function guard(onNavigation) {
  const guarding = new AbortController();
  const options = { capture: true, signal: guarding.signal };
  /** @param {Event} event */
  const stop = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const toggles = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("input[type=checkbox]")]);
  const states = toggles.map(({ checked }) => checked);
  const untick = () => {
    toggles.forEach((toggle, index) => {
      toggle.checked = states[index];
    });
  };
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, (event) => event.isTrusted && guarding.abort(), options);
  addEventListener("submit", stop, options);
  addEventListener(
    "click",
    (event) => /** @type {Element} */ (event.composedPath()[0]).matches?.(TOGGLES) && stop(event),
    options,
  );
  globalThis.navigation?.addEventListener(
    "navigate",
    (event) => {
      const { url, sameDocument } = event.destination;
      if (event.userInitiated || (sameDocument && url === location.href)) return;
      // A modal with an address of its own goes back when it closes, which must not leave the checkout.
      if (sameDocument && event.navigationType === "push" && !event.defaultPrevented)
        setTimeout(() => history.pushState(history.state, ""));
      event.preventDefault();
      if (!event.formData && !event.hashChange && url !== location.href) onNavigation(url);
    },
    options,
  );
  guarding.signal.addEventListener("abort", untick);
  setTimeout(() => guarding.abort(), AFTERMATH_MS);
  return untick;
}

/** @param {Element} control @param {(address: string) => void} onNavigation Is told where the page meant to go. */
export function press(control, onNavigation = () => {}) {
  const untick = guard(onNavigation);
  const click = new MouseEvent("click", { bubbles: true, cancelable: true, composed: true });
  // Some scripts ignore a click that is cancelled already, so it is cancelled only where the browser would act on it.
  if (control.closest("a[href]") || (control.closest("label") && !control.matches("button"))) click.preventDefault();
  if (/** @type {HTMLButtonElement} */ (control).form && !control.matches("[type=button]")) click.preventDefault();
  control.dispatchEvent(click);
  untick();
}
