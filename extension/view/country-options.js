/** "Where I live", on the settings page and beside the box for pasted terms. */

import { countryCodes } from "../shared/countries.js";
import { countryName, t, uiLanguage } from "../shared/i18n.js";
import { h } from "./dom.js";

/** The options of a `select`. The one for "not stated" has an empty value. */
export function countryOptions() {
  const { compare } = new Intl.Collator(uiLanguage());
  const countries = countryCodes()
    .map((code) => h("option", { value: code }, countryName(code)))
    .sort((a, b) => compare(a.text, b.text));
  return [h("option", { value: "" }, t("countryUnstated")), ...countries];
}
