/** A pin's size on screen, in px. Pins that overlap by less than a third of their height can still be read. */
const PIN = { padding: 14, digit: 8, readableFrom: 15 };
/** A pin further than this from its box would seem to be another's. */
const FURTHEST_SHIFT = 96;

/**
 * Moves pins to the left where they would cover the number of a worse finding.
 * @param {{pin: HTMLElement, box: Bounds}[]} pins The worst first.
 * @param {number} zoom
 */
export function spreadPins(pins, zoom) {
  /** @type {{left: number, right: number, y: number}[]} */
  const taken = [];
  for (const { pin, box } of pins) {
    const [corner, y, width] = [box.x * zoom, box.y * zoom, PIN.padding + PIN.digit * String(pin.textContent).length];
    let right = corner;
    for (const other of taken.filter((other) => Math.abs(other.y - y) < PIN.readableFrom).sort((a, b) => b.right - a.right)) {
      if (right > other.left && right - width < other.right) right = other.left;
    }
    if (corner - right > FURTHEST_SHIFT) right = corner;
    taken.push({ left: right - width, right, y });
    pin.style.marginRight = `${corner - right}px`;
  }
}
