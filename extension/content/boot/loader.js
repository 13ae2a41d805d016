/** Runs in every frame, and loads the rest only where a gate passes or the shopper asks. */

/** @typedef {{terms: Presentation | null, checkout: boolean}} Signs What the gates make of the page. */

(() => {
  const scope = /** @type {{klauselLoaded?: boolean}} */ (globalThis);
  if (!document.body || scope.klauselLoaded || window.name === "klausel-reading") return;
  scope.klauselLoaded = true;

  // An XML file has no place for our elements.
  if (!/html|pdf|^text\/plain|^image\/(?!svg)/.test(document.contentType)) return;

  /** A sandboxed page passes its limits on to the sidebar's frame. */
  function isSandboxed() {
    if (window !== top) return false;
    try {
      document.domain = ""; // always refused, and only this refusal tells in Chromium
    } catch (refusal) {
      if (String(refusal).includes("sandboxed")) return true;
    }
    return origin === "null" || matchMedia("(scripting: none)").matches;
  }

  // Our server's start page shows pasted terms itself.
  const isStartPage =
    /^(127\.0\.0\.1|localhost)$/.test(location.hostname) &&
    location.pathname === "/" &&
    document.querySelector("section#extension") !== null;
  if (isStartPage) import(chrome.runtime.getURL("content/boot/greeting.js")).then((module) => module.greetStartPage());

  /** @type {Promise<ReturnType<typeof import("./main.js").start>> | undefined} */
  let frame;
  let isOfInterest = () => false;
  const load = () => {
    if (frame) return frame;
    // Asked from here, so that the background wakes while the modules load.
    const readsUnasked = chrome.runtime.sendMessage({ type: "readsUnasked", body: {} }).then(
      (answer) => answer === true,
      () => false,
    );
    const modules = import(chrome.runtime.getURL("content/boot/main.js"));
    frame = modules.then((main) => main.start(watcher, signs, readsUnasked));
    frame.then((loaded) => (isOfInterest = loaded.isOfInterest));
    return frame;
  };
  const hasLeftovers = document.querySelector("[data-klausel]") !== null; // of the version before an update

  /** @returns {Signs} */
  const signs = () => ({ terms: klauselGate.presentation(), checkout: klauselCheckoutGate.mayBeCheckout() });
  let isHinting = false;
  /** @param {boolean} shown */
  function hint(shown) {
    if (shown !== isHinting) chrome.runtime.sendMessage({ type: "hint", body: { shown } }).catch(() => {});
    isHinting = shown;
  }

  const watcher = klauselWatch((changed) => {
    if (!chrome.runtime?.id) {
      watcher.stopping.abort(); // the extension was updated or removed
      return false;
    }
    if (!document.body) return false;
    const found = signs();
    const passes = found.terms !== null || found.checkout;
    if (frame || ((passes || hasLeftovers) && !isSandboxed())) load().then((loaded) => loaded.look(found, changed));
    if (window === top) hint(!passes && klauselGate.mayHoldTerms());
    return isOfInterest() || found.terms !== null;
  });

  chrome.runtime.onMessage.addListener((notice, _sender, respond) => {
    if (notice.type === "alive") return respond(frame !== undefined || !isSandboxed());
    if (notice.type === "isMailbox") return respond(klauselGate.isMailbox());
    if (isStartPage || (notice.type === "read" && !frame && window !== top)) return false; // nothing to read here
    load().then(async (loaded) => respond(await loaded.receive(notice)));
    return true;
  });
  if (isStartPage) return;
  // What a prerendered page's frames say would reach the page that is still on show.
  if (Reflect.get(document, "prerendering")) document.addEventListener("prerenderingchange", watcher.start);
  else watcher.start();
})();
