import { h, icon, styled } from "../view/dom.js";
import { titled } from "../view/words.js";

/** @type {Record<string, string>} */
const REASONS = {
  "ghost-node": "no such layer",
  "auto-layout": "auto layout rules it out",
  "hidden-text": "nobody can see that layer",
  disproved: "the file disproves it",
  duplicate: "said twice",
  malformed: "not a whole claim",
};

/**
 * How many of a model's claims got past each check.
 * @param {Funnel} funnel
 */
export function funnelChart({ claimed, grounded, kept }) {
  /** @type {[string, number][]} */
  const stages = [["Claimed", claimed], ["On a real node", grounded], ["Fit the structure", kept]];
  return h("ol", { class: "funnel" }, stages.map(([name, count]) =>
    h("li", {}, h("strong", {}, String(count)), h("span", {}, name), styled(h("span", { class: "bar" }), { "--share": count / Math.max(1, claimed) }))));
}

/**
 * A claim with the filter's verdict on it.
 * @param {DroppedClaim | Enrichment} claim
 */
export function claimRow(claim) {
  const [tone, verdict, why] = "reason" in claim
    ? ["high", `Dropped: ${REASONS[claim.reason] ?? claim.reason}`, claim.detail]
    : ["good", `Kept: ${claim.verdict}`, claim.evidence];
  return h("li", { class: "claim" },
    h("p", { class: `verdict ${tone}` }, icon(tone === "good" ? "check" : "cross"), verdict,
      h("small", {}, [titled(claim.violationCategory), claim.nodeId].filter(Boolean).join(" on "))),
    h("p", {}, claim.perceptualFlawDescription),
    h("p", { class: "quiet" }, why));
}
