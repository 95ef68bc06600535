// The diff of one file, folded when it is long.

/** @import { Diff, Line } from "./api.js" */
import { button, el } from "./dom.js";

const foldAfter = { lines: 14, characters: 2000 };
const signs = { added: "+", removed: "−", kept: "", gap: "⋯" };

/** @param {Diff} diff */
export function showDiff({ file, change, note, added, removed, lines = [] }) {
  const long = lines.length > foldAfter.lines + 2 || lines.reduce((sum, { text }) => sum + text.length, 0) > foldAfter.characters;
  const table = el("div.lines", (long ? lines.slice(0, foldAfter.lines) : lines).map(line));
  table.classList.toggle("folded", long);
  const unfold = button("unfold", `Show all ${lines.length} lines`, () => {
    table.replaceWith(el("div.lines", lines.map(line)));
    unfold.remove();
  });
  return el("section.diff",
    el("header", el("code", file), el("b", change), el("span.quiet", el("ins", "+" + added), " ", el("del", "−" + removed))),
    note && el("p.quiet", note),
    table,
    long && unfold);
}

/** @param {Line} line */
function line({ kind, number, text }) {
  return el("div." + kind, el("span.number", String(number ?? "")), el("span.sign", signs[kind]), el("code", text));
}
