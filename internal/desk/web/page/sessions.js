// The sessions, with their tiers.

/** @import { Session, State } from "./api.js" */
import { change } from "./api.js";
import { button, el, fill, find, sync } from "./dom.js";

const tiers = { "always-ask": "Always ask", "reads-only": "Reads only", "all-tools": "All tools" };
const colours = 8;

/**
 * project returns as much of the end of a session's folder as tells it from the others.
 *
 * @param {Session} session
 * @param {Session[]} sessions
 */
function project({ root }, sessions) {
  /** @type {(path: string, parts: number) => string} */
  const end = (path, parts) => path.split(/[\\/]/).slice(-parts).join("/");
  let parts = 1;
  while (parts < root.length && sessions.some((other) => other.root !== root && end(other.root, parts) === end(root, parts))) {
    parts++;
  }
  return end(root, parts) || root || "no project yet";
}

/**
 * badge marks what belongs to a session: by its number as well as its colour, and by its project.
 *
 * @param {string} id
 * @param {Session[]} sessions
 */
export function badge(id, sessions) {
  const session = sessions.find((s) => s.id === id);
  if (!session) {
    return el("span.badge", el("b", id.slice(0, 8)));
  }
  return el("span.badge.colour-" + (session.number - 1) % colours, { title: `${session.root}\n${id}` },
    el("span.number", String(session.number)), el("b", el("bdi", project(session, sessions))));
}

/**
 * @param {string} id
 * @param {Session[]} sessions
 */
export function sessionName(id, sessions) {
  const session = sessions.find((s) => s.id === id);
  return session ? `Session ${session.number} (${project(session, sessions)})` : "The session";
}

/** @param {State} state */
export function showSessions(state) {
  // A new session goes last, so that it moves no other.
  const rows = sync(find("#sessions"), state.sessions, (session) => session.id, build);
  rows.forEach((row, i) => update(row, state.sessions[i], state));
  fill(find("#no-sessions"), state.hooked
    ? `None yet. The hook is installed for ${state.hooked.join(", ")}, so start an agent.`
    : ["None yet, and no agent’s settings here name the desk. Run ", el("code", "rocheck install --desk"), ", then start an agent."]);
}

/**
 * The controls show only what the desk has said, so a request that fails leaves them right.
 *
 * @param {Session} session
 */
function build({ id }) {
  /** @type {(tier: string, deletes: boolean) => unknown} */
  const set = (tier, deletes) => change("PUT", "sessions/" + encodeURIComponent(id), { tier, deletes });
  const deletes = button("switch", "Auto-approve deletes", () => set("all-tools", deletes.ariaChecked !== "true"));
  deletes.role = "switch";
  return el("li.session", el("h3"), el("p.context"),
    el("div.segments", { role: "group", ariaLabel: "Tier" }, Object.entries(tiers).map(([tier, label]) => {
      const choice = button(tier, label, () => choice.ariaPressed === "true" || set(tier, false));
      return choice;
    })),
    deletes);
}

/**
 * @param {HTMLElement} row
 * @param {Session} session
 * @param {State} state
 */
function update(row, session, { sessions, queue }) {
  const waiting = queue.filter((brief) => brief.session === session.id).length;
  fill(find("h3", row), badge(session.id, sessions), el("span.quiet", session.agent), waiting > 0 && el("span.count", waiting + " waiting"));
  fill(find("p", row), session.branch && el("span.branch", session.branch), session.prompt && el("q", { title: session.prompt }, session.prompt));
  for (const tier of Object.keys(tiers)) {
    find("." + tier, row).ariaPressed = String(tier === session.tier);
  }
  const deletes = find(".switch", row);
  deletes.ariaChecked = String(session.deletes);
  deletes.hidden = session.tier !== "all-tools";
}
