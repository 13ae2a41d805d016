/** Runs in every frame, and loads the rest only where the gate passes or the shopper asks. */

(() => {
  const scope = /** @type {{klauselLoaded?: boolean}} */ (globalThis);
  if (!document.body || scope.klauselLoaded) return;
  scope.klauselLoaded = true;

  /** @type {Promise<ReturnType<typeof import("./main.js").start>> | undefined} */
  let frame;
  const load = () => {
    frame ??= import(chrome.runtime.getURL("content/main.js")).then((main) => main.start(klauselGate, watcher));
    return frame;
  };
  const mayBeStartPage = /^(127\.0\.0\.1|localhost)$/.test(location.hostname) && location.pathname === "/";
  const hasLeftovers = document.querySelector("[data-klausel]") !== null; // of the version before an update

  let address = "";
  let mayBeTerms = false;
  const watcher = klauselWatch((changed) => {
    if (!chrome.runtime?.id) {
      watcher.stopping.abort(); // the extension was updated or removed
      return false;
    }
    if (!document.body) return false;
    // A click alone can show a hidden order button, but the text is as it was.
    if (changed || address !== location.href) mayBeTerms = klauselGate.mayBeTerms(watcher.observe);
    address = location.href;
    const mayBe = { terms: mayBeTerms, checkout: klauselGate.mayBeCheckout() };
    const passes = mayBe.terms || mayBe.checkout;
    if (passes || frame || mayBeStartPage || hasLeftovers) load().then((loaded) => loaded.look(mayBe, changed));
    return passes || klauselGate.namedAsTerms();
  });

  chrome.runtime.onMessage.addListener((notice, _sender, respond) => {
    if (notice.type === "alive") return respond(true);
    if (notice.type === "read" && !frame && window !== top) return false; // this frame has nothing to read
    load().then((loaded) => respond(loaded.receive(notice)));
    return true;
  });
  watcher.start();
})();
