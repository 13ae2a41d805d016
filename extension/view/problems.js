/** Why the server gave no answer, and what the shopper can do about it. */

/** @import { Problem } from "../shared/types.js" */
/** @import { Child } from "./dom.js" */

import { t } from "../shared/i18n.js";
import { DEFAULTS } from "../shared/settings.js";
import { h } from "./dom.js";

/** The README's install puts nothing on the path, so this works only in Klausel's folder. */
const IN_FOLDER = navigator.platform.startsWith("Win") ? ".venv\\Scripts\\klausel" : ".venv/bin/klausel";

/**
 * @param {Problem} problem
 * @returns {{title: string, advice: Child[], aside?: Child}}
 */
export function describeProblem(problem) {
  const known = "command" in problem && problem.command;
  const port = "port" in problem && problem.port !== DEFAULTS.port ? ` --port ${problem.port}` : "";
  const line = (/** @type {string} */ words) => `${known || IN_FOLDER} ${words}`;
  /** @param {...string} commands */
  const toEnter = (...commands) => [
    h("p", {}, t(known ? "enter" : "enterInFolder")),
    ...commands.map((words) => h("code", { class: "command" }, line(words))),
  ];
  const says = (/** @type {string} */ message) => h("p", {}, message);

  switch (problem.status) {
    case "offline":
      return {
        title: t("offline"),
        advice: [says(t("offlineAbout")), ...toEnter(`serve${port}`)],
        aside: h("p", { class: "note" }, t("autostart"), " ", h("code", {}, line(`autostart on${port}`))),
      };
    case "port_taken": {
      const other = problem.port === 65535 ? DEFAULTS.port + 1 : problem.port + 1;
      return {
        title: t("portTaken", problem.port),
        advice: [says(t("portTakenAbout", other)), ...toEnter(`serve --port ${other}`)],
      };
    }
    case "outdated":
      return {
        title: t(`outdated_${problem.which}`),
        advice: [
          says(t(`outdatedAbout_${problem.which}`)),
          ...(problem.which === "server" ? toEnter(`stop${port}`, `serve${port}`) : toEnter("extension")),
        ],
      };
    case "no_permission":
      return { title: t("noPermission"), advice: [says(t("noPermissionAbout"))] };
    case "failed":
      return { title: t("failed"), advice: [says(problem.error)] };
  }
}

/**
 * For one action that failed while the terms stay on show.
 * @param {string} consequence
 * @param {Problem} problem
 * @param {...Child} more
 */
export function problemAlert(consequence, problem, ...more) {
  const { title, advice } = describeProblem(problem);
  const heading = h("strong", {}, consequence, problem.status !== "failed" && ` ${title}.`);
  return h("div", { class: "problem", role: "alert" }, heading, ...advice, ...more);
}
