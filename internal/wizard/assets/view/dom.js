/**
 * Builds an element. Strings become text nodes, so nothing that a file says can become markup.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} attributes Those named on... are listeners.
 * @param {...Content} content
 * @returns {HTMLElementTagNameMap[K]}
 */
export function h(tag, attributes, ...content) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, ...content);
}

/**
 * Replaces what an element holds.
 * @template {Element} E
 * @param {E} element
 * @param {...Content} content
 */
export function fill(element, ...content) {
  element.textContent = "";
  for (const piece of content.flat(2)) if (piece) element.append(piece);
  return element;
}

/**
 * Sets styles through the object model, which the security policy allows where it forbids a style attribute.
 * @template {HTMLElement} E
 * @param {E} element
 * @param {Record<string, string | number>} styles
 */
export function styled(element, styles) {
  for (const [name, value] of Object.entries(styles)) element.style.setProperty(name, String(value));
  return element;
}

const ICONS = {
  alert: "M12 8v5m0 3.5v.01M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0",
  arrow: "M5 12h14m-6-6 6 6-6 6",
  check: "m5 12.5 4.5 4.5L19 7.5",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  cross: "M6 6l12 12M18 6 6 18",
  download: "M12 4v11m-5-4 5 5 5-5M5 20h14",
  file: "M14 3H6v18h13V8zM14 3v5h5M12.5 17v-5M10 14l2.5-2.5L15 14",
  fit: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
  frame: "M8 3v18M16 3v18M3 8h18M3 16h18",
  logo: "M4 9V6a2 2 0 0 1 2-2h3m6 0h3a2 2 0 0 1 2 2v3m0 6v3a2 2 0 0 1-2 2h-3m-6 0H6a2 2 0 0 1-2-2v-3m4.5-3 2.5 2.5 4.5-5",
  minus: "M5 12h14",
  open: "M8 16 17 7M9 7h8v8",
  play: "M8 5v14l11-7z",
  plus: "M5 12h14M12 5v14",
  shield: "M12 3 5 6v6c0 4 3 7.5 7 9 4-1.5 7-5 7-9V6z",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", ICONS[name]);
  return svg;
}

/**
 * A labelled menu of choices.
 * @param {string} label
 * @param {string} name
 * @param {string[][]} choices Each is a value and its words; the first is chosen.
 */
export function menuField(label, name, choices) {
  const select = h("select", { name }, choices.map(([value, words]) => h("option", { value }, words)));
  return { select, element: h("label", { class: "field" }, h("span", {}, label), select) };
}

/**
 * An error, with its cause and what to do about it.
 * @param {{message: string, hint?: string}} error
 */
export function problem(error) {
  return h("div", { class: "problem", role: "alert" }, icon("alert"), h("div", {}, h("strong", {}, error.message), error.hint && h("p", {}, error.hint)));
}

/** @param {string} words What is being waited for. */
export function busy(words) {
  return h("p", { class: "busy", role: "status" }, h("span", { class: "spinner" }), words);
}
