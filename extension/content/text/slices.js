/** Long work on the page's thread is cut into slices, so that the page stays responsive. */

const SLICE_MS = 10;

/** Calls `step` until it answers false. @param {() => boolean} step */
export async function inSlices(step) {
  let deadline = performance.now() + SLICE_MS;
  for (let steps = 1; step(); steps++) {
    if (steps % 32 !== 0 || performance.now() < deadline) continue;
    await nextTask();
    deadline = performance.now() + SLICE_MS;
  }
}

/** Unlike a timer, a message is not held back in a hidden tab. */
export function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
}
