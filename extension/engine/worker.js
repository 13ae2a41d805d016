/** Answers requests with the same Flask app as the server, one after the other. */

import { startPython } from "./python.js";
import { discardSnapshot } from "./snapshot.js";

/** @import { Reply, Request } from "./host.js" */

const python = startPython();

self.onmessage = async (/** @type {MessageEvent<Request>} */ { data: { path, contentType, body } }) => {
  try {
    const bytes = typeof body === "string" ? new TextEncoder().encode(body) : Uint8Array.fromBase64(body.base64);
    const [status, json] = (await python)(path, contentType, bytes);
    postMessage(/** @type {Reply} */ ({ status, json }));
  } catch (error) {
    // The app answers its own failures, so this is one of Python itself, perhaps from a damaged snapshot.
    await discardSnapshot();
    reportError(error);
  }
};
