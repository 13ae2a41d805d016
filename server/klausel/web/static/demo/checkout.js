/** The demo checkout presents its terms in the three ways that real shops do: `?show=link`, `modal` or `accordion`. */

const link = /** @type {HTMLAnchorElement} */ (document.getElementById("terms-link"));
const modal = /** @type {HTMLDialogElement} */ (document.getElementById("modal"));
const accordion = /** @type {HTMLElement} */ (document.getElementById("accordion"));
const way = new URLSearchParams(location.search).get("show") ?? "link";

async function fetchTerms() {
  const response = await fetch(link.href);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return [...page.querySelectorAll("main > *")];
}

/** @param {Element} section */
function folded(section) {
  const [heading, ...paragraphs] = section.children;
  const details = document.createElement("details");
  details.appendChild(document.createElement("summary")).append(heading);
  details.append(...paragraphs);
  return details;
}

document.querySelector(`.ways a[href="?show=${CSS.escape(way)}"]`)?.setAttribute("aria-current", "page");

document.forms[0].addEventListener("submit", (event) => {
  event.preventDefault();
  document.querySelector("output")?.removeAttribute("hidden");
});

if (way === "modal") {
  modal.append(...(await fetchTerms()));
  link.href = "#modal";
  link.addEventListener("click", (event) => {
    event.preventDefault();
    modal.showModal();
  });
} else if (way === "accordion") {
  const [, ...sections] = await fetchTerms();
  accordion.append(...sections.map(folded));
  accordion.hidden = false;
  link.href = "#accordion";
}

export {};
