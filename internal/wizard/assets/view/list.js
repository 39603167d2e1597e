import { fill, h, icon } from "./dom.js";
import { counted } from "./words.js";

/** How many rows of a group are built at a time, so that thousands of findings cost no more than a few. */
const ROWS_AT_A_TIME = 50;

/**
 * The numbered findings, tied to their boxes on the stage.
 * @param {ReturnType<typeof import("./stage.js").createStage>} stage
 */
export function createList(stage) {
  /** @type {Map<string, Mark[]>} */
  let groups = new Map();
  /** @type {Map<Mark, HTMLElement>} */
  const rows = new Map();
  /** @type {Mark | undefined} */
  let selected;
  const element = h("div", { class: "list", onkeydown });

  /** @param {Mark | undefined} mark */
  function select(mark) {
    const before = selected && rows.get(selected);
    before?.querySelector(".details")?.remove();
    before?.firstElementChild?.setAttribute("aria-expanded", "false");
    selected = mark;
    stage.select(mark);
    const row = mark && rows.get(mark);
    row?.firstElementChild?.setAttribute("aria-expanded", "true");
    row?.append(h("div", { class: "details" }, mark?.details()));
    row?.scrollIntoView({ block: "nearest" });
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const heads = /** @type {HTMLElement[]} */ ([...element.querySelectorAll(".row-head")]);
    const at = heads.findIndex((head) => head.parentElement?.contains(/** @type {Node} */ (event.target)));
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") {
      heads[at]?.focus();
      select(undefined);
    } else if (step && at >= 0) {
      event.preventDefault();
      heads[at + step]?.focus();
      if (heads[at + step]?.getAttribute("aria-expanded") === "false") heads[at + step].click();
    }
  }

  /** @param {Mark} mark */
  function rowOf(mark) {
    const row = h("li", { class: `row ${mark.tone}`, "data-node": mark.nodeId },
      h("button", { class: "row-head", "aria-expanded": "false", onclick: () => select(mark === selected ? undefined : mark) },
        h("span", { class: "pin" }, String(mark.number)),
        h("span", { class: "row-title" }, h("strong", {}, mark.title), h("span", { class: "row-layer" }, mark.nodeName), mark.aside?.()),
        h("span", { class: "row-summary" }, mark.summary)));
    rows.set(mark, row);
    return row;
  }

  /**
   * @param {Content} heading
   * @param {Mark[]} marks
   */
  function sectionOf(heading, marks) {
    const list = h("ol", {});
    const more = h("button", { class: "button more", onclick: () => extend().querySelector("button")?.focus() });
    function extend() {
      const added = marks.slice(list.childElementCount, list.childElementCount + ROWS_AT_A_TIME).map(rowOf);
      list.append(...added);
      more.hidden = list.childElementCount === marks.length;
      more.textContent = `Show more (${(marks.length - list.childElementCount).toLocaleString("en")} left)`;
      return added[0];
    }
    extend();
    return h("section", {}, h("h3", { class: "group" }, heading), list, more);
  }

  function showAll() {
    select(undefined);
    rows.clear();
    fill(element, [...groups].map(([name, marks]) => sectionOf([name, h("span", { class: "count" }, marks.length.toLocaleString("en"))], marks)));
  }

  stage.onPick = (marks, layerName) => {
    const leave = () => {
      showAll();
      element.querySelector("button")?.focus();
    };
    rows.clear();
    fill(element, sectionOf([
      h("span", { class: "picked" }, `${counted(marks.length, "finding")} on “${layerName}”`),
      h("button", { class: "button small show-all", onclick: leave }, icon("cross"), "Show all"),
    ], marks));
    select(marks[0]);
    rows.get(marks[0])?.querySelector("button")?.focus({ preventScroll: true });
  };

  return {
    element,
    /** @param {Map<string, Mark[]>} shown The marks under each heading. */
    show(shown) {
      groups = shown;
      stage.mark([...groups.values()].flat().sort((a, b) => a.number - b.number));
      showAll();
    },
  };
}
