/** Fetching a linked document, within bounds. Its bytes are only ever handed to the server. */

/** @import { Download, Refusal } from "./messages.js" */

const MAX_BYTES = 10_000_000;
const TIMEOUT_MS = 15_000;
const LOGIN_PATH = /\b(log-?[io]n|sign-?in|anmeld(en|ung)|password)\b/i;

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
function toBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** @param {string} url @param {RequestInit} policy @returns {Promise<Download | Refusal>} */
export async function download(url, policy) {
  if (!isWebAddress(url)) return { cause: "blocked" };
  try {
    const response = await fetch(url, { ...policy, method: "GET", signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (response.type === "opaqueredirect") return { cause: "blocked" };
    const sentToLogin = response.redirected && LOGIN_PATH.test(new URL(response.url).pathname);
    if (sentToLogin || response.status === 401 || response.status === 403) return { cause: "login" };
    if (!response.ok || !response.body) return { cause: "gone" };
    const content = await readBounded(response.body);
    if (!content) return { cause: "too_large" };
    const contentType = response.headers.get("Content-Type") ?? "text/html";
    return { url: response.url, base64: await toBase64(content), contentType };
  } catch (error) {
    return { cause: "gone", unanswered: /** @type {Error} */ (error).name === "TypeError" };
  }
}
