/** Fetching from another origin than the page's, which the page itself would not be allowed to read. */

import { download, isWebAddress } from "../shared/download.js";

/** @import { Requests } from "../shared/messages.js" */

const MAX_REDIRECTS = 8;
const ACCOUNT_DELAY_MS = 2_000;
const LOCAL_NAME = /^[^.]+$|\.(localhost|local|localdomain|internal|intranet|private|lan|home|corp|home\.arpa)$/;
const ROUTER_NAME = /(^|\.)((fritz|easy|kabel|o2)\.box|speedport\.ip)$/;
const PRIVATE_IPV4 =
  /^(0|10|127|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7])|169\.254|172\.(1[6-9]|2\d|3[01])|192\.168|198\.1[89]|22[4-9]|2[3-5]\d)\.[\d.]+$/;
const GLOBAL_IPV6 = /^\[[23][\da-f]{3}:/;

/** The URL parser has already rewritten octal, hexadecimal and short addresses. @param {URL} url */
export function isPrivate(url) {
  const host = url.hostname.replace(/\.+$/, "");
  if (host.startsWith("[")) return !GLOBAL_IPV6.test(host);
  return [LOCAL_NAME, ROUTER_NAME, PRIVATE_IPV4].some((pattern) => pattern.test(host));
}

/**
 * `fetch` either follows a redirect to anywhere, or hides where it leads. The browser's own account of the request says.
 * @param {string} url
 * @param {RequestInit} init
 */
async function fetchOneHop(url, init) {
  const { promise: location, resolve } = /** @type {PromiseWithResolvers<string | undefined>} */ (
    Promise.withResolvers()
  );
  /** @param {chrome.webRequest.OnHeadersReceivedDetails} details */
  const note = ({ url: answered, responseHeaders }) => {
    if (answered === url) resolve(responseHeaders?.find(({ name }) => name.toLowerCase() === "location")?.value);
    return undefined;
  };
  const { protocol, hostname } = new URL(url);
  chrome.webRequest.onHeadersReceived.addListener(note, { urls: [`${protocol}//${hostname}/*`] }, ["responseHeaders"]);
  try {
    await chrome.runtime.getPlatformInfo(); // once the browser has answered this, it knows of the listener
    const response = await fetch(url, { ...init, redirect: "manual" });
    setTimeout(resolve, ACCOUNT_DELAY_MS);
    return { response, location: response.type === "opaqueredirect" ? await location : undefined };
  } finally {
    chrome.webRequest.onHeadersReceived.removeListener(note);
  }
}

/**
 * Each hop is judged like the link itself.
 * @param {Requests["download"][0]} request
 * @param {string} origin Of the frame that links to it; "null" for a sandboxed one, which counts as public.
 */
export function downloadForeign({ url: address, isPatient }, origin) {
  const page = URL.parse(origin);
  return download(address, { credentials: "omit", referrerPolicy: "no-referrer" }, isPatient, async (first, init) => {
    let url = URL.parse(first);
    for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
      if (!url || !isWebAddress(url.href) || (isPrivate(url) && !(page && isPrivate(page)))) break;
      // A public name can resolve to a private address. A device there has no certificate for that name.
      if (page?.protocol !== "http:") url.protocol = "https:";
      url.hash = "";
      const { response, location } = await fetchOneHop(url.href, init);
      if (response.type !== "opaqueredirect") return response;
      // A browser that knows the host to be https-only redirects by itself, with no answer to note.
      url = URL.parse(location ?? (url.protocol === "http:" ? url.href.replace("http", "https") : "invalid:"), url);
    }
    return { cause: "blocked" };
  });
}
