/** The other cheap question: could this be a cart or a checkout? The server has the last word. */

// biome-ignore lint/correctness/noUnusedVariables: the other scripts read it
var klauselCheckoutGate = (() => {
  const { partsOf, pattern, stepsOf, wordsIn } = klauselWords;
  const { labelOf } = klauselLines;
  const BUTTONS =
    "button, input:is([type=submit], [type=button], [type=image]), [role=button], a[class*=btn], a[class*=button]";
  const CHECKBOXES = "input[type=checkbox], [role=checkbox]";
  const MAX_LABEL = 100;
  const FIELDS_OF_A_NEWSLETTER = 3;

  /** The page's main heading, which a modal's does not replace. */
  function heading() {
    const element = document.querySelector(`h1:not(:is(aside, ${klauselGate.DIALOGS}) *)`);
    return element ? labelOf(element) : "";
  }

  /** The parts of the title and the main heading that are one of these names, and nothing else. @param {"cart" | "order"} name */
  function titlesNaming(name) {
    return [document.title, heading()]
      .flatMap((title) => partsOf(title.slice(0, 2 * MAX_LABEL).replace(/\([^)]*\)/g, "")))
      .flatMap((part) => part.split(":"))
      .map((part) => wordsIn(part).join(" "))
      .filter((part) => pattern(name, "whole").test(part));
  }

  /**
   * The visible buttons with a short label that matches.
   * @param {"orderButton" | "buyButton" | "otherFormsButton"} wording
   * @param {ParentNode} within
   */
  function buttons(wording, within = document) {
    return [...within.querySelectorAll(BUTTONS)].filter((button) => {
      const label = labelOf(button);
      return (
        label.length < MAX_LABEL && !label.includes("?") && pattern(wording).test(label) && button.checkVisibility()
      );
    });
  }

  /** Apps do without forms, and keep the checkbox close to the button. @param {Element} button */
  function formAround(button) {
    const around = button.closest(`form, :has(${CHECKBOXES})`);
    return around?.matches("form, :not(body, :has(form, nav, footer))") ? around : [];
  }

  /** @param {Element} form */
  function asksToAcceptTerms(form) {
    const names = [...form.querySelectorAll("a, label, legend")].map(labelOf);
    return form.querySelector(CHECKBOXES) !== null && names.some((name) => pattern("terms").test(name));
  }

  /** The visible form, if any, that has a checkbox for terms, and a button to buy or more fields than a newsletter's. */
  function consentForm() {
    if (!document.querySelector(CHECKBOXES)) return undefined;
    const long = [...document.querySelectorAll("form")].filter(
      (form) => form.querySelectorAll("input:not([type=hidden]), select").length > FIELDS_OF_A_NEWSLETTER,
    );
    return [...buttons("buyButton").flatMap(formAround), ...long].find(
      (form) => asksToAcceptTerms(form) && form.checkVisibility() && buttons("otherFormsButton", form).length === 0,
    );
  }

  /** The buttons that may send the order. */
  function orderButtons() {
    const form = consentForm();
    return [...buttons("orderButton"), ...(form ? buttons("buyButton", form) : [])];
  }

  function mayBeCheckout() {
    const looksSo =
      stepsOf(location).some((step) => pattern("cart", "whole").test(wordsIn(step).join(" "))) ||
      titlesNaming("cart").length > 0 ||
      buttons("orderButton").length > 0 ||
      consentForm() !== undefined ||
      (titlesNaming("order").length > 0 && asksToAcceptTerms(document.body));
    return looksSo && !klauselGate.isMailbox();
  }

  return { BUTTONS, CHECKBOXES, consentForm, heading, mayBeCheckout, orderButtons, titlesNaming };
})();
