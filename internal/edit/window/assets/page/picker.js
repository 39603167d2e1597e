// Lets the designer point at an element without pressing it.
import { components } from './describe.js';

/** @type {('pointerdown' | 'mousedown' | 'pointerup' | 'mouseup' | 'click')[]} */
const PRESS_EVENTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'];

/**
 * @param {ShadowRoot} root where the outline is drawn
 * @param {(element: Element | null) => void} done gets the element, or null if the designer gave up
 */
export function createPicker(root, done) {
  const outline = document.createElement('div');
  outline.style.cssText = `position: fixed; z-index: 2147483646; display: none; pointer-events: none;
    outline: 2px solid #4f46e5; border-radius: 2px; background: #4f46e51f`;
  const label = document.createElement('span');
  label.style.cssText = `position: absolute; left: -2px; padding: 2px 8px; border-radius: 4px; white-space: nowrap;
    color: white; background: #4f46e5; font: 600 12px/18px system-ui, sans-serif`;
  outline.append(label);
  root.append(outline);
  let isOn = false;

  /** @param {boolean} on */
  function set(on) {
    isOn = on;
    root.host.toggleAttribute('data-picking', on);
    outline.style.display = 'none';
  }

  /** @param {Event} event */
  function targetOf(event) {
    const path = event.composedPath();
    return path[0] instanceof Element && !path.includes(root) ? path[0] : null;
  }

  window.addEventListener('pointermove', (event) => {
    const target = isOn && targetOf(event);
    if (!target) return;
    const { x, y, width, height } = target.getBoundingClientRect();
    Object.assign(outline.style, { display: 'block', left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
    label.style.top = y < 28 ? '4px' : '-26px';
    label.textContent = [components(target)[0]?.name, `<${target.localName}>`].filter(Boolean).join(' ');
  }, true);

  for (const type of PRESS_EVENTS) {
    window.addEventListener(type, (event) => {
      const target = (isOn || event.altKey) && targetOf(event);
      if (!target) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      // A disabled control never gets the click.
      if (type === 'click' || (type === 'pointerup' && target.closest(':disabled'))) {
        set(false);
        done(target);
      }
    }, true);
  }

  window.addEventListener('keydown', (event) => {
    if (!isOn || event.key !== 'Escape') return;
    set(false);
    done(null);
  }, true);

  return { set };
}
