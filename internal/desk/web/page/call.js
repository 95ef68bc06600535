// What an open card says of its call.

/** @import { Effect, Finding, OpenCard, Send } from "./api.js" */
/** @import { Child } from "./dom.js" */
import { showDiff } from "./diff.js";
import { el } from "./dom.js";

/** @param {OpenCard} card */
export function describeCall(card) {
  const { findings = [], stakes = [], diffs } = card;
  // An effect that is no more than a finding or a diff is not said twice. Through a link, it names another file than the diff.
  const effects = card.effects?.filter(({ target, note = "" }) =>
    target ? note || !diffs?.some(({ file }) => file.replaceAll("\\", "/") === target) : ![...findings, ...stakes].some(({ message }) => note.startsWith(message))) ?? [];
  return [
    !diffs && subject(card),
    stakes.length > 0 && el("ul.stakes", stakes.map((stake) => finding(stake, card))),
    effects.length > 0 && el("section", el("h4", "What it would do"), el("ul.effects", effects.map(effect))),
    diffs?.map(showDiff),
    card.withheld && el("p.quiet", "This changes a secret, so neither the old contents nor the new are shown."),
    card.effect.sends?.map(outbound),
    el("section",
      el("h4", "Why it paused"),
      el("ul.why", findings.map((found) => finding(found, card)), card.why?.map((why) => el("li", why)))),
    card.intent && el("section", el("h4", "AI’s stated reason"), el("blockquote", card.intent)),
    details(card),
  ];
}

/**
 * subject is never cut short: what is hidden could be what matters.
 *
 * @param {OpenCard} card
 */
function subject(card) {
  if (card.command) {
    const code = el("code", marked(card.command, card.findings ?? []));
    if (card.kind === "read") {
      return el("section", el("pre.subject", code), el("p.quiet", `The ${card.tool} tool, written as a command`));
    }
    return el("section", el("pre.subject.shell", code), card.dir !== card.root && el("p.quiet", "in " + card.dir));
  }
  return el("pre.subject", card.files?.join("\n") || card.tool);
}

/**
 * marked highlights the findings, whose spans count bytes and may overlap.
 *
 * @param {string} command
 * @param {Finding[]} findings
 */
function marked(command, findings) {
  const bytes = new TextEncoder().encode(command);
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const cuts = [...new Set([0, bytes.length, ...findings.flatMap((f) => [f.start, f.end])])].sort((a, b) => a - b);
  return cuts.slice(1).map((end, i) => {
    const text = decoder.decode(bytes.subarray(cuts[i], end));
    const found = findings.find((f) => f.start <= cuts[i] && end <= f.end);
    return found ? el("mark", { title: found.code }, text) : text;
  });
}

/** @param {Effect} effect */
function effect({ op, target, note }) {
  const name = el("b", op);
  name.dataset.op = op;
  return el("li", name, el("span", target && el("code", target), note && el("span.quiet", target && " · ", note)));
}

/**
 * @param {Finding} finding
 * @param {OpenCard} card
 */
function finding({ message, code, hint }, { codes }) {
  const text = codes[code]?.text.split("`").map((part, i) => i % 2 ? el("code", part) : part);
  const explanation = el("p.explanation", { hidden: true }, el("b", codes[code]?.title ?? code), text);
  const toggle = el("button.code", {
    type: "button", ariaExpanded: "false", title: "Explain this code",
    onclick() {
      explanation.hidden = !explanation.hidden;
      toggle.ariaExpanded = String(!explanation.hidden);
    },
  }, code);
  return el("li.finding", message, " ", toggle, hint && el("p.quiet", hint), explanation);
}

/** @param {Send} send */
function outbound({ destination, preview, attachments }) {
  return el("section.outbound",
    el("h4", "Leaves your machine"),
    facts({ To: destination, Preview: preview, Attachments: attachments?.join("\n") }));
}

/**
 * details is open from the start where the arguments are all there is to go by.
 *
 * @param {OpenCard} card
 */
function details(card) {
  const open = card.kind === "edit" ? !card.diffs && !card.withheld : card.kind === "other" && !card.effect.sends;
  return el("details", { open },
    el("summary", "Full details"),
    facts({ Tool: card.tool, Project: card.root, Folder: card.dir, Session: card.session, Arguments: toolArguments(card.input) }));
}

/**
 * toolArguments writes texts out unescaped, so that an edit reads as it will in the file.
 *
 * @param {string} [input]
 */
function toolArguments(input = "") {
  try {
    return Object.entries(JSON.parse(input)).map(([name, value]) =>
      el("div", el("b", name + ": "), typeof value === "string" ? value : JSON.stringify(value, null, 2)));
  } catch {
    return input;
  }
}

/** @param {Record<string, Child>} values */
function facts(values) {
  return el("dl", Object.entries(values).map(([name, value]) => value && [el("dt", name), el("dd", value)]));
}
