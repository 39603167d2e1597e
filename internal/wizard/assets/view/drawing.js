import { h } from "./dom.js";

/**
 * Turns a picture into an image, with the box that it covers and the layers in it.
 * The preview is shown as an image, in which nothing can run.
 * @param {Picture} picture
 */
export async function loadDrawing({ svg, imageUrl }) {
  const parsed = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  const [x, y, width, height] = (parsed.getAttribute("viewBox") ?? "").split(" ").map(Number);
  /** @type {[string, string, number, number, number, number][]} */
  const listed = JSON.parse(parsed.querySelector("metadata")?.textContent ?? "[]");
  const layers = new Map(listed.map(([id, name, x, y, width, height]) => [id, { name, bounds: { x, y, width, height } }]));
  // A render's link expires, and the preview is then still right.
  const render = imageUrl ? await loadImage(imageUrl).catch(() => undefined) : undefined;
  const image = render ?? (await loadImage(URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }))));
  return { image, layers, extent: { x, y, width, height }, rendered: Boolean(render) };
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
