// The keyboard. Text that misses its field must not answer a card, so the first sign of typing switches the
// shortcuts off, and a key that answers waits a moment to see whether it is the first letter of a word.

import { find } from "./dom.js";
import { pickedCard, pickNext, startReply } from "./queue.js";
import { say } from "./say.js";
import { survey, unsettle, wasSteady } from "./steady.js";

const wordGap = 400; // milliseconds, within which a further key makes a word

const notice = find("#keys-off");

/** @type {{ key: string, timer: number } | undefined} */
let pending;

/** @type {Record<string, ((event: KeyboardEvent) => void) | undefined>} */
const shortcuts = {
  j: () => pickNext(1),
  k: () => pickNext(-1),
  r() {
    if (!startReply()) {
      setTyping(true); // The reply is on its way.
      say("No card is open for a reply.");
    }
  },
  a: press,
  d: press,
  x: press,
};

/** @param {KeyboardEvent} event */
function press({ key, repeat, timeStamp }) {
  const card = pickedCard();
  const button = card?.querySelector(`button[aria-keyshortcuts=${key}]`);
  /** @param {string} why */
  const ignore = (why) => say(`Ignored “${key}”: ${why}.`);
  if (!card) {
    ignore("no card is picked. Press j, or click one");
  } else if (!(button instanceof HTMLElement)) {
    ignore("this card has no such button now");
  } else if (repeat || !wasSteady(button, timeStamp)) {
    unsettle(card); // A run of presses never gets through.
    ignore("this card had only just appeared or moved. Press it again");
  } else if (button.getBoundingClientRect().top > innerHeight) {
    button.scrollIntoView({ block: "nearest" });
    survey();
    ignore("the end of this card was out of sight. Press it again");
  } else {
    const timer = setTimeout(() => {
      pending = undefined;
      if (button.isConnected && pickedCard() === card) {
        button.click();
      } else {
        ignore("the card has changed");
      }
    }, wordGap);
    pending = { key, timer };
  }
}

/** @param {boolean} typing */
function setTyping(typing) {
  clearTimeout(pending?.timer);
  pending = undefined;
  if (notice.hidden === typing) {
    notice.hidden = !typing;
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key } = event;
  const typing = !notice.hidden;
  if (event.ctrlKey || event.metaKey || event.altKey || /** @type {Element} */ (event.target).matches("textarea, select, input")) {
    return;
  }
  if (key === "Escape") {
    setTyping(false);
  } else if (key === " " || key === "Enter") { // These press the button that has the focus.
    if (typing || pending) {
      event.preventDefault();
      setTyping(true);
    }
  } else if ([...key].length === 1 || ["Backspace", "Dead", "Process"].includes(key)) {
    event.preventDefault();
    const shortcut = shortcuts[key];
    if (pending?.key === key) {
      say(`Ignored the second “${key}”.`);
    } else if (typing || pending || !shortcut) {
      setTyping(true);
    } else {
      shortcut(event);
    }
  }
}

document.addEventListener("keydown", onKey);
document.addEventListener("pointerdown", () => setTyping(false));
