// Runs in the app's page: it holds the window's frame, and tells it what the designer points at.
import { connect, MARKER } from '../protocol.js';
import { describe } from './describe.js';
import { createPicker } from './picker.js';

const { origin } = new URL(import.meta.url);
const tag = /** @type {HTMLScriptElement} */ (document.querySelector(`script[src="${import.meta.url}"]`));

// Outside the body and in a shadow root, neither the app's rendering nor its styles reach the window.
const host = document.createElement('handofflint-window');
host.dataset.marker = MARKER;
host.style.cssText = 'all: initial';
const root = host.attachShadow({ mode: 'open' });

const frame = document.createElement('iframe');
frame.title = 'HandOffLint';
frame.src = `${origin}/frame/window.html#${new URLSearchParams({ token: tag.dataset.token ?? '', page: location.origin })}`;
frame.style.cssText = `position: fixed; bottom: 16px; z-index: 2147483647; width: 0; height: 0; border: 0;
  max-width: calc(100vw - 32px); max-height: calc(100vh - 32px); box-shadow: 0 0 0 1px #0000001a, 0 12px 40px #00000033`;
root.append(frame);

const picker = createPicker(root, (element) => {
  if (!element) {
    send({ type: 'picking', isOn: false });
    return;
  }
  send({ type: 'picked', element: describe(element) });
  frame.focus();
});

const send = connect(() => frame.contentWindow, origin, (message) => {
  if (message.type === 'layout') {
    const [width, height, borderRadius] = message.isOpen ? ['400px', '640px', '16px'] : ['132px', '44px', '22px'];
    Object.assign(frame.style, { width, height, borderRadius, left: message.isLeft ? '16px' : '', right: message.isLeft ? '' : '16px' });
  } else if (message.type === 'picking') {
    picker.set(message.isOn);
  } else if (message.type === 'where') {
    // A query, or a fragment that is not a route, is where sign-in tokens travel.
    send({ type: 'route', route: location.pathname + (/^#!?\/[^?&]*/.exec(location.hash)?.[0] ?? '') });
  }
});

tag.remove();
document.documentElement.append(host);
