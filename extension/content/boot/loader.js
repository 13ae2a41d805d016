/** Runs in every frame, and loads the rest only where the gate passes or the shopper asks. */

(() => {
  const scope = /** @type {{klauselLoaded?: boolean}} */ (globalThis);
  if (!document.body || scope.klauselLoaded) return;
  scope.klauselLoaded = true;

  // Our server's start page shows pasted terms itself.
  const isStartPage =
    /^(127\.0\.0\.1|localhost)$/.test(location.hostname) &&
    location.pathname === "/" &&
    document.querySelector("section#extension") !== null;
  if (isStartPage) {
    import(chrome.runtime.getURL("content/boot/greeting.js")).then(({ greetStartPage }) => greetStartPage());
    return;
  }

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
    frame = modules.then((main) => main.start(klauselGate, watcher, readsUnasked));
    frame.then((loaded) => (isOfInterest = loaded.isOfInterest));
    return frame;
  };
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
    if (passes || frame || hasLeftovers) load().then((loaded) => loaded.look(mayBe, changed));
    return isOfInterest() || klauselGate.namedAsTerms();
  });

  chrome.runtime.onMessage.addListener((notice, _sender, respond) => {
    if (notice.type === "alive") return respond(true);
    if (notice.type === "read" && !frame && window !== top) return false; // this frame has nothing to read
    load().then(async (loaded) => respond(await loaded.receive(notice)));
    return true;
  });
  // What a prerendered page's frames say would reach the page that is still on show.
  if (Reflect.get(document, "prerendering")) document.addEventListener("prerenderingchange", watcher.start);
  else watcher.start();
})();
