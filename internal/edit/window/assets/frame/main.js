// The chat window. The conversation lives in handofflint, so a reload of the page loses nothing.
import { connect } from '../protocol.js';
import { call, launch } from './api.js';
import { renderExchange, renderProblem } from './render.js';

/** @typedef {import('./api.js').State} State */

const ACTIVITIES = { '': '', working: 'Working…', undoing: 'Undoing…', publishing: 'Publishing…' };
const ROUTE_WAIT_MS = 2000;

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const request = /** @type {HTMLTextAreaElement} */ (byId('request'));

/** @type {{isOpen: boolean, isLeft: boolean, draft: string, element: import('../protocol.js').Picked | null}} */
const view = { isOpen: true, isLeft: false, draft: '', element: null, ...JSON.parse(sessionStorage.getItem('view') ?? '{}') };
/** @type {State} */
let state = { version: 0, activity: '', exchanges: [], canUndo: false, canPublish: false };
let isPicking = false;
/** @type {(route: string) => void} */
let receiveRoute = () => {};

// The page is not trusted: it can offer an element and a route, and start nothing.
const tellPage = connect(() => window.parent, launch.get('page') ?? '', (message) => {
  if (message.type === 'route') receiveRoute(String(message.route));
  if (message.type === 'picking') setPicking(false);
  if (message.type === 'picked') {
    setPicking(false);
    setView({ isOpen: true, element: message.element });
    request.focus();
  }
});

/** @param {Partial<typeof view>} change */
function setView(change) {
  const { isOpen, isLeft, draft, element } = Object.assign(view, change);
  sessionStorage.setItem('view', JSON.stringify(view));
  tellPage({ type: 'layout', isOpen, isLeft });
  byId('open').hidden = isOpen;
  byId('panel').hidden = !isOpen;
  byId('chip').hidden = !element;
  const component = element?.components[0];
  byId('subject').textContent = component ? [component.name, component.file?.split(/[\\/]/).pop()].filter(Boolean).join(' · ') : element?.selector ?? '';
  if (request.value !== draft) request.value = draft;
  byId('send').toggleAttribute('disabled', !draft.trim());
}

/** @param {boolean} isOn */
function setPicking(isOn) {
  isPicking = isOn;
  tellPage({ type: 'picking', isOn });
  byId('pick').setAttribute('aria-pressed', String(isOn));
  byId('pick-label').textContent = isOn ? 'Click on the page…' : 'Point';
}

/** @param {State} next */
function setState(next) {
  if (next.version <= state.version) return;
  const [scroller, list] = [byId('scroller'), byId('exchanges')];
  const follows = next.exchanges.length > state.exchanges.length || scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 48;
  // Only what changed is drawn again, so that an opened diff stays open.
  next.exchanges.forEach((exchange, i) => {
    if (!list.children[i]) list.append(renderExchange(exchange));
    else if (JSON.stringify(exchange) !== JSON.stringify(state.exchanges[i])) list.children[i].replaceWith(renderExchange(exchange));
  });
  state = next;

  const pending = state.exchanges.filter(({ status, files, pull }) => status === 'done' && files.length && !pull).length;
  byId('pending').textContent = pending ? `${pending} unpublished ${pending === 1 ? 'change' : 'changes'}` : '';
  byId('activity').textContent = ACTIVITIES[state.activity];
  byId('welcome').hidden = state.exchanges.length > 0;
  byId('actions').hidden = !state.exchanges.some(({ files }) => files.length);
  byId('undo').toggleAttribute('disabled', !state.canUndo);
  byId('publish').toggleAttribute('disabled', !state.canPublish);
  byId('stop').hidden = !state.activity;
  byId('send').hidden = Boolean(state.activity);
  if (follows) scroller.scrollTop = scroller.scrollHeight;
}

/**
 * Makes a call and shows its answer.
 * @param {string} name
 * @param {object} [body]
 * @returns {Promise<boolean>} whether it went through
 */
async function sync(name, body) {
  const answer = await call(name, body);
  if (name !== 'state' || 'error' in answer) byId('problem').textContent = '';
  if ('error' in answer) byId('problem').append(renderProblem(answer));
  else setState(answer);
  return !('error' in answer);
}

/** @returns {Promise<string>} */
function currentRoute() {
  return new Promise((resolve) => {
    receiveRoute = resolve;
    setTimeout(() => resolve(''), ROUTE_WAIT_MS);
    tellPage({ type: 'where' });
  });
}

async function ask() {
  const { draft: text, element } = view;
  if (!text.trim() || state.activity) return;
  byId('problem').textContent = '';
  setView({ draft: '' });
  const isTaken = await sync('ask', { text, element, route: await currentRoute() });
  const hasFailed = !isTaken || state.exchanges[state.exchanges.length - 1]?.status !== 'done';
  if (hasFailed && !view.draft) setView({ draft: text });
}

byId('open').onclick = () => {
  setView({ isOpen: true });
  request.focus();
};
byId('close').onclick = () => setView({ isOpen: false });
byId('move').onclick = () => setView({ isLeft: !view.isLeft });
byId('forget').onclick = () => setView({ element: null });
byId('pick').onclick = () => setPicking(!isPicking);
byId('stop').onclick = () => sync('cancel');
byId('undo').onclick = () => sync('undo');
byId('publish').onclick = () => sync('publish');
byId('composer').onsubmit = (event) => {
  event.preventDefault();
  ask();
};
request.oninput = () => setView({ draft: request.value });
request.onkeydown = (event) => {
  if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  ask();
};
window.addEventListener('keydown', (event) => {
  if (event.key === 'Escape') setPicking(false);
});

async function follow() {
  while (await sync('state', { version: state.version })) {
    // A browser opens six connections to a host: tabs in the background must not hold them all.
    if (document.hidden) await new Promise((resolve) => document.addEventListener('visibilitychange', resolve, { once: true }));
  }
}

setView({});
follow();
