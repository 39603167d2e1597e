import { keyHeaders } from "./keys.js";

/**
 * An error with what to do about it.
 * @param {string} message
 * @param {string} [hint]
 */
export function failure(message, hint) {
  return Object.assign(new Error(message), { hint });
}

/**
 * A failure has the answer's `status`, and its `key` is "api" when the server wants its API token.
 * @param {string} path
 * @param {RequestInit} [init]
 */
export async function request(path, init) {
  const response = await fetch(path, { ...init, headers: { ...init?.headers, ...keyHeaders(["api"]) } }).catch((error) => {
    throw init?.signal?.aborted ? error : failure("The server could not be reached", "Check that it is still running, then try again.");
  });
  if (response.ok) return response;
  const { error, hint } = await response.json().catch(() => ({}));
  if (!error) throw failure(`The server answered ${response.status}`, "A proxy in front of it may have refused the request.");
  throw Object.assign(failure(error, hint), { status: response.status }, response.headers.has("WWW-Authenticate") && { key: "api" });
}

/**
 * @param {string} path
 * @param {object} fields
 * @param {{source?: Source, signal?: AbortSignal, accept?: string}} [options]
 */
export async function post(path, fields, { source, signal, accept = "application/json" } = {}) {
  const json = JSON.stringify({ ...source?.fields, ...fields });
  // A saved file can be very large, so it is joined to the body as it is and never written out again.
  const body = source?.document ? new Blob([json.slice(0, -1), json === "{}" ? "" : ",", '"document":', source.document, "}"]) : json;
  const keys = { ...(source?.fields.url && keyHeaders(["figma"])), ...(path.endsWith("/vision") && keyHeaders(["gemini"])) };
  return request(path, { method: "POST", headers: { "Content-Type": "application/json", Accept: accept, ...keys }, body, signal });
}

/** @param {Parameters<typeof post>} call */
export async function ask(...call) {
  return (await post(...call)).json();
}

/**
 * Hands over each part of a UI message stream as it arrives. A stream that stops before `finish` is an error.
 * @param {Response} response
 * @param {(part: any) => void} onPart
 */
export async function readStream(response, onPart) {
  const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader();
  const decoder = new TextDecoder();
  let unread = "";
  for (;;) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (!value) throw failure("The review was cut short", "The connection closed before the end. Try again.");
    const lines = (unread + decoder.decode(value, { stream: true })).split("\n");
    unread = lines.pop() ?? "";
    for (const line of lines.filter((line) => line.startsWith("data: {"))) {
      const part = JSON.parse(line.slice("data: ".length));
      if (part.type === "data-error") throw failure(part.data.error, part.data.hint);
      if (part.type === "error") throw failure(part.errorText);
      if (part.type === "finish") return;
      onPart(part);
    }
  }
}
