import { h, icon, styled } from "./dom.js";
import { copyPromptButton } from "./prompt.js";

/** @param {[string, Content][]} pairs Those without a value are left out. */
export function facts(pairs) {
  return h("dl", { class: "facts" }, pairs.filter(([, value]) => value).map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]));
}

/** @param {Citation | undefined} citation */
export function cited(citation) {
  return citation && h("blockquote", {}, citation.text, h("cite", {}, [citation.heading, `line ${citation.line}`].filter(Boolean).join(", ")));
}

/**
 * What can be done with one finding.
 * @param {string | undefined} figmaUrl
 * @param {object} fix
 */
export function findingActions(figmaUrl, fix) {
  return h("div", { class: "actions" },
    figmaUrl?.startsWith("https://") && h("a", { class: "button small figma", href: figmaUrl, target: "_blank", rel: "noreferrer" }, icon("open"), "Open in Figma"),
    copyPromptButton(() => [fix], "small"));
}

/**
 * The colours of a contrast finding as they are, and as suggested.
 * @param {NonNullable<Finding["colors"]>} colors
 */
export function swatches({ foreground, background, suggested }) {
  /**
   * @param {string} name
   * @param {string} color
   */
  const swatch = (name, color) => h("figure", { class: "swatch" },
    styled(h("span", { class: "specimen", "aria-hidden": "true" }, "Aa"), { color, "background-color": background }),
    h("figcaption", {}, h("strong", {}, name), h("code", {}, color), h("code", {}, `on ${background}`)));
  return h("div", { class: "swatches" }, swatch("Now", foreground), suggested && swatch("Suggested", suggested));
}
