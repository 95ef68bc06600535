// Keeps any control from acting just after it has appeared or moved, since the press was then meant for something else.

import { say } from "./say.js";

const settling = 500; // milliseconds
const controls = "button, summary";

/** @type {WeakMap<Element, { place: string, since: number }>} */
const seen = new WeakMap();

/** @type {number | undefined} when the pointer went down. A screen reader clicks without that. */
let pressed;

/**
 * survey notes where each control is on the screen. Whatever changes the page sets it off, so no part has to remember to.
 *
 * @param {boolean} [scrolled] the person has moved the page, and knows it
 */
export function survey(scrolled = false) {
  for (const control of document.querySelectorAll(controls)) {
    const { x, y, width, height } = control.getBoundingClientRect();
    const place = [x, y, width, height].map(Math.round).join();
    const before = seen.get(control);
    if (before && (scrolled || before.place === place)) {
      before.place = place;
    } else {
      restart(control, place);
    }
  }
}

/**
 * @param {Element} control
 * @param {string} place
 */
function restart(control, place) {
  seen.set(control, { place, since: performance.now() });
  if (control.matches(".answers button")) {
    control.animate({ opacity: [0.45, 0.45, 1], offset: [0, 0.85, 1] }, settling);
  }
}

/**
 * unsettle treats the controls in a part of the page as if they had just appeared.
 *
 * @param {ParentNode} part
 */
export function unsettle(part) {
  survey();
  part.querySelectorAll(controls).forEach((control) => restart(control, seen.get(control)?.place ?? ""));
}

/**
 * wasSteady reports whether a control had been in its place for a while, at some time.
 *
 * @param {Element} control
 * @param {number} time
 */
export function wasSteady(control, time) {
  return !document.hidden && time - (seen.get(control)?.since ?? time) >= settling;
}

/** @param {MouseEvent} event */
function onClick(event) {
  const control = /** @type {Element} */ (event.target).closest(controls);
  const byPointer = event.detail > 0;
  const fromField = !byPointer && document.activeElement?.matches("input"); // Enter, which clicks the form's button
  const time = byPointer ? pressed ?? event.timeStamp : event.timeStamp;
  pressed = undefined;
  if (!control || fromField) {
    return;
  }
  const steady = wasSteady(control, time);
  if (!steady || event.detail > 1) {
    event.preventDefault();
    event.stopImmediatePropagation();
    say(steady ? "Ignored the second half of a double click." : "Ignored, since that had only just appeared or moved. Press it again.");
  }
}

new MutationObserver(() => survey()).observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
addEventListener("resize", () => survey());
addEventListener("scroll", () => survey(true), true);
addEventListener("pointerdown", (event) => pressed = event.timeStamp, true);
addEventListener("click", onClick, true);
document.addEventListener("visibilitychange", () => unsettle(document));
