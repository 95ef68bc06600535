package main

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// These parts of TestPage try to give an answer that was not meant.

// queue sends each command from a session of its own, and waits for the page to show them in order.
func (p *tab) queue(r *rig, commands ...string) []*hook {
	p.t.Helper()
	var hooks []*hook
	for _, command := range commands {
		hooks = append(hooks, r.hook(bash(command, command)))
		p.see(".card .head", command)
	}
	return hooks
}

func typingOutsideAField(t *testing.T, r *rig, page *tab) {
	t.Helper()
	page.open(r.start())
	push := page.queue(r, "git push --force")[0]
	page.see(".allow")
	page.press("r")
	page.write("no, make a branch" + kb.Enter)
	push.want("deny", "replied: no, make a branch")
	page.gone(".card")

	page.hide(true) // so that neither card is open
	hooks := page.queue(r, "make one", "make two")
	page.hide(false)
	for key := range strings.SplitSeq("rno, make a bad", "") { // as slowly as can be
		page.press(key)
	}
	page.see("#keys-off", "shortcuts are off")
	page.press(kb.Escape)
	page.press("a")
	page.see("#toast", "no card is picked")

	page.press("j")
	page.see(".card.open:focus .allow")
	for _, text := range []string{"add a test", "don't", "a test", "Deny"} {
		page.pause()
		page.write(text)
		page.see("#keys-off")
		page.wantSent(1)
		page.press(kb.Escape)
	}

	page.run(`document.querySelector(".allow").focus()`)
	page.pause()
	page.write("no ")
	page.wantSent(1)
	page.press(kb.Escape)
	page.press("a")
	hooks[0].want("allow")
}

func draftOutlivesItsCard(t *testing.T, r *rig, page *tab) {
	t.Helper()
	page.open(r.start())
	page.queue(r, "make other")
	for reason, end := range map[string]func(*hook){
		"Allowed by you, elsewhere": func(*hook) { r.api("POST", "cards/"+r.cards(2)[1].ID, `{"answer":"allow"}`, 200) },
		"The agent stopped waiting": func(h *hook) { must(t, h.cmd.Process.Kill()) },
	} {
		h := page.queue(r, "make this")[0]
		page.click(".card + .card .head")
		page.click(".card + .card .open-reply")
		page.write("please ")
		end(h)
		page.see(".card + .card .ending", reason, "draft below was not sent")
		for key := range strings.SplitSeq("kad", "") {
			page.press(key)
		}
		page.write(kb.Enter)
		page.see("#toast", "this card has ended")
		page.click(".card .head")
		page.see(".card + .card textarea", "please kad")
		page.wantSent(0)
		page.click(".dismiss")
		page.gone(".card + .card")
	}
}

func draftOutlivesAnExpiry(t *testing.T, r *rig, page *tab) {
	t.Helper()
	page.open(r.start())
	page.queue(r, "make this")
	page.press("r")
	page.write("please ")

	// The test says when the card expires, by what the page's next poll brings.
	page.run(`((real) => window.fetch = async (path, options) => {
		const state = await (await real(path, options)).json();
		state.outcomes.forEach((o) => Object.assign(o, { decision: "refuse", by: "timeout", reason: "" }));
		return Response.json(state);
	})(fetch)`)
	page.queue(r, "make other")
	r.api("POST", "cards/"+r.cards(2)[0].ID, `{"answer":"deny"}`, 200)
	page.see(".ending", "Refused for lack of time")
	page.press("a")
	page.press("d")
	page.see("textarea", "please ad")
	page.wantSent(0)
}

