/** Fetching a linked document, within bounds. Its bytes are only ever handed to the server. */

/** @import { Download, Refusal } from "./messages.js" */

export const MAX_BYTES = 10_000_000;
const TIMEOUT_MS = 15_000;
const PATIENT_TIMEOUT_MS = 28_000; // Chromium stops a worker whose fetch takes 30 s

/** @param {string} url */
export function isWebAddress(url) {
  const parsed = URL.parse(url);
  return parsed !== null && /^https?:$/.test(parsed.protocol) && !parsed.username && !parsed.password;
}

/** @param {ReadableStream<Uint8Array<ArrayBuffer>>} body @returns {Promise<Blob | null>} Null if it is too large. */
async function readBounded(body) {
  const reader = body.getReader();
  const chunks = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > MAX_BYTES) {
      await reader.cancel();
      return null;
    }
    chunks.push(next.value);
  }
  return new Blob(chunks);
}

/** Messages carry only JSON. @param {Blob} blob @returns {Promise<string>} */
export function toBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** @param {number} status @returns {Refusal["cause"]} */
function causeOf(status) {
  if (status === 401) return "login";
  if (status === 404 || status === 410) return "gone";
  if (status === 408 || status === 504) return "slow";
  return status >= 500 ? "shop_error" : "refused";
}

/**
 * Nothing goes into the browser's cache, where Firefox would keep what the background fetched for a private window.
 * @param {string} url
 * @param {RequestInit} policy
 * @param {boolean} isPatient On a second try.
 * @param {(url: string, init: RequestInit) => Promise<Response | Refusal>} request
 * @returns {Promise<Download | Refusal>}
 */
export async function download(url, policy, isPatient, request = (address, init) => fetch(address, init)) {
  if (!isWebAddress(url)) return { cause: "blocked" };
  const signal = AbortSignal.timeout(isPatient ? PATIENT_TIMEOUT_MS : TIMEOUT_MS);
  try {
    const response = await request(url, { ...policy, method: "GET", cache: "no-store", signal });
    if ("cause" in response) return response;
    if (!response.ok) return { cause: causeOf(response.status) };
    const content = response.body ? await readBounded(response.body) : new Blob();
    if (!content) return { cause: "too_large" };
    if (content.size === 0) return { cause: "empty" };
    const contentType = response.headers.get("Content-Type") ?? "text/html";
    return { url: response.url, base64: await toBase64(content), contentType };
  } catch {
    return { cause: signal.aborted ? "slow" : "unreachable" };
  }
}
