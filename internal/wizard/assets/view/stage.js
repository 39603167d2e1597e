import { createCamera } from "./camera.js";
import { busy, fill, h, icon, problem, styled } from "./dom.js";
import { loadDrawing } from "./drawing.js";
import { spreadPins } from "./pins.js";
import { grouped } from "./words.js";

/** More boxes than this are unreadable and slow; the worst are drawn, and zooming in shows the others. */
const MOST_BOXES = 200;
/** The design px shown around a selected layer, so that it is seen in its place. */
const SURROUNDINGS = 56;

/**
 * The design, with a numbered box on each layer that has findings.
 * @param {Pick<Design, "frames" | "picture">} design
 * @param {string} [firstId] The frame to open on.
 * @param {(frameId: string) => void} [onFrame] Told of each frame that is shown.
 */
export function createStage({ frames, picture }, firstId = "", onFrame) {
  /** @type {Map<string, ReturnType<typeof loadDrawing>>} */
  const drawings = new Map();
  /** @type {(ReturnType<typeof loadDrawing> extends Promise<infer D> ? D : never) | undefined} */
  let drawing;
  let frameId = "";
  /** @type {Mark[]} */
  let marks = [];
  /** @type {Mark | undefined} */
  let selected;
  let crowded = false;
  let settling = 0;
  /** @type {Parameters<typeof spreadPins>[0]} */
  let pins = [];

  const boxes = h("div", { class: "boxes" });
  const world = h("div", { class: "world" });
  const viewport = h("div", { class: "viewport", tabindex: 0, role: "group", "aria-label": "The design. Arrow keys pan, plus and minus zoom, and zero fits." }, world);
  const notice = h("div", { class: "stage-notice" });
  const caption = h("p", { class: "stage-caption" });
  const zoomLevel = h("span", { class: "zoom-level" });
  const camera = createCamera(viewport, world, (zoom) => {
    zoomLevel.textContent = `${Math.round(zoom * 100)}%`;
    if (drawing?.overview) {
      drawing.image.hidden = zoom <= drawing.overview.zoom;
      drawing.overview.canvas.hidden = !drawing.image.hidden;
    }
    clearTimeout(settling);
    settling = setTimeout(() => (crowded ? drawBoxes() : spreadPins(pins, zoom)), 150);
  });
  /** @type {HTMLSelectElement} */
  const framePicker = h("select", { "aria-label": "Frame", name: "frame", onchange: () => show(framePicker.value) },
    frames.map((frame) => h("option", { value: frame.nodeId }, frame.name)));
  const known = new Set(frames.map((frame) => frame.nodeId));

  /**
   * @param {string} label
   * @param {Parameters<typeof icon>[0]} name
   * @param {() => void} onclick
   */
  const tool = (label, name, onclick) => h("button", { class: "tool", "aria-label": label, title: label, onclick }, icon(name));

  /** @param {Mark} mark */
  const frameOf = (mark) => mark.screenId ?? mark.nodeId;

  /**
   * Where a mark lies on the frame that is shown: on its own layer, or else on the first of its repeats.
   * @param {Mark} mark
   */
  function placeOf(mark) {
    if (frameOf(mark) === frameId && mark.bounds) return { nodeId: mark.nodeId, box: mark.bounds };
    const nodeId = [mark.nodeId, ...(mark.alsoOn ?? [])].find((id) => drawing?.layers.has(id)) ?? "";
    const box = drawing?.layers.get(nodeId)?.bounds;
    return box && { nodeId, box };
  }

  /** @param {string} id */
  async function show(id) {
    frameId = framePicker.value = id;
    onFrame?.(id);
    drawing = undefined;
    fill(world);
    fill(notice, busy("Drawing the design"));
    const loading = drawings.get(id) ?? picture(id).then(loadDrawing);
    drawings.set(id, loading);
    try {
      const loaded = await loading;
      if (id !== frameId) return;
      drawing = loaded;
      fill(notice);
      fill(world, drawing.image, drawing.overview?.canvas, boxes).classList.toggle("heavy", Boolean(drawing.overview));
      camera.cover(drawing.extent);
      aim();
    } catch (error) {
      drawings.delete(id);
      if (id === frameId) fill(notice, problem(error), h("button", { class: "button", onclick: () => show(id) }, "Try again"));
    }
  }

  function aim() {
    const box = selected && placeOf(selected)?.box;
    if (box) camera.frame({ x: box.x - SURROUNDINGS, y: box.y - SURROUNDINGS, width: box.width + 2 * SURROUNDINGS, height: box.height + 2 * SURROUNDINGS }, 2);
    else camera.fit();
    drawBoxes();
  }

  function drawBoxes() {
    if (!drawing) return;
    const { extent, layers } = drawing;
    /**
     * @param {HTMLElement} element
     * @param {Bounds} box
     */
    const placed = (element, box) => styled(element, {
      left: `${(100 * (box.x - extent.x)) / extent.width}%`,
      top: `${(100 * (box.y - extent.y)) / extent.height}%`,
      width: `${(100 * box.width) / extent.width}%`,
      height: `${(100 * box.height) / extent.height}%`,
    });
    const all = [...grouped(marks, (mark) => placeOf(mark)?.nodeId ?? "").values()].flatMap((group) => {
      const place = placeOf(group[0]);
      return place ? { group, ...place } : [];
    });
    crowded = all.length > MOST_BOXES;
    const inView = crowded ? all.filter(({ box }) => camera.sees(box)) : all;
    const drawn = inView.filter(({ group }, i) => i < MOST_BOXES || (selected && group.includes(selected)));
    const built = drawn.map(({ group, nodeId, box }) => {
      const mark = selected && group.includes(selected) ? selected : group[0];
      const pin = h("span", { class: "pin" }, `${mark.number}${group.length > 1 ? "+" : ""}`);
      // The list does all that a box does, so the boxes add no tab stops.
      const button = h("button", {
        class: `box ${mark.tone}${mark === selected ? " selected" : ""}`,
        tabindex: -1,
        "data-node": nodeId,
        "aria-label": `${mark.number}. ${mark.title} on ${mark.nodeName}`,
        title: group.slice(0, 5).map(({ title }) => title).join(", "),
        onclick: () => stage.onPick(group, layers.get(nodeId)?.name ?? mark.nodeName),
      }, pin);
      return { element: placed(button, box), pin, box };
    });
    spreadPins((pins = built), camera.zoom());
    // Small boxes go on top, where they can be clicked.
    const elements = [...built].sort((a, b) => b.box.width * b.box.height - a.box.width * a.box.height).map(({ element }) => element);
    const repeats = (selected?.alsoOn ?? []).flatMap((id) => layers.get(id)?.bounds ?? []).slice(0, MOST_BOXES);
    fill(boxes, repeats.map((box) => placed(h("div", { class: `box repeat ${selected?.tone}` }), box)), elements);
    boxes.classList.toggle("focused", Boolean(selected));
    caption.textContent = inView.length > drawn.length
      ? `${drawn.length} of ${inView.length.toLocaleString("en")} boxes; zoom in for the rest`
      : drawing.caption;
  }

  const stage = {
    element: h("section", { class: "stage", "aria-label": "Design" }, viewport, notice,
      h("div", { class: frames.length > 1 ? "stage-title" : "stage-title single" }, icon("frame"), frames.length > 1 ? framePicker : h("span", {}, frames[0]?.name)),
      caption,
      h("div", { class: "stage-tools" },
        tool("Zoom out", "minus", () => camera.zoomBy(1 / 1.5)), zoomLevel,
        tool("Zoom in", "plus", () => camera.zoomBy(1.5)), tool("Fit the frame", "fit", () => camera.fit()))),
    /** @type {(marks: Mark[], layerName: string) => void} Told the marks of a box that was clicked. */
    onPick: () => {},
    frameId: () => frameId,
    show,
    /** @param {string[]} ids Those that are not on the frame shown are left out. */
    async layerNames(ids) {
      const loaded = await drawings.get(frameId)?.catch(() => undefined);
      return ids.flatMap((id) => loaded?.layers.get(id)?.name ?? []);
    },
    /** @param {Mark[]} shown */
    mark(shown) {
      marks = shown;
      drawBoxes();
    },
    /** @param {Mark | undefined} mark The mark to zoom to; none shows the whole frame. */
    select(mark) {
      selected = mark;
      const id = mark && !placeOf(mark) ? frameOf(mark) : frameId;
      if (id !== frameId && known.has(id)) show(id);
      else aim();
    },
  };
  if (frames.length > 0) show(known.has(firstId) ? firstId : frames[0].nodeId);
  else fill(notice, h("p", { class: "quiet" }, "This design has no frame to draw."));
  return stage;
}
