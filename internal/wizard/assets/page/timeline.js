import { fill, h, icon } from "../view/dom.js";
import { counted } from "../view/words.js";

/** @type {Map<string, (input: any) => string>} */
const CALLS = new Map([
  ["inspect_node_properties", (input) => `Inspects layer ${input?.nodeId ?? ""}`],
  ["search_layout_guidelines", (/** @type {any} */ input) => `Searches the manual for “${input?.query ?? ""}”`],
  ["submit_findings", () => "Submits its findings"],
]);

/** @param {any} output */
function outcomeOf(output) {
  if (output.error) return String(output.error);
  if (output.status === "not_found") return "No such layer";
  if (output.status === "no_matches") return "Nothing matches";
  if (output.matchCount) return counted(output.matchCount, "passage");
  return String(output.properties?.name ?? "");
}

/** The agent's turns and tool calls, drawn as the parts of its stream arrive. */
export function createTimeline() {
  const element = h("ol", { class: "timeline", "aria-live": "polite", "aria-label": "What the agent does" });
  /** @type {Map<string, {mark: HTMLElement, outcome: HTMLElement, raw: HTMLElement}>} */
  const calls = new Map();

  /** @param {any} part */
  function add(part) {
    const call = calls.get(part.toolCallId);
    if (part.type === "start-step") {
      element.append(h("li", {}, h("strong", {}, `Turn ${element.childElementCount + 1}`)));
    } else if (part.type === "tool-input-available") {
      const started = { mark: h("span", { class: "call-mark" }), outcome: h("small", {}), raw: h("pre", {}, part.toolName) };
      calls.set(part.toolCallId, started);
      element.lastElementChild?.append(h("details", { class: "call" },
        h("summary", {}, started.mark, h("span", {}, CALLS.get(part.toolName)?.(part.input) ?? part.toolName), started.outcome), started.raw));
    } else if (call) {
      const output = part.output ?? { error: part.errorText };
      fill(call.mark, icon(output.error || output.status === "not_found" ? "cross" : "check"));
      fill(call.outcome, outcomeOf(output));
      call.raw.append(`\n${JSON.stringify(output, null, 2)}`);
    }
  }

  return { element, add };
}
