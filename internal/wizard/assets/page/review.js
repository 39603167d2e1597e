import { cited, facts, findingActions } from "../view/details.js";
import { fill, h, icon, menuField } from "../view/dom.js";
import { createList } from "../view/list.js";
import { copyPromptButton } from "../view/prompt.js";
import { createStage } from "../view/stage.js";
import { counted, titled } from "../view/words.js";
import { failure, post, readStream } from "./api.js";
import { claimRow, funnelChart } from "./funnel.js";
import { keyField } from "./keys.js";
import { createTask } from "./task.js";
import { createTimeline } from "./timeline.js";

const PROFILES = [
  ["dashboard", "Dashboard"], ["mobile-app", "Mobile app"], ["landing-page", "Landing page"],
  ["e-commerce", "Shop"], ["form-heavy", "Form"], ["ai-chat", "AI chat"],
];
/** A frame up to this wide, in px, is taken for a phone's until the user says otherwise. */
const PHONE_WIDTH = 500;
const WITH_MODEL = "A model looks at the frame. What it claims is checked against the file before you see it.";
const WITHOUT_RENDER = "A saved file has no render for a model to look at, so only what can be measured is reviewed. For a model’s review, choose the frame by its Figma link.";

/** @param {Enrichment} enrichment */
function reviewFix({ violationCategory, nodeName, nodeId, perceptualFlawDescription, codegenPromptSuggestion }) {
  return { category: violationCategory, layer: nodeName, nodeId, fault: perceptualFlawDescription, fix: codegenPromptSuggestion };
}

/**
 * @param {Enrichment} enrichment
 * @param {number} index
 * @param {string} screenId
 * @returns {Mark}
 */
function reviewMark(enrichment, index, screenId) {
  const { nodeId, nodeName = nodeId, bounds, source, verdict } = enrichment;
  return {
    nodeId, nodeName, bounds, screenId,
    number: index + 1,
    tone: "accent",
    title: titled(enrichment.violationCategory),
    summary: enrichment.perceptualFlawDescription,
    aside: () => h("span", { class: "tag" }, titled(source === "measured" ? source : verdict)),
    details: () => [
      facts([["Evidence", enrichment.evidence], ["Fix", enrichment.codegenPromptSuggestion], ["Manual", cited(enrichment.citation)]]),
      findingActions(enrichment.figmaUrl, reviewFix(enrichment)),
    ],
  };
}

/**
 * The third step: a model looks at the frame on the stage, and the file checks what it says.
 * @param {ServerConfig} config
 * @param {Design} design
 * @param {string} firstId The frame to open on.
 */
export function reviewView(config, design, firstId) {
  const saved = Boolean(design.source.document);
  const stage = createStage(design, firstId);
  const list = createList(stage);
  const profile = menuField("Kind of screen", "layoutProfile", PROFILES);
  if ((design.frames.find(({ nodeId }) => nodeId === firstId)?.bounds?.width ?? Infinity) <= PHONE_WIDTH) profile.select.value = "mobile-app";
  const progress = h("div", { class: "status block" });
  const status = h("div", { class: "status block" });
  const results = h("div", { class: "results" });
  const task = createTask(status);
  const start = h("button", { class: "button primary start", type: "submit", form: "review-form" }, icon("play"), "Start the review");
  const cancel = h("button", { class: "button cancel", onclick: stop }, icon("cross"), "Cancel");
  const foot = h("footer", { class: "panel-foot" }, start);

  function stop() {
    task.cancel();
    fill(status, h("p", { class: "quiet", role: "status" }, "The review was cancelled."));
    offer(start);
  }

  /**
   * @param {HTMLElement} button
   * @param {Content} [beside]
   */
  function offer(button, beside) {
    const focused = foot.contains(document.activeElement);
    fill(foot, beside, button);
    if (focused) button.focus();
  }

  /**
   * @param {Review} review
   * @param {string} frameId
   */
  function show({ reviewer, model, note, enrichments, dropped, funnel }, frameId) {
    list.show(new Map(enrichments.length > 0 ? [["Findings", enrichments.map((enrichment, index) => reviewMark(enrichment, index, frameId))]] : []));
    fill(results,
      note && !saved && h("p", { class: "note" }, note),
      reviewer === "gemini" && h("div", { class: "block" }, h("h2", {}, `${counted(funnel.claimed, "claim")} from ${model}`), funnelChart(funnel)),
      list.element,
      enrichments.length === 0 && h("div", { class: "empty" }, reviewer === "gemini" ? [icon("check"), "The review found nothing to mend."] : "Measuring found nothing. No model has looked at this frame."),
      dropped.length > 0 && [h("h3", { class: "group" }, "Dropped claims", h("span", { class: "count" }, String(dropped.length))), h("ul", { class: "claims" }, dropped.map(claimRow))]);
    offer(fill(start, icon("play"), "Review again"), enrichments.length > 0 && copyPromptButton(() => enrichments.map(reviewFix)));
    results.firstElementChild?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const timeline = createTimeline();
    const nodeId = stage.frameId();
    fill(progress, timeline.element);
    fill(results);
    list.show(new Map());
    offer(cancel);
    task.run("Reviewing", async (signal) => {
      try {
        /** @type {Review | undefined} */
        let review;
        const stream = await post("/api/agent/vision", { nodeId, layoutProfile: profile.select.value }, { source: design.source, signal, accept: "text/event-stream" });
        await readStream(stream, (part) => (part.type === "data-review" ? (review = part.data) : timeline.add(part)));
        if (!review) throw failure("The review ended without a result", "Try again.");
        show(review, nodeId);
      } catch (error) {
        if (!signal.aborted) offer(start);
        throw error;
      }
    });
  }

  const element = h("div", { class: "workspace" },
    h("div", { class: "panel" },
      h("div", { class: "panel-body" },
        h("form", { class: "block review-form", id: "review-form", onsubmit },
          h("div", {}, h("h1", { tabindex: -1 }, "Visual review"), h("p", { class: "quiet" }, saved ? WITHOUT_RENDER : WITH_MODEL)),
          !saved && [profile.element, !config.hasGeminiKey && keyField("gemini")]),
        progress, status, results),
      foot),
    stage.element);
  return { element, cancel: task.cancel, turnTo: stage.show };
}
