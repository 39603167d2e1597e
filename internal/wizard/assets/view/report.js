import { auditView } from "./audit.js";
import { fill, icon } from "./dom.js";

/** @type {{report: AuditReport, frames: (Frame & Picture)[]}} */
const saved = JSON.parse(document.getElementById("data")?.textContent ?? "");

document.querySelector(".brand")?.prepend(icon("logo"));
fill(/** @type {HTMLElement} */ (document.querySelector("main")), auditView(saved.report, {
  frames: saved.frames,
  picture: async (frameId) => saved.frames.filter(({ nodeId }) => nodeId === frameId)[0],
}));
