// Describes an element of the page, so that the agent can find its source.

/**
 * The parts of React's fiber that its development build fills in.
 * @typedef {{displayName?: string, name?: string, render?: ComponentType, type?: ComponentType}} ComponentType
 * @typedef {{type: ComponentType | string | null, return: Fiber | null, _debugOwner?: Fiber | null,
 *   _debugSource?: {fileName: string, lineNumber: number} | null}} Fiber
 * @typedef {import('../protocol.js').Component} Component
 */

const MAX_COMPONENTS = 12;
const MAX_MARKUP = 20000;
const SELECTOR_DEPTH = 4;

/**
 * @param {Element} element
 * @returns {import('../protocol.js').Picked}
 */
export function describe(element) {
  return { components: components(element), selector: selector(element), markup: markup(element) };
}

/**
 * @param {Element | null} element
 * @returns {Fiber | null}
 */
function fiberOf(element) {
  for (; element; element = element.parentElement) {
    const entry = Object.entries(element).find(([key]) => /^__react(Fiber|InternalInstance)\$/.test(key));
    if (entry) return entry[1];
  }
  return null;
}

/**
 * @param {Fiber['type'] | undefined} type
 * @returns {string}
 */
function nameOf(type) {
  if (!type || typeof type === 'string') return '';
  return type.displayName || type.name || nameOf(type.render) || nameOf(type.type);
}

/**
 * Lists the React components that drew an element, innermost first.
 * @param {Element} element
 * @returns {Component[]}
 */
export function components(element) {
  const start = fiberOf(element);
  const stack = [];
  // A fiber's source is the line where its owner wrote it, so it belongs with the owner's name.
  for (let fiber = start; fiber?._debugOwner; fiber = fiber._debugOwner) {
    const source = fiber._debugSource;
    stack.push({ name: nameOf(fiber._debugOwner.type) || 'Anonymous', file: source?.fileName, line: source?.lineNumber });
  }
  // A build without debugging data still has the parents' names.
  for (let fiber = stack.length ? null : start; fiber; fiber = fiber.return) {
    if (nameOf(fiber.type)) stack.push({ name: nameOf(fiber.type) });
  }
  return stack.slice(0, MAX_COMPONENTS);
}

/** @param {Element} element */
function selector(element) {
  const steps = [];
  for (let /** @type {Element | null} */ at = element; at && steps.length < SELECTOR_DEPTH; at = at.parentElement) {
    const { localName, id, classList, parentElement } = at;
    const classes = [...classList].slice(0, 3).map((name) => `.${CSS.escape(name)}`).join('');
    const alike = [...(parentElement?.children ?? [])].filter((other) => other.localName === localName);
    steps.unshift(id ? `#${CSS.escape(id)}` : localName + classes + (alike.length > 1 ? `:nth-of-type(${alike.indexOf(at) + 1})` : ''));
    if (id || parentElement === document.body) break;
  }
  return steps.join(' > ');
}

/**
 * Leaves out scripts and what is in form fields: passwords, tokens and people's data.
 * @param {Element} element
 */
function markup(element) {
  // In a document without a window, the copy loads no image and runs no custom element.
  const copy = document.implementation.createHTMLDocument('').importNode(element, true);
  for (const part of [copy, ...copy.querySelectorAll('*')]) {
    if (part.matches('script, style, meta, handofflint-window')) part.remove();
    if (part.matches('textarea')) part.textContent = '';
    if (part.matches('input:not([type=submit]):not([type=button])')) part.removeAttribute('value');
  }
  // eslint-disable-next-line no-restricted-properties -- read, never written
  return copy.outerHTML.slice(0, MAX_MARKUP);
}
