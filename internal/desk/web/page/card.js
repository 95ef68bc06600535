// One card: its row, its answers and the draft of a reply.

/** @import { Brief, OpenCard, Session } from "./api.js" */
import { change, fetchCard } from "./api.js";
import { describeCall } from "./call.js";
import { button, el, fill } from "./dom.js";
import { say } from "./say.js";
import { badge, sessionName } from "./sessions.js";
import { unsettle } from "./steady.js";

/**
 * row says whose a call is and what it is about.
 *
 * @param {Brief} brief
 * @param {Session[]} sessions
 */
export function row(brief, sessions) {
  return [
    badge(brief.session, sessions),
    el("code.gist", brief.subject),
    el("span.tags", brief.tags?.map((tag) => el("span.tag." + tag, tag))),
  ];
}

export class Card {
  /** @type {"sending" | "sent" | undefined} how far an answer from this page has got */
  answer;
  ended = false;

  /** @type {number | undefined} the version that the body shows, or is being fetched for */
  #shown;
  /** @type {Session[]} */
  #sessions = [];
  #brief;
  #queue;
  #clock = el("time.quiet", { title: "Time left until the call is refused" });
  #row = el("span.row");
  #head;
  #context = el("p.context");
  #body = el("div.body");
  #answers = el("div.choices");
  #draft = el("textarea", { required: true, rows: 2, ariaLabel: "Your reply", placeholder: "Tell the agent what to do instead" });
  #sendReply = button("deny", "Deny and send", () => this.#form.requestSubmit(), "Enter");
  #form = el("form.reply", { hidden: true }, this.#draft, this.#sendReply);

  /**
   * @param {Brief} brief
   * @param {{ pick(): void, dismiss(): void, answered(): void }} queue
   */
  constructor(brief, queue) {
    this.id = brief.id;
    this.#brief = brief;
    this.#queue = queue;
    this.#head = el("button.head", { type: "button", ariaExpanded: "false", onclick: queue.pick }, this.#row, this.#clock);
    this.element = el("article.card", { tabIndex: -1, ariaLabel: brief.title },
      this.#head, el("header", el("h3", brief.title), this.#context), this.#body, el("footer", this.#answers, this.#form));
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.#send("reply", "Denied, with your reply.");
    };
    this.#draft.onkeydown = (event) => {
      if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
        event.preventDefault();
        this.#form.requestSubmit();
      } else if (event.key === "Escape") {
        this.showReply(false);
      }
    };
    this.tick();
  }

  /**
   * @param {Brief} brief
   * @param {Session[]} sessions
   */
  update(brief, sessions) {
    this.#brief = brief;
    this.#sessions = sessions;
    const session = sessions.find(({ id }) => id === brief.session);
    fill(this.#row, row(brief, sessions));
    fill(this.#context, session?.branch && el("span.branch", session.branch), session?.prompt && el("q", session.prompt));
    this.#load();
  }

  open() {
    this.#head.ariaExpanded = "true";
    this.element.classList.add("open");
    this.#load();
  }

  close() {
    this.#head.ariaExpanded = "false";
    this.element.classList.remove("open");
    this.#shown = undefined;
    if (!this.ended) {
      this.#body.replaceChildren();
      this.#answers.replaceChildren();
    }
  }

  /** @param {string} reason */
  end(reason) {
    this.ended = true;
    this.element.classList.add("ended");
    this.#clock.textContent = "ended";
    this.#keepingFocus(() => {
      this.#sendReply.remove();
      this.#answers.replaceChildren(
        el("div.ending", { role: "status" }, el("p", reason, this.hasDraft() && " The draft below was not sent."), button("dismiss", "Dismiss", this.#queue.dismiss, "x")));
    });
    this.#form.hidden &&= !this.hasDraft();
  }

  hasDraft() {
    return this.#draft.value.trim() !== "";
  }

  /** @param {boolean} shown */
  showReply(shown) {
    this.#form.hidden = !shown && !this.ended;
    (shown ? this.#draft : this.element).focus();
    unsettle(this.#answers);
  }

  tick() {
    if (!this.ended) {
      const left = Math.max(0, Math.round((Date.parse(this.#brief.expires) - Date.now()) / 1000));
      this.#clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    }
  }

  // The bulk of a call comes only when its card is open, and the answers come with it.
  async #load() {
    const { version } = this.#brief;
    if (this.ended || !this.element.matches(".open") || this.#shown === version) {
      return;
    }
    this.#shown = version;
    const card = await fetchCard(this.id).catch(() => undefined);
    if (this.#shown !== version || this.ended) {
      return;
    }
    this.#keepingFocus(() => {
      this.#body.replaceChildren(card ? el("div.call", describeCall(card)) : el("p.problem", "This card could not be fetched. The page will try again."));
      this.#answers.replaceChildren(card ? this.#choices(card) : "");
    });
    if (!card) {
      this.#shown = undefined;
    } else if (this.element === document.activeElement) {
      this.element.scrollIntoView({ block: this.element.offsetHeight > innerHeight ? "start" : "nearest" });
    }
  }

  /** @param {() => void} replace */
  #keepingFocus(replace) {
    const hadFocus = this.element.contains(document.activeElement);
    replace();
    if (hadFocus && !this.element.contains(document.activeElement)) {
      this.element.focus({ preventScroll: true });
    }
  }

  /** @param {OpenCard} card */
  #choices(card) {
    const offer = offered(card);
    return el("div",
      card.cut
        ? el("p.problem", "This call is too long to show whole, so it cannot be allowed here.")
        : card.partial && el("p.problem", "One of this call’s texts is too long, so only its start is shown. If you allow the call, you allow the rest too."),
      el("div.answers",
        card.cut
          ? button("prompt", "Ask in the agent", () => this.#send("prompt", "Left to the agent’s own prompt."))
          : button("allow", "Allow once", () => this.#send("allow", "Allowed."), "a"),
        offer && button("always", "Always allow", () => this.#send("always", "Allowed, now and from now on.")),
        button("deny", "Deny", () => this.#send("deny", "Denied."), "d"),
        button("open-reply", "Reply", () => this.showReply(Boolean(this.#form.hidden)), "r")),
      offer && el("p.proposal", el("b", "Always allow"), offer),
      el("p.proposal", el("b", "Deny"), " and ", el("b", "Reply"), " drop this session to Always ask."));
  }

  /**
   * @param {string} answer
   * @param {string} done
   */
  async #send(answer, done) {
    if (this.answer || this.ended) {
      say(this.ended ? "Not sent: this card has ended." : "Ignored, since this card is already answered.");
      return;
    }
    const text = answer === "reply" ? this.#draft.value : undefined;
    this.answer = "sending";
    this.answer = await change("POST", "cards/" + this.id, { answer, text }) ? "sent" : undefined;
    if (this.answer) {
      const drops = answer === "deny" || answer === "reply";
      say(drops ? `${done} ${sessionName(this.#brief.session, this.#sessions)} is now at Always ask.` : done);
      this.#draft.value = this.#draft.value === text ? "" : this.#draft.value;
    }
    this.#queue.answered();
  }
}

/**
 * offered completes "Always allow ...".
 *
 * @param {OpenCard} card
 */
function offered({ always, permit }) {
  if (permit) {
    return [" adds ", el("code", permit.entry), " to ", el("code", permit.file), `. That trusts ${permit.trusts}.`];
  }
  return always && [" adds the rule ", el("q", always.when ?? ["use ", el("code", always.tool)]), ", for every agent."];
}
