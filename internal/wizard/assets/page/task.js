import { busy, fill, problem } from "../view/dom.js";

/** How long typing must pause before what was typed is checked. */
const PAUSE_MS = 300;

/**
 * Runs one piece of work at a time, with its progress and its error in `status`. Newer work cancels older.
 * @param {HTMLElement} status
 */
export function createTask(status) {
  let running = new AbortController();
  let timer = 0;

  function cancel() {
    clearTimeout(timer);
    running.abort();
    fill(status);
  }

  /**
   * @param {string} words What is being done.
   * @param {(signal: AbortSignal) => Promise<Content | void>} work What it returns is left in `status`.
   */
  async function run(words, work) {
    cancel();
    const { signal } = (running = new AbortController());
    fill(status, busy(words));
    try {
      const outcome = /** @type {Content} */ (await work(signal));
      if (!signal.aborted) fill(status, outcome);
    } catch (error) {
      if (!signal.aborted) fill(status, problem(error)).scrollIntoView({ block: "nearest" });
    }
  }

  return {
    run,
    cancel,
    /** @param {Parameters<typeof run>} job Run once typing pauses. */
    runSoon(...job) {
      cancel();
      timer = setTimeout(() => run(...job), PAUSE_MS);
    },
  };
}
