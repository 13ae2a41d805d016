/** Countries by their ISO 3166 codes, as the browser knows them. */

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
// Unicode also has codes for unions, for parts of countries and for testing.
const NO_COUNTRY = /^(AC|CP|CQ|DG|EA|EU|EZ|IC|QO|TA|UN|XA|XB|ZZ)$/;

/** @param {unknown} code @returns {code is string} */
export function isCountryCode(code) {
  return typeof code === "string" && /^[A-Z]{2}$/.test(code) && !NO_COUNTRY.test(code);
}

/** Without those that have been renamed or dissolved. */
export function countryCodes() {
  const names = new Intl.DisplayNames("en", { type: "region", fallback: "none" });
  return LETTERS.flatMap((first) => LETTERS.map((second) => first + second)).filter(
    (code) => isCountryCode(code) && names.of(code) && new Intl.Locale(`und-${code}`).region === code,
  );
}

/**
 * The country that the browser is set up for, or null. Its clock knows better than its language, which is "de-DE" in
 * much of Austria and "en-US" all over the world.
 */
export function browserCountry() {
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  const byClock = countryCodes().find((code) => new Intl.Locale(`und-${code}`).getTimeZones?.()?.includes(timeZone));
  const { region } = new Intl.Locale(navigator.language);
  return byClock ?? (isCountryCode(region) ? region : null);
}
