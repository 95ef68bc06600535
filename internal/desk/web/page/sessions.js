// The sessions with their tiers, and the recent outcomes.

/** @import { Outcome, Session } from "./api.js" */
import { change } from "./api.js";
import { baseName, el, find, sync } from "./dom.js";

const tiers = {
  "always-ask": ["Always ask", "Every call gets a card, reads too."],
  "reads-only": ["Reads only", "Proved reads run without a card, as does what a rule or the reviewer passes."],
  "all-tools": ["All tools", "Runs any program on trust. Known sends, secrets, sudo and settings still ask."],
};

/** @param {Session[]} sessions */
export function showSessions(sessions) {
  const newestFirst = sessions.toReversed();
  const rows = sync(find("#sessions"), newestFirst, (session) => session.id, build);
  rows.forEach((row, i) => update(row, newestFirst[i]));
}

/** @param {Session} session */
function build({ id }) {
  const form = el("form", {
    onchange() {
      change("PUT", "sessions/" + encodeURIComponent(id), { tier: form.tier.value, deletes: form.deletes.checked });
    },
  },
  el("div.segments", { role: "radiogroup", ariaLabel: "Tier" }, Object.entries(tiers).map(([value, [label]]) =>
    el("label", el("input", { type: "radio", name: "tier", value }), el("span", label)))),
  el("p.quiet"),
  el("label.toggle", el("input", { type: "checkbox", name: "deletes" }), "Auto-approve deletes"));
  return el("li.session", el("h3"), form);
}

/**
 * @param {HTMLElement} row
 * @param {Session} session
 */
function update(row, session) {
  const name = el("span", session.agent || "No calls yet", session.root && " · " + baseName(session.root));
  find("h3", row).replaceChildren(name, el("code.quiet", { title: session.id }, session.id.slice(0, 8)));
  find("p", row).textContent = tiers[session.tier][1];
  const { tier, deletes } = find("form", row);
  tier.value = session.tier;
  deletes.checked = session.deletes;
  deletes.disabled = session.tier !== "all-tools";
}

/** @type {Record<string, string | undefined>} */
const deciders = {
  always: "an always form",
  analyzer: "proved read",
  person: "by you",
  policy: "a listed read",
  scratch: "scratch work",
  task: "a task",
  grant: "a grant",
};

/** @param {Outcome[]} outcomes */
export function showOutcomes(outcomes) {
  sync(find("#outcomes"), outcomes, (outcome) => outcome.time + outcome.summary, (outcome) => {
    const allowed = outcome.decision === "allow";
    const clock = new Date(outcome.time).toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
    return el(allowed ? "li.outcome.allowed" : "li.outcome",
      el("code", outcome.summary),
      el("time.quiet", { dateTime: outcome.time }, clock),
      el("p.quiet", el("b", allowed ? "Allowed" : "Refused"), " · ", deciders[outcome.by] ?? outcome.reason));
  });
}
