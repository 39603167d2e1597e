// What the page and the window's frame say to each other.

/** Names every message, and is what `handofflint check-build` looks for. */
export const MARKER = '__HANDOFFLINT_AGENT__';

/**
 * @typedef {{name: string, file?: string, line?: number}} Component
 * @typedef {{components: Component[], selector: string, markup: string}} Picked
 * @typedef {{type: 'layout', isOpen: boolean, isLeft: boolean}
 *   | {type: 'picking', isOn: boolean}
 *   | {type: 'picked', element: Picked}
 *   | {type: 'where'}
 *   | {type: 'route', route: string}} Message
 */

/**
 * Opens a channel that hears one window and origin only.
 * @param {() => Window | null} other
 * @param {string} origin
 * @param {(message: Message) => void} receive
 * @returns {(message: Message) => void} sends a message
 */
export function connect(other, origin, receive) {
  window.addEventListener('message', (event) => {
    if (event.source === other() && event.origin === origin && event.data?.[MARKER]) receive(event.data[MARKER]);
  });
  return (message) => other()?.postMessage({ [MARKER]: message }, origin);
}
