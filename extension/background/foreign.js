/** Fetching from another origin than the page's, which the page itself would not be allowed to read. */

import { download } from "../shared/download.js";

/** @import { Download, Refusal } from "../shared/messages.js" */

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
 * @param {string} address
 * @param {string} origin Of the frame that links to it; "null" for a sandboxed one, which counts as public.
 * @returns {Promise<Download | Refusal>}
 */
export async function downloadForeign(address, origin) {
  const url = URL.parse(address);
  const page = URL.parse(origin);
  if (!url || (isPrivate(url) && !(page && isPrivate(page)))) return { cause: "blocked" };
  // A public name can resolve to a private address. A device there has no certificate for that name.
  if (page?.protocol !== "http:" && url.protocol === "http:") url.protocol = "https:";
  return download(url.href, { credentials: "omit", redirect: "manual", referrerPolicy: "no-referrer" });
}
