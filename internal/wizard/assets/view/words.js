/** @type {Record<string, string>} */
const NAMES = { a11y: "Accessibility", svg: "SVG", hidden: "Hidden layers" };

/** @param {string} id A rule, an audit or a category, such as off-grid-spacing. */
export function titled(id) {
  const words = id.replace(/[-_]/g, " ").replace(/\bsvg\b/, "SVG").replace(/\b(off|non|near|top) /, "$1-");
  return NAMES[id] ?? words.charAt(0).toUpperCase() + words.slice(1);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Sorts items into lists by a key, in the order that the keys first appear.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => string} keyOf
 */
export function grouped(items, keyOf) {
  /** @type {Map<string, T[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
