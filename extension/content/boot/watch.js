/**
 * Calls back when the page may have changed, and never on a timer alone. A page that keeps changing without being
 * of interest is looked at half as often each time, until the next click or navigation.
 */

/** @typedef {ReturnType<typeof klauselWatch>} Watcher */

/** @param {(changed: boolean) => boolean} look Is told whether content changed; answers whether the page is of interest. */
// biome-ignore lint/correctness/noUnusedVariables: the loader calls it
function klauselWatch(look) {
  const SETTLE_MS = 30;
  const SHORTEST_PAUSE_MS = 200;
  const AFTER_A_CLICK_MS = 600;
  const stopping = new AbortController();
  /** @type {Set<Node>} */
  const roots = new Set([document]);
  let pause = SHORTEST_PAUSE_MS;
  let lastLook = -Infinity;
  let changed = true;
  let timer = 0;

  const mutations = new MutationObserver((records) => records.every(isOurs) || onChange());
  // The body's size gives away what no mutation shows: a custom element that has just got its shadow root.
  let sized = false;
  const sizes = new ResizeObserver(() => {
    if (sized) onChange();
    sized = true;
  });

  /** @param {MutationRecord} record */
  function isOurs({ addedNodes, removedNodes }) {
    const node = /** @type {HTMLElement} */ (addedNodes[0] ?? removedNodes[0]);
    return addedNodes.length + removedNodes.length === 1 && node.dataset?.klausel !== undefined;
  }

  function onChange() {
    mutations.disconnect(); // one record is enough, and a busy page need not pay for more
    changed = true;
    schedule();
  }

  function schedule() {
    timer ||= window.setTimeout(run, Math.max(SETTLE_MS, lastLook + pause - performance.now()));
  }

  function wake() {
    clearTimeout(timer);
    timer = 0;
    pause = SHORTEST_PAUSE_MS;
    schedule();
  }

  /** @param {Node} root */
  function observe(root) {
    roots.add(root);
    mutations.observe(root, { childList: true, characterData: true, subtree: true, attributeFilter: ["href"] });
  }

  function run() {
    timer = 0;
    if (stopping.signal.aborted) return;
    lastLook = performance.now();
    for (const root of roots) root.isConnected ? observe(root) : roots.delete(root);
    if (document.body && document.querySelector(":not(:defined)")) sizes.observe(document.body);
    const hasChanged = changed;
    changed = false;
    pause = look(hasChanged) ? SHORTEST_PAUSE_MS : 2 * pause;
  }

  const options = { capture: true, passive: true, signal: stopping.signal };
  for (const type of ["click", "popstate", "hashchange", "toggle", "close"]) addEventListener(type, wake, options);
  // A modal may fade in first, and a frame or a layout for another width come into sight with no mutation.
  addEventListener("click", () => setTimeout(wake, AFTER_A_CLICK_MS), options);
  addEventListener("resize", schedule, options);
  addEventListener("pageshow", (event) => event.persisted && wake(), options);
  globalThis.navigation?.addEventListener("currententrychange", wake, options);
  stopping.signal.addEventListener("abort", () => {
    mutations.disconnect();
    sizes.disconnect();
  });

  return {
    observe,
    wake,
    stopping,
    start: run,
  };
}
