/** Whether this copy has the built-in engine. `klausel extension` adds it, and the policy that lets it run. */
export function hasEngine() {
  return JSON.stringify(chrome.runtime.getManifest().content_security_policy).includes("wasm-unsafe-eval");
}

/** A wait that is worth a sign, as when the engine starts. */
export const NOTICEABLE_MS = 400;
