import { h, icon } from "../view/dom.js";
import { post } from "./api.js";
import { createTask } from "./task.js";

const FORMATS = [
  ["html", "html", "HTML", "This view, in one file"],
  ["markdown", "md", "Markdown", "For a pull request or ticket"],
  ["json", "json", "JSON", "For your own scripts"],
  ["sarif", "sarif", "SARIF", "For code scanning"],
  ["junit", "xml", "JUnit", "For a CI test tab"],
  ["text", "txt", "Text", "As the terminal prints it"],
];

/**
 * The menu that saves an audit in any of the server's formats.
 * @param {Design} design
 * @param {object} options Those of the audit on screen.
 */
export function downloadMenu(design, options) {
  const status = h("div", { class: "status" });
  const task = createTask(status);
  const opener = h("summary", { class: "button" }, icon("download"), "Download");

  function close() {
    menu.open = false;
    opener.focus();
  }

  /**
   * @param {string} format
   * @param {string} extension
   */
  function save(format, extension) {
    close();
    task.run("Writing the report", async (signal) => {
      const answer = await post("/api/agent/audit", { ...options, format }, { source: design.source, signal, accept: "*/*" });
      const href = URL.createObjectURL(await answer.blob());
      h("a", { href, download: `${design.name || "Design"} audit.${extension}` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60000);
    });
  }

  /** @type {HTMLDetailsElement} */
  const menu = h("details", {
    class: "download",
    onkeydown: (event) => event.key === "Escape" && close(),
    onfocusout: (event) => !menu.contains(event.relatedTarget) && !menu.matches(":hover") && (menu.open = false),
  }, opener, h("div", { class: "menu" }, FORMATS.map(([format, extension, name, use]) =>
    h("button", { value: format, onclick: () => save(format, extension) }, h("strong", {}, name), h("small", {}, use)))));
  return [status, menu];
}
