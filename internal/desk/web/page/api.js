// The desk's JSON API, as the page uses it.

/**
 * @typedef {"always-ask" | "reads-only" | "all-tools"} Tier
 * @typedef {{
 *   id: string, number: number, agent: string, root: string, branch?: string, prompt?: string, tier: Tier, deletes: boolean,
 * }} Session
 * @typedef {{
 *   id: string, time: string, session: string, summary: string, group: string, decision: string, by: string,
 *   reason?: string, text?: string, added?: string,
 * }} Outcome
 * @typedef {{ id: string, when?: string, tool?: string, then: "ask" | "allow", idle?: string }} Rule
 * @typedef {{ code: string, start: number, end: number, message: string, hint?: string }} Finding
 * @typedef {{ destination: string, preview?: string, attachments?: string[] }} Send
 * @typedef {{ op: string, target?: string, note?: string }} Effect
 * @typedef {{ kind: "kept" | "removed" | "added" | "gap", number?: number, text: string }} Line
 * @typedef {{ file: string, change: string, note?: string, added: number, removed: number, lines?: Line[] }} Diff
 * @typedef {{ id: string, version: number, title: string, session: string, subject: string, tags?: string[], expires: string }} Brief
 * @typedef {{
 *   session: string, tool: string, kind: string, dir: string, root: string,
 *   command?: string, files?: string[], input?: string, intent?: string, partial?: boolean, cut?: boolean, withheld?: boolean,
 *   findings?: Finding[], stakes?: Finding[], codes: Record<string, { title: string, text: string } | undefined>,
 *   effect: { sends?: Send[] }, effects?: Effect[], diffs?: Diff[], why?: string[],
 *   always?: Omit<Rule, "id">, permit?: { entry: string, file: string, trusts: string },
 * }} OpenCard
 * @typedef {{
 *   revision: number, queue: Brief[], reviews: Brief[], sessions: Session[], outcomes: Outcome[], hooked?: string[],
 *   rules: { file: string, list: Rule[], problem?: string }, reviewer: { model?: string, on: boolean },
 * }} State
 */

import { say } from "./say.js";

// A Refusal is an error that the desk itself sent.
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

// The token leaves the address bar, where it could be seen or bookmarked, and lasts as long as the tab.
export function takeToken() {
  if (location.hash.length > 1) {
    sessionStorage.setItem("token", location.hash.slice(1));
    history.replaceState(null, "", "/");
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<unknown>}
 */
async function request(method, path, body) {
  const response = await fetch("/api/" + path, {
    method,
    headers: { Authorization: "Bearer " + sessionStorage.getItem("token") },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(20_000),
  });
  const result = await response.json();
  if (!response.ok) {
    throw new Refusal(result.error, response.status);
  }
  return result;
}

/**
 * stateAfter waits for the desk to move on from a revision.
 *
 * @param {number} revision
 */
export async function stateAfter(revision) {
  return /** @type {State} */ (await request("GET", "state?brief&after=" + revision));
}

/** @param {string} id */
export async function fetchCard(id) {
  return /** @type {OpenCard} */ (await request("GET", "cards/" + id));
}

/**
 * change sends a change, tells the person if it fails, and returns whether it was made.
 *
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
export async function change(method, path, body) {
  try {
    await request(method, path, body);
    return true;
  } catch (error) {
    say("Not done: " + (error instanceof Refusal ? error.message : "the desk is not answering"), 8000);
    return false;
  }
}
