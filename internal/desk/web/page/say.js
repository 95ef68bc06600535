// Tells the person what came of a press.

import { el, find } from "./dom.js";

let timer = 0;

/**
 * @param {string} message
 * @param {number} [milliseconds]
 */
export function say(message, milliseconds = 4000) {
  const toast = find("#toast");
  toast.replaceChildren(el("span", message));
  clearTimeout(timer);
  timer = setTimeout(() => toast.replaceChildren(), milliseconds);
}
