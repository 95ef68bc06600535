// The queue: a row for each card, of which one is open. A card that ends keeps its place until it is dismissed.

/** @import { Brief, State } from "./api.js" */
import { Card, row } from "./card.js";
import { el, find, sync } from "./dom.js";
import { ending } from "./history.js";
import { unsettle } from "./steady.js";

const maxEnded = 50; // beyond those with a draft

const list = find("#cards");

/** @type {Card[]} */
let cards = [];
/** @type {Card | undefined} */
let open;
/** @type {State} */
let latest;

const waiting = () => cards.filter((card) => !card.ended);
const clearable = () => cards.filter((card) => card.ended && !card.hasDraft());

/**
 * showQueue returns the cards that are new.
 *
 * @param {State} state
 */
export function showQueue(state) {
  latest = state;
  const arrived = state.queue.filter((brief) => !cards.some((card) => card.id === brief.id));
  arrived.forEach(add);
  cards.forEach(update);
  clearable().slice(0, -maxEnded).forEach(dismiss);

  // A lone card opens by itself, but no card takes the keys by arriving. A tab that nobody sees goes back to the overview.
  if (arrived.length > 0 && !pickedCard() && !open?.hasDraft()) {
    if (waiting().length === 1) {
      show(waiting()[0]);
    } else if (document.hidden) {
      show(undefined);
    }
  }
  sync(find("#reviews"), state.reviews, (brief) => brief.id, (brief) =>
    el("li.head", row(brief, state.sessions), el("span.quiet", "With the reviewer")));
  showCounts();
  return arrived;
}

/** @param {Brief} brief */
function add(brief) {
  const card = new Card(brief, { pick: () => pick(card), dismiss: () => dismiss(card), answered: () => showQueue(latest) });
  cards.push(card);
  list.append(card.element);
}

/** @param {Card} card */
function update(card) {
  const brief = latest.queue.find(({ id }) => id === card.id);
  if (brief) {
    card.update(brief, latest.sessions);
  } else if (card.answer === "sent" && !card.hasDraft()) {
    dismiss(card); // To answer it here is to dismiss it.
  } else if (card.answer !== "sending" && !card.ended) {
    const outcome = latest.outcomes.find(({ id }) => id === card.id);
    card.end(outcome ? ending(outcome, card.answer !== "sent") : "This card is no longer waiting.");
  }
}

/** @param {Card} card */
function dismiss(card) {
  const hadKeys = card.element.contains(document.activeElement);
  const next = cards.slice(cards.indexOf(card) + 1).find((other) => !other.ended) ?? waiting().findLast((other) => other !== card);
  cards = cards.filter((other) => other !== card);
  card.element.remove();
  if (card === open) {
    (hadKeys ? pick : show)(next);
  }
  showCounts();
}

function showCounts() {
  find("#count").textContent = String(waiting().length || "");
  find("#clear").hidden = clearable().length < 2;
  find("#calm").hidden = cards.length + latest.reviews.length > 0;
}

/** @param {Card | undefined} card */
function show(card) {
  if (card !== open) {
    open?.close();
    open = card;
    open?.open();
  }
}

/** @param {Card | undefined} card */
function pick(card) {
  show(card);
  if (card) {
    card.element.focus();
    unsettle(card.element);
  }
}

// pickedCard returns the element of the open card, if it has the focus and so the keys.
export function pickedCard() {
  return open?.element.contains(document.activeElement) ? open.element : undefined;
}

/** @param {1 | -1} step */
export function pickNext(step) {
  if (open && pickedCard()) {
    pick(cards[cards.indexOf(open) + step] ?? open);
  } else {
    pick(open && !open.ended ? open : waiting().at(step > 0 ? 0 : -1) ?? cards[0]);
  }
}

// startReply reports whether there is a card that a reply is plainly meant for.
export function startReply() {
  const card = open ?? (cards.length === 1 ? cards[0] : undefined);
  if (!card || card.ended) {
    return false;
  }
  show(card);
  card.showReply(true);
  return true;
}

find("button#clear").onclick = () => clearable().forEach(dismiss);
setInterval(() => cards.forEach((card) => card.tick()), 1000);
