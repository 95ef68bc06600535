// The rules, and the reviewer that matches them.

/** @import { Rule, State } from "./api.js" */
import { change } from "./api.js";
import { baseName, button, el, fill, find, sync } from "./dom.js";

const actions = { ask: "Ask first", allow: "Allow" };
const reviewerSwitch = find("button#reviewer");
const add = find("button#add-rule");

// The one form stands apart from the list, so that no change of the list can take what is typed in it.
const form = find("form#editor");
const kind = find("select#rule-kind");
const subject = find("input#rule-subject");
const then = find("select#rule-then");

/** @type {string | undefined} the ID of the rule in the form, while it is in the file */
let editing;

/** @param {State} state */
export function showRules({ rules: { file, list, problem }, reviewer: { model, on } }) {
  reviewerSwitch.ariaChecked = String(on);
  reviewerSwitch.hidden = !model;
  fill(reviewerSwitch, el("span", "Reviewer: ", el("b", model)));
  find("#no-reviewer").hidden = Boolean(model);
  find("#unmatched").hidden = on || !list.some((rule) => rule.when && rule.then === "ask");
  fill(find("#rules-file"), "You may also edit ", el("code", { title: file }, baseName(file)), " by hand.");
  fill(find("#rules-problem"), problem, ". Until it is fixed, only reads and scratch work run without a card.");
  find("#rules-problem").hidden = !problem;
  find("#no-rules").hidden = list.length > 0 || Boolean(problem);
  sync(find("#rules"), list, (rule) => rule.id + rule.idle, build);
  if (editing && !problem && !list.some((rule) => rule.id === editing)) {
    setEditing(undefined);
    find("#rule-gone").hidden = false;
  }
}

/** @param {Rule} rule */
function build(rule) {
  const edit = button("edit", "Edit", () => open(rule));
  edit.ariaLabel = "Edit the rule: " + (rule.when ?? rule.tool);
  return el("li.rule",
    el("p", rule.when ?? ["use ", el("code", rule.tool)]),
    el("span.then." + rule.then, actions[rule.then]),
    edit,
    rule.idle && el("p.idle", `No effect: ${rule.idle}.`));
}

/** @param {string | undefined} id */
function setEditing(id) {
  editing = id;
  find("#remove-rule").hidden = !id;
  find("#rule-gone").hidden = true;
}

/** @param {Partial<Rule>} rule */
function open(rule) {
  setEditing(rule.id);
  kind.value = rule.tool ? "tool" : "when";
  subject.value = rule.when ?? rule.tool ?? "";
  then.value = rule.then ?? "ask";
  form.hidden = false;
  add.hidden = true;
  showExample();
  subject.focus();
}

function close() {
  editing = undefined;
  form.hidden = true;
  add.hidden = false;
  add.focus();
}

function showExample() {
  subject.placeholder = kind.value === "tool" ? "mcp__github__create_issue" : "comment on a pull request";
}

form.onsubmit = async (event) => {
  event.preventDefault();
  const rule = { [kind.value]: subject.value, then: then.value };
  if (await (editing ? change("PUT", "rules/" + editing, rule) : change("POST", "rules", rule))) {
    close();
  }
};
form.onkeydown = (event) => void (event.key === "Escape" && close());
kind.onchange = showExample;
add.onclick = () => open({});
find("button#cancel-rule").onclick = close;
find("button#remove-rule").onclick = async () => await change("DELETE", "rules/" + editing) && close();
reviewerSwitch.onclick = () => change("PUT", "reviewer", { on: reviewerSwitch.ariaChecked !== "true" });
