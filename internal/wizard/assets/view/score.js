import { h, styled } from "./dom.js";
import { counted, titled } from "./words.js";

const BANDS = [
  { from: 85, tone: "good", verdict: "Ready to hand off" },
  { from: 60, tone: "medium", verdict: "Needs some work" },
  { from: -Infinity, tone: "high", verdict: "Not ready yet" },
];

/**
 * The score, and the points that each audit took from it.
 * @param {AuditReport} report
 */
export function scoreCard({ readinessScore, findings, nodesScanned, costs, ignored }) {
  const { tone, verdict } = BANDS.filter(({ from }) => readinessScore >= from)[0];
  const most = Math.max(...costs.map(({ points }) => points), 1);
  return h("header", { class: "score-card" },
    h("div", { class: `score ${tone}` },
      styled(h("div", { class: "ring", role: "img", "aria-label": `Readiness ${readinessScore} of 100` }, h("span", {}, String(readinessScore))), { "--score": readinessScore }),
      h("div", {}, h("h1", { tabindex: -1 }, verdict), h("p", { class: "quiet" }, `${counted(findings.length, "finding")} in ${counted(nodesScanned, "layer")}`, ignored > 0 && `, ${ignored} ignored`))),
    costs.length > 0 && h("ul", { class: "costs", "aria-label": "Points lost to each audit" }, costs.map(({ auditTool, points }) =>
      h("li", {}, h("span", {}, titled(auditTool)), styled(h("span", { class: "bar" }), { "--share": points / most }), h("strong", {}, points > 0 ? `−${points.toFixed(1)}` : "<0.1")))));
}
