// Keeps the page in step with the desk.

/** @import { State } from "./api.js" */
import { notify, showWaiting } from "./alerts.js";
import { Refusal, stateAfter, takeToken } from "./api.js";
import { find } from "./dom.js";
import { showHistory } from "./history.js";
import "./keys.js";
import { showQueue } from "./queue.js";
import { showRules } from "./rules.js";
import { sessionName, showSessions } from "./sessions.js";

/**
 * showLink leaves what the page has shown where it is, with all that has been typed into it.
 *
 * @param {"Live" | "Locked" | "Offline"} link
 */
function showLink(link) {
  document.body.dataset.link = link;
  find("#locked").hidden = link !== "Locked";
  find("#offline").hidden = link !== "Offline";
  find("#desk").hidden &&= link !== "Live";
  const status = find("#link");
  if (status.textContent !== link) {
    status.textContent = link;
  }
}

/** @param {State} state */
function show(state) {
  showLink("Live");
  const newest = showQueue(state).at(-1);
  showSessions(state);
  showRules(state);
  showHistory(state);
  showWaiting(state.queue.length);
  if (newest) {
    notify(newest.title, `${sessionName(newest.session, state.sessions)} · ${state.queue.length} waiting`);
  }
}

takeToken();
addEventListener("hashchange", takeToken);

for (let revision = 0, failures = 0; ;) {
  try {
    const state = await stateAfter(revision);
    [revision, failures] = [state.revision, 0];
    show(state);
  } catch (error) {
    revision = 0;
    showLink(error instanceof Refusal && error.status === 401 ? "Locked" : "Offline");
    if (++failures === 2) { // One may be a hiccup.
      showWaiting(0);
      notify("The desk has stopped", "Start it again, and open the address that it prints.");
    }
    await new Promise((resume) => setTimeout(resume, 1500));
  }
}
