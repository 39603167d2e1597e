import { h, icon } from "../view/dom.js";
import { counted, titled } from "../view/words.js";
import { ask, failure } from "./api.js";
import { createTask } from "./task.js";

/** @param {{rules: {rule: string, value: unknown, line: number}[], stripped: number[]}} manual */
function accepted({ rules, stripped }) {
  return h("div", { class: "accepted", role: "status" },
    h("p", { class: "verdict good" }, icon("check"), `Accepted, with ${counted(rules.length, "rule")} to check`),
    h("ul", { class: "rules" }, rules.map(({ rule, value, line }) =>
      h("li", {}, h("strong", {}, titled(rule)), h("span", {}, [value].flat().join(", ")), h("small", {}, `line ${line}`)))),
    stripped.length > 0 && h("p", { class: "quiet" }, `${counted(stripped.length, "line")} left out for reading like an instruction: ${stripped.slice(0, 20).join(", ")}`));
}

/**
 * The field for the team's manual, which says at once whether the link is accepted and what was read from it.
 * @param {(design: Design) => void} onAgain Asked to audit the last design again, with the manual as it now is.
 */
export function manualField(onAgain) {
  /** @type {Design | undefined} */
  let audited;
  const again = h("button", { class: "button again", hidden: true, onclick: () => audited && onAgain(audited) });
  const status = h("div", { class: "status", id: "manual-status" });
  const task = createTask(status);
  const input = h("input", {
    name: "manual",
    inputmode: "url",
    spellcheck: "false",
    placeholder: "https://github.com/your-team/design/blob/main/DESIGN.md",
    "aria-describedby": "manual-status",
    oninput: check,
    onkeydown: (event) => event.key === "Enter" && check(),
  });
  const link = () => input.value.trim() || undefined;

  function check() {
    offerAgain();
    if (!link()) return task.cancel();
    task.runSoon("Reading the manual", async (signal) => accepted(await ask("/api/manual/rules", { designManualUrl: link() }, { signal })));
  }

  function offerAgain() {
    again.hidden = !audited || audited.source.fields.designManualUrl === link();
    again.textContent = link() ? "Audit again with this manual" : "Audit again without a manual";
  }

  return {
    /** @param {Design} design The one whose audit is on show. */
    audited(design) {
      audited = design;
      offerAgain();
    },
    /** The link, if there is one. An audit without a manual that was asked for would look cleaner than it is. */
    link() {
      if (status.querySelector(".problem")) throw failure("The manual was not accepted", "Mend its link below, or clear it to audit without a manual.");
      return link();
    },
    element: h("div", { class: "manual" }, h("label", { class: "field" }, h("span", {}, "Your team’s design manual ", h("small", {}, "optional, in Markdown")), input), again, status),
  };
}
