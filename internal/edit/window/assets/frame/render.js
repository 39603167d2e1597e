// Draws the conversation. All text is set as text.

/** @type {Record<string, string>} */
const VERBS = { list_files: 'List', search_files: 'Search', read_file: 'Read', write_file: 'Write', edit_file: 'Edit', run: 'Run' };

/** @type {Record<string, string>} */
const LINE_KINDS = { '+': 'added', '-': 'removed', '@': 'hunk', '\\': 'hunk' };

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string | false | undefined)} children
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  for (const child of children) if (child) made.append(child);
  return made;
}

/** @param {import('./api.js').Problem} problem */
export function renderProblem({ error, hint }) {
  return element('p', 'problem', error, hint && element('small', '', hint));
}

/** @param {import('./api.js').Call} call */
function renderCall({ tool, subject, verdict, reason }) {
  const code = element('code', '', subject);
  code.title = subject;
  return element('li', `call ${verdict}`,
    element('span', '', Object.keys(VERBS).includes(tool) ? VERBS[tool] : tool),
    code,
    element('span', 'verdict', verdict),
    reason && element('span', 'reason', reason));
}

/**
 * @param {import('./api.js').ChangedFile} file
 * @param {boolean} isOpen
 */
function renderFile({ path, diff }, isOpen) {
  const lines = diff.split(/\r?\n/).slice(2, -1);
  const count = (/** @type {string} */ sign) => lines.filter((line) => line[0] === sign).length;
  const body = element('pre', '');
  for (const line of lines) body.append(element('span', LINE_KINDS[line[0]] ?? '', line));
  const details = element('details', 'file',
    element('summary', '', path, element('span', 'added-count', `+${count('+')}`), element('span', 'removed-count', `−${count('-')}`)),
    body);
  details.toggleAttribute('open', isOpen);
  return details;
}

/** @param {{number: number, url: string}} pull */
function renderPull({ number, url }) {
  const link = element('a', 'pull', `Published as pull request #${number}`);
  return /^https?:\/\//.test(url) ? Object.assign(link, { href: url, target: '_blank', rel: 'noreferrer' }) : link;
}

/** @param {import('./api.js').Exchange} exchange */
function note({ status, leftBehind, files, tokens, pull }) {
  if (status === 'undone') return pull ? 'Undone here. The pull request stays open.' : 'Undone.';
  if (status === 'running') return 'Working…';
  return `${files.length || leftBehind ? '' : 'No file was changed. '}${tokens.toLocaleString('en')} tokens`;
}

/** @param {import('./api.js').Exchange} exchange */
export function renderExchange(exchange) {
  const { request, subject, status, calls, summary, error, hint, files, pull } = exchange;
  return element('article', `exchange ${status}`,
    element('p', 'request', subject && element('small', '', subject), request),
    calls.length > 0 && element('ul', 'calls', ...calls.map(renderCall)),
    ...files.map((file) => renderFile(file, status === 'done' && files.length <= 3)),
    summary && element('p', 'summary', summary),
    error && renderProblem({ error, hint }),
    element('p', 'note', note(exchange)),
    pull && renderPull(pull));
}
