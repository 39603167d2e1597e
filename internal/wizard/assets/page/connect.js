import { fill, h, problem } from "../view/dom.js";
import { request } from "./api.js";
import { keyField, keyValue } from "./keys.js";

/**
 * Reads the server's configuration, asking in `main` for its API token for as long as it wants one.
 * @param {HTMLElement} main
 * @returns {Promise<ServerConfig>}
 */
export async function connect(main) {
  for (;;) {
    try {
      return await (await request("/api/config")).json();
    } catch (error) {
      const locked = error.key === "api";
      const form = h("form", { class: "card" },
        h("h1", {}, locked ? "This server asks for a token" : "The server did not answer"),
        locked && keyField("api"),
        (!locked || keyValue("api")) && problem(error),
        h("button", { class: "button primary", type: "submit" }, "Continue"));
      fill(main, h("div", { class: "sheet" }, form));
      form.querySelector("input")?.focus();
      await new Promise((resolve) => form.addEventListener("submit", (event) => resolve(event.preventDefault())));
    }
  }
}
