/** The messages of `_locales`, in the extension and on the server's start page alike. */

/** @import { Language, Wording } from "./types.js" */

/** @type {Record<string, {message: string}> | undefined} */
let fetched;

/**
 * An ordinary web page has no `chrome.i18n`, and calls this first.
 * @param {string} language
 */
export async function fetchMessages(language) {
  const response = await fetch(new URL(`../_locales/${language}/messages.json`, import.meta.url));
  fetched = await response.json();
}

/**
 * @param {string} key
 * @param {...(string | number)} substitutions For `$1`, `$2` and so on.
 * @returns {string}
 */
export function t(key, ...substitutions) {
  const values = substitutions.map(String);
  if (!fetched) return chrome.i18n.getMessage(key, values);
  return fetched[key].message.replace(/\$(\d)/g, (_, place) => values[place - 1]);
}

/**
 * The message `<key>One` or `<key>Many`.
 * @param {string} key
 * @param {number} count
 */
export function counted(key, count) {
  return t(count === 1 ? `${key}One` : `${key}Many`, count);
}

/** @type {Language | undefined} */
let language;

/** The language of the messages: English in a browser whose own language we lack. */
export function uiLanguage() {
  language ??= /** @type {Language} */ (t("language"));
  return language;
}

/**
 * The shopper's version of a text that the server words in every language.
 * @param {Wording} wording
 */
export function worded(wording) {
  return wording[uiLanguage()];
}

/** @param {string} code Of a country, or "EU". */
export function countryName(code) {
  return new Intl.DisplayNames(uiLanguage(), { type: "region" }).of(code) ?? code;
}

/** Fills in each element of one of our own pages that names its message in `data-message`. */
export function translateDocument() {
  document.documentElement.lang = uiLanguage();
  for (const element of document.querySelectorAll("[data-message]")) {
    element.textContent = t(element.getAttribute("data-message") ?? "");
  }
}
