import { fill, h, icon } from "../view/dom.js";
import { counted, grouped } from "../view/words.js";
import { failure } from "./api.js";
import { openDesign, savedSource } from "./design.js";
import { keyField, keyValue } from "./keys.js";
import { manualField } from "./manual.js";
import { createTask } from "./task.js";

/**
 * The first step: which design, and against which manual.
 * @param {ServerConfig} config
 * @param {(design: Design, signal: AbortSignal) => Promise<void>} audit
 */
export function chooseView(config, audit) {
  const status = h("div", { class: "status", id: "design-status" });
  const picker = h("div", { class: "frames" });
  const task = createTask(status);
  const manual = manualField((design) => task.run("Auditing", (signal) => auditWithManual(design, signal)));

  /**
   * @param {Design} design
   * @param {AbortSignal} signal
   */
  async function auditWithManual(design, signal) {
    const chosen = { ...design, source: { ...design.source, fields: { ...design.source.fields, designManualUrl: manual.link() } } };
    await audit(chosen, signal);
    manual.audited(chosen);
  }

  /** @param {() => Source | Promise<Source>} sourceOf */
  function choose(sourceOf) {
    fill(picker);
    task.run("Reading the design", async (signal) => {
      const design = await openDesign(await sourceOf(), signal).catch(askForToken);
      if (design.frames.length > 1) offerFrames(design);
      else await auditWithManual(design, signal);
    });
  }

  /**
   * The API's own words for a missing token are about variables and headers.
   * @param {{status?: number, key?: string}} error
   * @returns {never}
   */
  function askForToken(error) {
    if (error.status !== 401 || error.key || !token || keyValue("figma")) throw error;
    token.hidden = false;
    token.focus();
    throw failure("Figma needs a token to open this link", "Paste yours above. A saved file and the sample need none.");
  }

  /** @param {Design} design */
  function offerFrames(design) {
    /** @param {Frame} [frame] */
    const pick = (frame) => task.run("Auditing", async (signal) => {
      const { source } = design;
      await auditWithManual(frame ? await openDesign({ ...source, fields: { ...source.fields, nodeId: frame.nodeId } }, signal) : design, signal);
    });
    const all = h("button", { class: "button small all-frames", onclick: () => pick() }, `Audit all ${counted(design.frames.length, "frame")}`);
    fill(picker,
      h("header", {}, h("h2", {}, design.name ? `Pick a frame of “${design.name}”` : "Pick a frame"), all),
      h("div", { class: "frame-list" }, [...grouped(design.frames, ({ page }) => page ?? "")].map(([page, frames]) => [
        page && h("h3", {}, page),
        h("ul", {}, frames.map((frame) => h("li", {}, h("button", { value: frame.nodeId, onclick: () => pick(frame) }, icon("frame"), h("span", {}, frame.name))))),
      ])));
    all.focus();
  }

  // The token is asked for only once there is a link that needs it.
  const token = config.hasFigmaToken ? undefined : Object.assign(keyField("figma"), { hidden: true });
  const link = h("input", {
    name: "link",
    id: "link",
    inputmode: "url",
    spellcheck: "false",
    placeholder: "https://www.figma.com/design/…",
    "aria-describedby": "design-status",
    oninput: () => token && (token.hidden = false),
  });
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    choose(() => {
      if (!link.value.trim()) throw failure("Paste a Figma link first", "In Figma, right-click a frame and choose Copy link to selection.");
      return { fields: { url: link.value.trim() } };
    });
  }

  /** @param {FileList | null | undefined} files */
  function chooseFile(files) {
    const saved = files?.[0];
    if (saved) choose(() => savedSource(saved));
    // The same file, mended, can then be chosen again.
    file.value = "";
  }
  /** @type {HTMLInputElement} */
  const file = h("input", { type: "file", name: "file", accept: ".json,application/json", class: "unseen", onchange: () => chooseFile(file.files) });

  /** @param {DragEvent} event */
  function ondrag(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    element.classList.toggle("dropping", event.type === "dragover");
    if (event.type !== "drop") return;
    location.hash = "choose";
    chooseFile(event.dataTransfer.files);
  }
  // A file that is dropped anywhere else would be opened by the browser.
  Object.assign(window, { ondragover: ondrag, ondragleave: ondrag, ondrop: ondrag });

  const element = h("div", { class: "sheet choose" },
    h("div", { class: "hero" },
      h("h1", { tabindex: -1 }, "Find the ", h("span", { class: "marked" }, "faults"), " before your engineers do"),
      h("p", {}, "Contrast, copy, spacing and structure: checked in a moment, and drawn on your design.")),
    h("div", { class: "card" },
      h("form", { onsubmit },
        h("div", { class: "field" },
          h("label", { for: "link" }, "Link to a Figma frame or file"),
          h("div", { class: "joined" }, link, h("button", { class: "button primary", type: "submit" }, "Audit", icon("arrow")))),
        token),
      status,
      picker,
      h("div", { class: "ways" },
        h("label", { class: "way drop" }, file, icon("file"), h("span", {}, h("strong", {}, "Drop a saved file"), h("small", {}, "JSON from Figma’s API"))),
        h("button", { class: "way sample", onclick: () => choose(() => ({ fields: { fileKey: "sample" } })) },
          icon("play"), h("span", {}, h("strong", {}, "Try the sample"), h("small", {}, "No link or key needed")))),
      manual.element));
  return element;
}
