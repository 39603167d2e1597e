/** The room, in screen px, kept around what is framed. */
const MARGIN = 40;
/** How far a pointer moves before its press is a drag and not a click. */
const DRAG = 4;
const MOST_ZOOM = 8;

/**
 * Pans and zooms `world` inside `viewport` by mouse, touch and keyboard, with Figma's gestures.
 * @param {HTMLElement} viewport
 * @param {HTMLElement} world
 * @param {(zoom: number) => void} onMove
 */
export function createCamera(viewport, world, onMove) {
  let extent = { x: 0, y: 0, width: 1, height: 1 };
  /** The point of the design at the viewport's middle, and the zoom. */
  let at = { x: 0, y: 0, zoom: 1 };
  /** @type {{box: Bounds, mostZoom: number} | undefined} What stays framed on a resize, until the user moves away. */
  let framed;

  /** @param {Bounds} box */
  function zoomToFit(box) {
    const margin = Math.min(MARGIN, viewport.clientHeight / 12);
    return Math.max(0.001, Math.min((viewport.clientWidth - 2 * margin) / box.width, (viewport.clientHeight - 2 * margin) / box.height));
  }

  /**
   * @param {typeof at} to
   * @param {boolean} glide
   */
  function move(to, glide) {
    // The user cannot lose the design off the edge, but a layer that lies outside it can be framed.
    const x = framed ? to.x : Math.max(extent.x, Math.min(extent.x + extent.width, to.x));
    const y = framed ? to.y : Math.max(extent.y, Math.min(extent.y + extent.height, to.y));
    at = { x, y, zoom: to.zoom };
    world.classList.toggle("gliding", glide);
    // Sizing, unlike a transform, keeps the drawing sharp and the numbers at their size.
    world.style.left = `${viewport.clientWidth / 2 + (extent.x - x) * at.zoom}px`;
    world.style.top = `${viewport.clientHeight / 2 + (extent.y - y) * at.zoom}px`;
    world.style.width = `${extent.width * at.zoom}px`;
    world.style.height = `${extent.height * at.zoom}px`;
    onMove(at.zoom);
  }

  /**
   * @param {Bounds} box
   * @param {number} mostZoom
   */
  function frame(box, mostZoom, glide = true) {
    framed = { box, mostZoom };
    const zoom = Math.min(mostZoom, zoomToFit(box));
    // The design fills the view as far as it can, unless the box lies outside it.
    /** @type {(start: number, size: number, from: number, length: number, room: number) => number} */
    const middle = (start, size, from, length, room) => {
      const [first, last] = [Math.min(start, from), Math.max(start + size, from + length)];
      const reach = Math.min((last - first) / 2, room / 2 / zoom);
      return Math.max(first + reach, Math.min(last - reach, start + size / 2));
    };
    const x = middle(box.x, box.width, extent.x, extent.width, viewport.clientWidth);
    move({ x, y: middle(box.y, box.height, extent.y, extent.height, viewport.clientHeight), zoom }, glide);
  }

  const fit = (glide = true) => frame(extent, 2, glide);

  /**
   * @param {number} dx
   * @param {number} dy
   */
  function pan(dx, dy) {
    framed = undefined;
    move({ x: at.x + dx / at.zoom, y: at.y + dy / at.zoom, zoom: at.zoom }, false);
  }

  /**
   * @param {number} factor
   * @param {{clientX: number, clientY: number}} [about] The point that stays still; the middle by default.
   */
  function zoomBy(factor, about) {
    const box = viewport.getBoundingClientRect();
    const dx = about ? about.clientX - box.left - box.width / 2 : 0;
    const dy = about ? about.clientY - box.top - box.height / 2 : 0;
    const zoom = Math.min(MOST_ZOOM, Math.max(Math.min(1, zoomToFit(extent)) / 2, at.zoom * factor));
    framed = undefined;
    move({ x: at.x + dx / at.zoom - dx / zoom, y: at.y + dy / at.zoom - dy / zoom, zoom }, !about);
  }

  /** @type {Map<number, PointerEvent>} */
  const pressed = new Map();
  viewport.addEventListener("pointerdown", (event) => pressed.set(event.pointerId, event));
  viewport.onpointerup = viewport.onpointercancel = viewport.onpointerleave = (event) => void pressed.delete(event.pointerId);
  viewport.addEventListener("pointermove", (event) => {
    const last = pressed.get(event.pointerId);
    if (!last || (last.type === "pointerdown" && apart(last, event) < DRAG)) return;
    viewport.setPointerCapture(event.pointerId);
    const other = [...pressed.values()].find((press) => press !== last);
    if (other) zoomBy(apart(event, other) / Math.max(1, apart(last, other)), other);
    else pan(last.clientX - event.clientX, last.clientY - event.clientY);
    pressed.set(event.pointerId, event);
  });
  viewport.addEventListener("wheel", (event) => {
    event.preventDefault();
    if (event.ctrlKey || event.metaKey) zoomBy(Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 100), event);
    else pan(event.deltaX, event.deltaY);
  }, { passive: false });

  /** @type {Record<string, () => void>} */
  const keys = {
    ArrowLeft: () => pan(-60, 0),
    ArrowRight: () => pan(60, 0),
    ArrowUp: () => pan(0, -60),
    ArrowDown: () => pan(0, 60),
    "+": () => zoomBy(1.5),
    "=": () => zoomBy(1.5),
    "-": () => zoomBy(1 / 1.5),
    0: fit,
  };
  viewport.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !keys[event.key]) return;
    event.preventDefault();
    keys[event.key]();
  });
  new ResizeObserver(() => {
    if (viewport.clientWidth === 0) return;
    if (framed) frame(framed.box, framed.mostZoom, false);
    else move(at, false);
  }).observe(viewport);

  return {
    frame,
    fit,
    zoomBy,
    zoom: () => at.zoom,
    /** @param {Bounds} box What the world covers, in the design's coordinates. */
    cover(box) {
      extent = box;
      fit(false);
    },
    /** @param {Bounds} box */
    sees(box) {
      const reachX = viewport.clientWidth / 2 / at.zoom;
      const reachY = viewport.clientHeight / 2 / at.zoom;
      return box.x < at.x + reachX && box.x + box.width > at.x - reachX && box.y < at.y + reachY && box.y + box.height > at.y - reachY;
    },
  };
}

/**
 * @param {PointerEvent} a
 * @param {PointerEvent} b
 */
function apart(a, b) {
  return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
}
