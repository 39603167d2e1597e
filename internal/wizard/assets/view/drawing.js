import { h } from "./dom.js";

/** A preview of more layers than this is slow to paint whole. */
const HEAVY_LAYERS = 1000;
const OVERVIEW_SIDE = 3000;

/**
 * Turns a picture into an image, with the box that it covers and the layers in it.
 * The preview is shown as an image, in which nothing can run.
 * @param {Picture} picture
 */
export async function loadDrawing({ svg, imageUrl, note }) {
  const parsed = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  const [x, y, width, height] = (parsed.getAttribute("viewBox") ?? "").split(" ").map(Number);
  /** @type {[string, string, number, number, number, number][]} */
  const listed = JSON.parse(parsed.querySelector("metadata")?.textContent ?? "[]");
  const layers = new Map(listed.map(([id, name, x, y, width, height]) => [id, { name, bounds: { x, y, width, height } }]));
  // A render's link expires, and the preview is then still right.
  const render = imageUrl ? await loadImage(imageUrl).catch(() => undefined) : undefined;
  const image = render ?? (await loadImage(URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }))));
  const overview = !render && layers.size > HEAVY_LAYERS ? paintOnce(image, width, height) : undefined;
  const caption = render ? "" : ["Drawn from the file; images and vectors are grey", note].filter(Boolean).join(". ");
  return { image, overview, layers, extent: { x, y, width, height }, caption };
}

/**
 * A bitmap that stands in for a heavy preview up to `zoom`. Past that, little enough of the preview is in view.
 * @param {HTMLImageElement} image
 * @param {number} width
 * @param {number} height
 */
function paintOnce(image, width, height) {
  const zoom = Math.min(2, OVERVIEW_SIDE / Math.sqrt(width * height), (4 * OVERVIEW_SIDE) / Math.max(width, height));
  const canvas = h("canvas", { width: Math.ceil(width * zoom), height: Math.ceil(height * zoom), role: "img", "aria-label": image.alt });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return { canvas, zoom };
}

/**
 * @param {string} src
 * @returns {Promise<HTMLImageElement>}
 */
function loadImage(src) {
  return new Promise((resolve, reject) => {
    /** @type {HTMLImageElement} */
    const image = h("img", {
      src,
      alt: "The design",
      draggable: "false",
      referrerpolicy: "no-referrer",
      onload: () => resolve(image),
      onerror: () => reject(new Error("The design could not be drawn")),
    });
  });
}
