import { fill, icon } from "../view/dom.js";
import { createAuditStep } from "./audit-step.js";
import { chooseView } from "./choose.js";
import { connect } from "./connect.js";
import { guardrailsView } from "./guardrails.js";
import { reviewView } from "./review.js";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
/** @type {Map<string, HTMLElement>} Views are hidden, not removed, so each keeps what was typed into it. */
const views = new Map();
let shown = "";

/**
 * @param {string} name
 * @param {HTMLElement} view
 */
function setView(name, view) {
  views.get(name)?.remove();
  views.set(name, main.appendChild(view));
  view.id = `${name}-view`;
  view.hidden = name !== shown;
}

/** @param {ServerConfig} config */
function start(config) {
  /** @type {Design | undefined} */
  let design;
  /** @type {ReturnType<typeof reviewView> | undefined} */
  let review;
  const auditStep = createAuditStep((view) => setView("audit", view));

  function route() {
    const wanted = location.hash.slice(1);
    const open = ["choose", "guardrails", ...(design ? ["audit", "review"] : [])];
    const name = open.includes(wanted) ? wanted : "choose";
    if (name === "review" && design) {
      if (!review) setView(name, (review = reviewView(config, design, auditStep.frameId())).element);
      else if (shown === "audit") review.turnTo(auditStep.frameId());
    }
    if (name === "guardrails" && !views.has(name)) setView(name, guardrailsView());
    for (const [each, view] of views) view.hidden = each !== name;
    for (const link of document.querySelectorAll("nav a")) {
      const step = String(link.getAttribute("data-step"));
      link.setAttribute("aria-current", String(step === name));
      if (open.includes(step)) link.setAttribute("href", `#${step}`);
    }
    if (shown && shown !== name) views.get(name)?.querySelector("h1")?.focus();
    shown = name;
  }

  fill(main);
  setView("choose", chooseView(config, async (chosen, signal) => {
    await auditStep.audit(chosen, signal);
    review?.cancel();
    [design, review] = [chosen, undefined];
    location.hash = "audit";
    route();
  }));
  addEventListener("hashchange", route);
  route();
}

document.querySelector(".brand")?.prepend(icon("logo"));
document.querySelector("[data-step=guardrails]")?.prepend(icon("shield"));
connect(main).then(start);
