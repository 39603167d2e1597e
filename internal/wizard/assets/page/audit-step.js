import { auditView } from "../view/audit.js";
import { h, icon, menuField } from "../view/dom.js";
import { ask } from "./api.js";
import { downloadMenu } from "./download.js";
import { createTask } from "./task.js";

/**
 * The second step. Its settings outlive any one design.
 * @param {(view: HTMLElement) => void} onView Given each new view of the step.
 */
export function createAuditStep(onView) {
  /** @type {Design} */
  let design;
  let frameId = "";

  const profile = menuField("Layout", "layoutHandoffProfile", [["separate-screens", "Separate screens"], ["flexible-layout", "Flexible layout"], ["fixed-size", "Fixed size"]]);
  const contrast = menuField("Contrast", "contrastLevel", [["aa", "WCAG AA"], ["aaa", "WCAG AAA"], ["standard", "At least 3:1"]]);
  const quality = menuField("Exports", "exportQuality", [["2", "At least 2x"], ["3", "At least 3x"], ["1", "At least 1x"]]);
  const grid = h("input", { type: "number", name: "gridBase", min: 0, step: "any", placeholder: 4 });
  const status = h("div", { class: "status" });
  const task = createTask(status);
  const settings = h("details", { class: "fold settings" },
    h("summary", {}, "Audit settings"),
    h("div", { class: "menus", onchange }, profile.element, contrast.element, h("label", { class: "field" }, h("span", {}, "Grid, in px"), grid), quality.element),
    status);

  function onchange() {
    task.run("Auditing", (signal) => audit(design, signal));
  }

  /**
   * @param {Design} chosen
   * @param {AbortSignal} signal
   */
  async function audit(chosen, signal) {
    const options = {
      layoutHandoffProfile: profile.select.value,
      contrastLevel: contrast.select.value,
      exportQuality: Number(quality.select.value),
      gridBase: grid.value === "" ? undefined : grid.valueAsNumber,
    };
    const report = await ask("/api/agent/audit", options, { source: chosen.source, signal });
    if (chosen !== design) {
      task.cancel();
      frameId = "";
    }
    design = chosen;
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    const actions = [...downloadMenu(design, options), h("a", { class: "button primary next", href: "#review" }, "Review", icon("arrow"))];
    onView(auditView(report, design, { settings, actions, frameId, onFrame: (id) => (frameId = id) }));
    if (settings.contains(focused)) focused.focus();
  }

  return { audit, frameId: () => frameId };
}