func doubleKey(t *testing.T, r *rig, page *tab) {
	t.Helper()
	page.open(r.start())
	hooks := page.queue(r, "make one", "make two")
	page.press("j")
	page.see(".card:focus .answers")
	page.pause()
	page.write("dd")
	page.see("#toast", "Ignored the second “d”")
	page.pause()
	hooks[0].want("deny")
	page.see(".card:only-child:focus:has(.answers)", "make two")
	page.see("#toast", "Session 1 (shop) is now at Always ask")

	for _, key := range []string{"d", "a"} {
		page.write(key)
		page.see("#toast", "Ignored “"+key+"”", "only just appeared")
	}
	page.wantSent(1)
	page.press("a")
	hooks[1].want("allow")
}

func doublePress(t *testing.T, r *rig, page *tab) {
	t.Helper()
	page.open(r.start())
	hooks := page.queue(r, "make one", "make two")
	at := page.aim(".answers .deny")
	page.click(".answers .deny")
	hooks[0].want("deny")
	page.see(".card:only-child:has(.answers)", "make two")
	page.hit(at, 2)
	page.hit(page.aim(".answers .deny"), 1)
	page.see("#toast", "Ignored")
	page.wantSent(1)

	// Whatever takes the place of the last card is as deaf.
	at = page.aim(".allow")
	page.click(".allow")
	hooks[1].want("allow")
	page.gone(".card")
	page.hit(at, 2)
	if page.phone {
		page.hit(page.aim(".all-tools"), 1)
		page.see("#toast", "only just appeared or moved")
	} else {
		page.pause()
		page.hit(page.aim(".all-tools"), 2)
		page.see("#toast", "second half of a double click")
	}
	page.wantSent(2)
}

func arrivalUnderThePointer(t *testing.T, r *rig, page *tab) {
	t.Helper()
	page.open(r.start())
	r.hook(bash("old", "ls")).want("allow")
	at := page.aim(".all-tools")
	r.hook(bash("new", "ls")).want("allow")
	page.see(".session + .session")
	page.hit(page.aim(".session + .session .all-tools"), 1)
	page.see("#toast", "only just appeared")
	if !page.phone && page.aim(".all-tools") != at {
		t.Error("a new session has moved the old one")
	}

	page.pause()
	r.hook(bash("old", "rm -rf build"))
	page.hit(page.aim(".answers .allow"), 1)
	page.wantSent(0)
}

func returnToAHiddenTab(t *testing.T, r *rig, page *tab) {
	t.Helper()
	page.open(r.start())
	page.click("#notify")
	page.see("#notify[aria-checked=true]")
	page.hide(true)
	h := page.queue(r, "make --token=hunter2")[0]
	page.see(".allow")
	wantText(t, evaluate[string](page, `[document.title, document.querySelector("#icon").href, harness.notified].join("|")`),
		"(1) rocheck desk|", "/icon-waiting.svg|Claude Code wants to run a command: Session 1 (shop) · 1 waiting")

	page.pause()
	page.hide(false)
	page.hit(page.aim(".allow"), 1)
	page.see("#toast", "only just appeared")
	page.write("a")
	page.wantSent(0)
	page.click(".allow")
	h.want("allow")
}

func endOutOfSight(t *testing.T, r *rig, page *tab) {
	t.Helper()
	page.open(r.start())
	cut := r.hook(bash("s", "echo "+strings.Repeat("x", 65<<10)+"; rm -r ~"))
	page.see(".card footer", "too long to show whole")
	page.gone(".answers .allow")
	page.press("j")
	page.press("a")
	page.see("#toast", "no such button")
	page.click(".prompt")
	cut.want("ask")
	page.gone(".card")

	long := r.hook(bash("s", "make"+strings.Repeat("\n", 100)+"rm -r build"))
	page.see(".allow")
	page.press("j")
	page.run("scrollTo(0, 0)")
	page.press("a")
	page.see("#toast", "out of sight")
	page.wantSent(1)
	page.press("a")
	long.want("allow")
	page.gone(".card")

	r.hook(r.writeTool("shop/long.txt", strings.Repeat("x", 65<<10)))
	page.see(".card footer:has(.allow)", "only its start is shown")
}
