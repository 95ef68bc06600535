// Tells a person who is looking elsewhere: by the tab's title and icon, the bar, and a notification if they want one.

import { find } from "./dom.js";
import { say } from "./say.js";
import { survey } from "./steady.js";

const toggle = find("button#notify");
const jump = find("button#jump");

/** @type {Notification | undefined} */
let shown;

const wanted = () => "Notification" in window && Notification.permission === "granted" && localStorage.getItem("notify") === "on";

/** @param {number} waiting */
export function showWaiting(waiting) {
  document.title = (waiting ? `(${waiting}) ` : "") + "rocheck desk";
  const icon = find("link#icon");
  const path = waiting ? "/page/icon-waiting.svg" : "/page/icon.svg";
  if (icon.getAttribute("href") !== path) {
    icon.href = path;
  }
  jump.hidden = !waiting;
  jump.textContent = waiting + " waiting";
  if (!waiting) {
    shown?.close();
  }
}

/**
 * notify is given no command, since the system keeps notifications and shows them on a locked screen.
 *
 * @param {string} title
 * @param {string} body
 */
export function notify(title, body) {
  if (!wanted() || !document.hidden && document.hasFocus()) {
    return;
  }
  shown?.close();
  try {
    shown = new Notification(title, { body, icon: "/page/icon-waiting.svg" });
    shown.onclick = () => focus();
  } catch { // as on Android
    setWanted(false);
    say("This browser does not let a page show notifications.", 8000);
  }
}

/** @param {boolean} on */
function setWanted(on) {
  localStorage.setItem("notify", on ? "on" : "off");
  toggle.ariaChecked = String(wanted());
}

toggle.hidden = !("Notification" in window);
toggle.ariaChecked = String(wanted());
toggle.onclick = async () => {
  const on = !wanted();
  if (on && await Notification.requestPermission() !== "granted") {
    say("The browser blocks notifications from this page. Allow them in its settings for this site.", 8000);
  }
  setWanted(on);
};
jump.onclick = () => {
  scrollTo(0, 0);
  survey();
};
