import { ask, failure, post } from "./api.js";

/**
 * Reads a saved design. FileReader honours a byte order mark, so UTF-16 works too.
 * @param {File} file
 * @returns {Promise<Source>}
 */
export async function savedSource(file) {
  /** @type {string} */
  const text = await new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(failure(`${file.name} could not be read`, "Choose a file, not a folder."));
    reader.readAsText(file);
  });
  if (!text.trimStart().startsWith("{")) {
    throw failure(`${file.name} is not a design saved as JSON`, "An image or a .fig file cannot be read: paste its Figma link instead, or drop what “handofflint fetch” saved.");
  }
  try {
    JSON.parse(text);
  } catch (error) {
    throw failure(`${file.name} is not valid JSON`, `${error.message}. Save the whole answer of Figma’s REST API, unedited.`);
  }
  return { fields: {}, document: new Blob([text]) };
}

/**
 * Asks the server for a design's frames. Their pictures are fetched when first shown.
 * @param {Source} source
 * @param {AbortSignal} signal
 * @returns {Promise<Design>}
 */
export async function openDesign(source, signal) {
  /** @type {{name: string, imageUrl: string | null, note?: string, frames: Frame[]}} */
  const { name, imageUrl, note, frames } = await ask("/api/agent/init", {}, { source, signal });
  /** @type {Map<string, string>} Each step and each change of a setting shows the frame again. */
  const previews = new Map();
  return {
    source,
    name,
    frames,
    async picture(nodeId) {
      const svg = previews.get(nodeId) ?? (await (await post("/api/agent/preview", { nodeId }, { source, accept: "image/svg+xml" })).text());
      previews.set(nodeId, svg);
      return { svg, imageUrl, note };
    },
  };
}
