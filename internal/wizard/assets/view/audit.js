import { cited, facts, findingActions, swatches } from "./details.js";
import { fill, h, icon, menuField } from "./dom.js";
import { createList } from "./list.js";
import { copyPromptButton } from "./prompt.js";
import { scoreCard } from "./score.js";
import { createStage } from "./stage.js";
import { counted, grouped, titled } from "./words.js";

/** How many layers are named where a list of them could run to thousands. */
const MOST_NAMED = 20;

/** @param {Finding} finding */
function fixOf({ rule, severity, nodeName, nodeId, path, message, fix, alsoOn }) {
  return { rule, severity, layer: path || nodeName, nodeId, fault: message, fix, alsoOn };
}

/**
 * @param {string[]} ids
 * @param {ReturnType<typeof createStage>} stage
 */
function otherLayers(ids, stage) {
  const text = h("span", {}, counted(ids.length, "layer"));
  stage.layerNames(ids).then((names) => {
    const named = names.slice(0, MOST_NAMED);
    if (named.length > 0) fill(text, named.join(", "), named.length < ids.length && ` and ${ids.length - named.length} more`);
  });
  return text;
}

/**
 * @param {Finding} finding
 * @param {number} index
 * @param {ReturnType<typeof createStage>} stage
 * @returns {Mark & {finding: Finding}}
 */
function markOf(finding, index, stage) {
  const { nodeId, nodeName, screenId, bounds, alsoOn = [], colors } = finding;
  return {
    finding, nodeId, nodeName, screenId, bounds, alsoOn,
    number: index + 1,
    tone: finding.severity,
    title: titled(finding.rule),
    summary: finding.message,
    aside: () => [finding.status === "new" && h("span", { class: "tag" }, "New"), alsoOn.length > 0 && h("span", { class: "tag" }, counted(alsoOn.length + 1, "layer"))],
    details: () => [
      colors && swatches(colors),
      facts([
        ["Found", finding.actual],
        ["Expected", finding.expected],
        ["Fix", finding.fix && !finding.message.includes(finding.fix) && finding.fix],
        ["Layer", finding.path],
        ["Also on", alsoOn.length > 0 && otherLayers(alsoOn, stage)],
        ["Manual", cited(finding.citation)],
        ["Rule", [h("code", {}, finding.rule), `, ${finding.severity}`]],
      ]),
      findingActions(finding.figmaUrl, fixOf(finding)),
    ],
  };
}

/**
 * A line that opens on a list of layers.
 * @param {string} summary
 * @param {[string, string][]} layers Each is a name and what is said of it.
 */
function foldedLayers(summary, layers) {
  return h("details", { class: "fold" }, h("summary", {}, summary), facts(layers.slice(0, MOST_NAMED)),
    layers.length > MOST_NAMED && h("p", { class: "quiet" }, "The JSON report lists them all."));
}

/** @param {NonNullable<AuditReport["baseline"]>} baseline */
function baselineNote({ new: added, open, fixed }) {
  const summary = `Against the baseline: ${added} new, ${open} still open, ${fixed.length} fixed`;
  if (fixed.length === 0) return h("p", { class: "note" }, summary);
  return foldedLayers(summary, fixed.map(({ nodeName, message }) => [nodeName, `Fixed: ${message}`]));
}

/**
 * An audit beside its design: the view that the wizard and the HTML report share.
 * @param {AuditReport} report
 * @param {Pick<Design, "frames" | "picture">} design
 * @param {{settings?: Content, actions?: Content, frameId?: string, onFrame?: (frameId: string) => void}} [extras] What only the wizard has.
 */
export function auditView(report, design, { settings, actions, frameId, onFrame } = {}) {
  const stage = createStage(design, frameId || report.findings[0]?.screenId, onFrame);
  const list = createList(stage);
  const marks = report.findings.map((finding, index) => markOf(finding, index, stage));
  const { unmeasured } = report;
  let shown = marks;
  let severity = "";

  const audits = [...grouped(marks, ({ finding }) => finding.auditTool)];
  const audit = menuField("Audit", "audit", [["", "All"], ...audits.map(([id, group]) => [id, `${titled(id)} (${group.length})`])]);
  const grouping = menuField("Group by", "grouping", [["severity", "Severity"], ["auditTool", "Audit"]]);
  const chips = [...new Map([["", marks], ...grouped(marks, ({ tone }) => tone)])].map(([value, group]) =>
    h("button", { class: `chip ${value}`, value, onclick: () => filter(value) }, value && h("span", { class: "dot" }), titled(value || "all"), h("span", { class: "count" }, group.length.toLocaleString("en"))));
  const empty = h("div", { class: "empty", role: "status" });

  function filter(to = severity) {
    severity = to;
    for (const chip of chips) chip.setAttribute("aria-pressed", String(chip.value === severity));
    shown = marks.filter(({ finding }) => (!severity || finding.severity === severity) && (!audit.select.value || finding.auditTool === audit.select.value));
    list.show(grouped(shown, ({ finding }) => titled(grouping.select.value === "severity" ? finding.severity : finding.auditTool)));
    if (marks.length === 0) fill(empty, icon("check"), "The audit found nothing to mend.");
    else fill(empty, shown.length === 0 && "No finding passes both filters.");
  }
  filter();

  return h("div", { class: "workspace" },
    h("div", { class: "panel" },
      h("div", { class: "panel-body" },
        scoreCard(report),
        report.baseline && baselineNote(report.baseline),
        settings,
        h("h2", { class: "unseen" }, "Findings"),
        marks.length > 0 && h("div", { class: "filters" },
          h("div", { class: "chips", role: "group", "aria-label": "Severity" }, chips),
          h("div", { class: "menus", onchange: () => filter() }, audit.element, grouping.element)),
        list.element,
        empty,
        unmeasured.length > 0 && foldedLayers(`${counted(unmeasured.length, "layer")} to check by eye`, unmeasured.map(({ nodeName, reason }) => [nodeName, reason]))),
      h("footer", { class: "panel-foot" }, marks.length > 0 && copyPromptButton(() => shown.map(({ finding }) => fixOf(finding))), actions)),
    stage.element);
}
