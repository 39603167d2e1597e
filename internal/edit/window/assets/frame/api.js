// The window's calls to handofflint.

/**
 * @typedef {{tool: string, subject: string, verdict: string, reason?: string}} Call
 * @typedef {{path: string, diff: string}} ChangedFile
 * @typedef {{request: string, subject?: string, status: string, calls: Call[], summary?: string, error?: string, hint?: string,
 *   leftBehind?: boolean, files: ChangedFile[], tokens: number, pull?: {number: number, url: string}}} Exchange
 * @typedef {{version: number, activity: '' | 'working' | 'undoing' | 'publishing', exchanges: Exchange[],
 *   canUndo: boolean, canPublish: boolean}} State
 * @typedef {{error: string, hint?: string}} Problem
 */

/** What the page passed when it made the frame: `token`, and its own origin as `page`. */
export const launch = new URLSearchParams(location.hash.slice(1));

/**
 * @param {string} name
 * @param {object} body
 * @returns {Promise<State | Problem>}
 */
export async function call(name, body = {}) {
  try {
    const response = await fetch(`/api/${name}`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json', 'X-Handofflint-Token': launch.get('token') ?? '' },
      body: JSON.stringify(body),
    });
    return await response.json();
  } catch {
    return { error: 'HandOffLint has stopped', hint: 'Run handofflint edit again, then reload this page.' };
  }
}
