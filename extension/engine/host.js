/** Keeps the engine's worker for as long as it is needed. It runs in Firefox's background page, and in offscreen.html. */

/** @typedef {{path: string, contentType: string, body: string | {base64: string}}} Request */
/** @typedef {{status: number, json: string}} Reply */

const IDLE_MS = 120_000;
const ANSWER_TIMEOUT_MS = 120_000; // the first start on a slow computer, and then the longest PDF

/** @param {() => void} [onIdle] The worker has been ended, and its memory is free. */
export function createHost(onIdle) {
  /** @type {Worker | null} */
  let worker = null;
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  function end() {
    worker?.terminate();
    worker = null;
  }

  function release() {
    end();
    onIdle?.();
  }

  /** @param {Request} request @returns {Promise<Reply | null>} */
  async function send(request) {
    const { promise, resolve } = /** @type {PromiseWithResolvers<Reply | null>} */ (Promise.withResolvers());
    clearTimeout(timer);
    timer = setTimeout(resolve, ANSWER_TIMEOUT_MS, null);
    worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = () => resolve(null);
    worker.postMessage(request);
    const reply = await promise;
    if (!reply) end();
    clearTimeout(timer);
    timer = setTimeout(release, IDLE_MS);
    return reply;
  }

  /** One at a time, so that a request that ends the worker takes no other with it. Null if it did. @param {Request} request */
  return (request) => {
    const reply = queue.then(() => send(request));
    queue = reply;
    return reply;
  };
}
