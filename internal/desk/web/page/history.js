// The history: what was decided, for whom and by whom.

/** @import { Outcome, State } from "./api.js" */
import { el, fill, find, sync } from "./dom.js";
import { badge } from "./sessions.js";

/** @type {Record<string, string | undefined>} */
const deciders = {
  always: "by your policy, which always allows this form",
  analyzer: "as a proved read: it only reads inside the project",
  grant: "by a grant in your policy",
  policy: "as a tool that your policy lists as a read",
  scratch: "as work inside your scratch folders",
  task: "by a task in your policy",
  timeout: "for lack of time",
};

/**
 * ending says in a sentence or two how a call ended.
 *
 * @param {Outcome} outcome
 * @param {boolean} [elsewhere] if a person answered, it was not on this page
 */
export function ending({ decision, by, reason = "", text, added }, elsewhere = false) {
  const allowed = decision === "allow";
  if (by === "person") {
    const what = allowed ? "Allowed" : decision === "prompt" ? "Left to the agent’s prompt" : "Denied";
    return `${what} by you${elsewhere ? ", elsewhere" : ""}${text ? `: “${text}”` : added ? `, adding ${added}.` : "."}`;
  }
  if (by === "withdrawn") {
    return "Withdrawn. " + reason;
  }
  return `${allowed ? "Allowed" : "Refused"} ${deciders[by] ?? "by the " + by}. ${reason}`;
}

/** @param {State} state */
export function showHistory({ outcomes, sessions }) {
  for (const group of ["card", "passed", "routine"]) {
    const shown = outcomes.filter((outcome) => outcome.group === group);
    const part = find("#history-" + group);
    part.hidden = shown.length === 0;
    const rows = sync(find("ul", part), shown, (outcome) => outcome.id, build);
    rows.forEach((row, i) => fill(find(".whose", row), badge(shown[i].session, sessions)));
  }
  find("#no-history").hidden = outcomes.length > 0;
}

/** @param {Outcome} outcome */
function build(outcome) {
  const clock = new Date(outcome.time).toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
  const [first, ...rest] = ending(outcome).split(" ");
  return el(outcome.decision === "allow" ? "li.outcome.allowed" : "li.outcome",
    el("span.whose"),
    el("code.gist", { title: outcome.summary }, outcome.summary),
    el("time.quiet", { dateTime: outcome.time }, clock),
    el("p.quiet", el("b", first), " ", rest.join(" ")));
}
