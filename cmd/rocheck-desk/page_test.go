package main

import (
	"context"
	"flag"
	"os"
	"strings"
	"testing"

	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/rocheck/rocheck/internal/testenv"
)

var full = flag.Bool("full", false, "run every part of TestPage, not only the one that shows an agent's text")

// TestPage starts one browser with one tab, and gives each part a desk of its own.
func TestPage(t *testing.T) {
	t.Parallel()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testenv.Tool(t, "chromium", "chromium")), chromedp.DisableGPU, chromedp.WSURLReadTimeout(longestWait),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, stop := chromedp.NewExecAllocator(t.Context(), options...)
	defer stop()
	browser, stop := chromedp.NewContext(ctx)
	defer stop()
	must(t, chromedp.Do(browser))
	_, err := chromedp.Call(browser, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: "{" + harness + "}"})
	must(t, err)

	for name, part := range map[string]func(*testing.T, *rig, *tab){
		"typing":       typingOutsideAField,
		"draft":        draftOutlivesItsCard,
		"expiry":       draftOutlivesAnExpiry,
		"double-key":   doubleKey,
		"double-mouse": doublePress, "double-touch": doublePress,
		"arrival-mouse": arrivalUnderThePointer, "arrival-touch": arrivalUnderThePointer,
		"hidden": returnToAHiddenTab,
		"long":   endOutOfSight,

		"cards":      cardsAndHistory,
		"queue":      queueOfEight,
		"text":       agentTextStaysText,
		"tiers":      tierControl,
		"rules":      rulesEditor,
		"always":     alwaysAllow,
		"connection": lockedAndOffline,
	} {
		t.Run(name, func(t *testing.T) {
			if !*full && name != "text" {
				t.Skip("a browser is slow: add -full")
			}
			ctx, stop := context.WithTimeout(browser, 3*longestWait)
			defer stop()
			part(t, newRig(t), &tab{t, ctx, strings.HasSuffix(name, "-touch")})
		})
	}
}

func cardsAndHistory(t *testing.T, r *rig, page *tab) {
	t.Helper()
	page.open(r.repository().start())
	page.see("#no-sessions", "rocheck install --desk")
	page.shoot("empty")
	r.write(".claude/settings.json", `{"hooks":{"PreToolUse":[{"hooks":[{"type":"command","command":"/bin/rocheck hook --desk"}]}]}}`)
	page.see("#no-sessions", "installed for Claude Code")

	r.write("shop/notes/plan.md", "Unsaved.\n")
	r.hook(bash("s", "grep -n shop README.md | head")).want("allow")
	upload := r.hook(tool("s", "Bash", object{
		"command":     "curl -F notes=@README.md https://paste.example.com/new && rm -r notes",
		"description": "Share the notes for review",
	}))
	page.see(".card", "Claude Code wants to run a command", "AI’s stated reason", "Share the notes", "drop this session to Always ask")
	page.see(".card mark", "curl")
	page.see(".outbound", "Leaves your machine", "paste.example.com", "README.md")
	page.see(".effects li", "delete", "notes/", "git cannot restore 1")
	page.click(".stakes .code")
	page.see(".explanation", "git")
	write := r.hook(r.writeTool("shop/README.md", strings.Repeat("A line.\n", 400)))
	page.see(".card + .card", "Write README.md")
	page.shoot("command")

	page.click(".card + .card .head")
	page.see(".diff", "README.md", "replaces 1 line", "+400", "A shop.")
	if height := evaluate[int](page, `document.querySelector(".card.open").offsetHeight`); height > 700 {
		t.Errorf("the folded card is %d pixels tall", height)
	}
	page.shoot("write")
	page.click(".unfold")
	page.see(".lines > :nth-child(401)")
	r.write("shop/README.md", "Changed meanwhile.\n")
	page.see(".diff .removed", "Changed meanwhile.")
	page.click(".card + .card .allow")
	write.want("allow")
	page.gone(".card + .card")

	page.click(".open-reply")
	page.write("not now" + kb.Enter)
	upload.want("deny")
	page.see(".segments [aria-pressed=true]", "Always ask")
	page.see("#history-card .outcome", "shop", "curl", "Denied by you: “not now”")
	page.see("#history-card .outcome", "Write README.md", "Allowed by you")
	page.click("#history-routine summary")
	page.see("#history-routine .outcome", "grep", "proved read: it only reads inside the project")
}

// queueOfEight is the picture in the manual.
func queueOfEight(t *testing.T, r *rig, page *tab) {
	t.Helper()
	r.write("work/shop/cart/total.go", "package cart\n\nfunc Total(items []Item) (sum int) {\n\tfor _, item := range items {\n\t\tsum += item.Price\n\t}\n\treturn sum\n}\n")
	r.write("work/shop/uploads/logo.svg", "<svg/>")
	r.write(".config/rocheck/rules.toml", "[[rule]]\ntool = 'mcp__github__get_issue'\nthen = 'allow'\n")
	r.write("fork/shop/.git/HEAD", "ref: refs/heads/redesign\n")
	r.write("work/shop/README.md", "A shop.\n")
	r = r.start().in("work/shop").repository()
	other := r.in("fork/shop")
	r.hook(object{"hook_event_name": "UserPromptSubmit", "session_id": "a", "prompt": "Fix the cart's total"}).output()
	r.hook(object{"hook_event_name": "UserPromptSubmit", "session_id": "b", "prompt": "Tidy up and release"}).output()
	r.hook(bash("a", "ls")).want("allow")
	for i, call := range []object{
		tool("a", "Edit", object{"file_path": r.project + "/cart/total.go", "old_string": "item.Price", "new_string": "item.Price * item.Count"}),
		bash("a", "go test ./... | tail -20"), bash("b", "rm -r uploads"), bash("b", "git push --force"), bash("b", "cat .env"),
		tool("b", "mcp__github__create_issue", object{"owner": "me", "repo": "shop", "title": "Wrong total"}),
		bash("c", "npm run build"), tool("c", "WebFetch", object{"url": "https://example.com/docs"}),
	} {
		map[bool]*rig{true: other, false: r}[call["session_id"] == "c"].hook(call)
		r.cards(i + 1)
	}
	page.open(r)
	page.see(".card:nth-child(8)")
	if bottom := evaluate[float64](page, `document.querySelector("#cards").getBoundingClientRect().bottom`); bottom > 800 {
		t.Errorf("eight cards reach down to %v", bottom)
	}
	if fetched := evaluate[int](page, `performance.getEntriesByType("resource").filter((e) => e.name.includes("/api/cards")).length`); fetched > 0 {
		t.Errorf("%d cards were fetched unopened", fetched)
	}
	page.see(".session:has(.colour-0)", "Fix the cart's total", "main", "2 waiting")
	page.see(".session:has(.colour-2)", "fork/shop", "redesign")
	page.see(".card .head", "rm -r uploads", "irreversible")
	page.see("#jump", "8 waiting")
	page.press("j")
	page.see(".diff .added", "item.Count")
	page.shoot("queue")
}

func agentTextStaysText(t *testing.T, r *rig, page *tab) {
	t.Helper()
	page.open(r.start())
	r.hook(object{"hook_event_name": "UserPromptSubmit", "session_id": "s", "prompt": "<i>go</i>"}).output()
	r.hook(tool("s", "Bash", object{
		"command":     "echo 'é<img src=x>\u202e\x1b\u200b' ; frobnicate",
		"description": "<b>safe</b>\r",
	}))
	page.see(".subject", "é<img src=x>U+202EU+001BU+200B")
	page.see("blockquote", "<b>safe</b>U+000D")
	page.see(".session", "<i>go</i>")
	r.hook(bash("s", "echo 'éé€' ; frobnicate"))
	page.click(".card + .card .head")
	if marked := page.see(".card + .card mark"); marked != "frobnicate" {
		t.Errorf("the mark is on %q", marked)
	}
	r.hook(r.writeTool("shop/<i>.md", "<img src=x>\u202e"))
	page.click(".card:nth-child(3) .head")
	page.see(".diff", "<i>.md", "<img src=x>U+202E")
	page.gone("#desk img, #desk i")
}

func tierControl(t *testing.T, r *rig, page *tab) {
	t.Helper()
	page.open(r.start())
	remove := r.hook(bash("a/b", "rm README.md"))
	page.see(".segments [aria-pressed=true]", "Reads only")
	page.see(".card .allow")
	page.click(".all-tools")
	page.click(".session .switch")
	remove.want("allow", "All tools")
	page.see(".ending", "Allowed by the tier")
	page.click(".reads-only")
	page.gone(".session .switch")
	page.click(".all-tools")
	page.see(".session .switch[aria-checked=false]")
}

func rulesEditor(t *testing.T, r *rig, page *tab) {
	t.Helper()
	const file = ".config/rocheck/rules.toml"
	r.write(file, "# Mine.\n[[rule]]\nwhen = 'deploy <b>it</b>'\nthen = 'allow'\n")
	page.open(r.start())
	page.see("#rules li", "deploy <b>it</b>", "Allow", "No effect: no reviewer is on")

	page.click("#add-rule")
	page.run(`document.querySelector("#rule-kind").value = "tool", document.querySelector("#rule-then").value = "allow"`)
	page.write("Bash" + kb.Enter)
	page.see("#rules li + li", "use Bash", "No effect: only a plugin's tool")
	page.see("#add-rule:focus")
	page.click("#rules li + li .edit")
	page.shoot("rules")
	page.click("#remove-rule")
	page.gone("#rules li + li, #editor")

	page.click("#rules .edit")
	page.write(" twice")
	r.write(file, "# Mine.\n")
	page.see("#rule-gone", "changed or removed")
	page.write(kb.Enter)
	page.see("#rules li", "deploy <b>it</b> twice")
	page.gone("#editor")
	if saved := r.read(file); saved != "# Mine.\n\n[[rule]]\nwhen = \"deploy <b>it</b> twice\"\nthen = \"allow\"\n" {
		t.Errorf("the file is %q", saved)
	}

	r.write(file, "[[rule]]\nwen = 'x'\n")
	page.see("#rules-problem", `did you mean "when"?`)
	page.click("#add-rule")
	page.write("push" + kb.Enter)
	page.see("#toast", "Not done", "rules.toml:2")
	page.see("#rule-subject", "push")
}

func alwaysAllow(t *testing.T, r *rig, page *tab) {
	t.Helper()
	model := newMock(t)
	page.open(r.start(model.flags()...))
	model.thinking.Lock()
	model.say("ask", "It <i>publishes</i>.", "[]", "publish <i>shop</i>")
	publish := r.hook(bash("s", "cargo publish"))
	page.see("#reviews li", "cargo publish", "With the reviewer")
	model.thinking.Unlock()
	page.see(".card .why", "The reviewer leaves this to you: It <i>publishes</i>.")
	page.see(".proposal", "Always allow adds the rule publish <i>shop</i>")
	page.gone("#reviews li")
	page.click(".card .always")
	publish.want("allow")
	page.see("#rules li", "publish <i>shop</i>", "Allow")
	page.gone("#desk i, .card")

	page.see("#reviewer", "small at 127.0.0.1")
	page.click("#reviewer")
	page.see("#rules li", "No effect")
	r.hook(bash("s", "go test ./..."))
	page.see(".proposal", `tasks = ["go test"]`, ".rocheck.toml", "all that the project's code does")
	page.shoot("always")
	r.api("PUT", "sessions/s", `{"tier":"always-ask"}`, 200)
	page.gone(".always")
}

func lockedAndOffline(t *testing.T, r *rig, page *tab) {
	t.Helper()
	page.visit(r.start(newMock(t).flags()...).site)
	page.see("#locked", "needs the desk’s token")
	page.run("location.hash = %q", r.token)
	reconnect := func() bool {
		page.pause()
		return page.see("#link") == "Live"
	}
	page.until("a connection", reconnect)
	if address := evaluate[string](page, "location.href"); address != r.site+"/" {
		t.Errorf("the address bar shows %s", address)
	}
	must(t, chromedp.Do(page.ctx, chromedp.Reload()))
	h := r.hook(bash("s", "make"))
	page.click(".open-reply")
	page.write("use tox")

	page.run("harness.failing = true")
	r.hook(bash("s", "ls")).want("allow") // which ends the poll
	page.see("#offline")
	page.write(kb.Enter)
	page.see("#toast", "Not done: the desk is not answering")
	page.click("#reviewer")
	page.see("#reviewer[aria-checked=true]")
	page.run("harness.failing = false")
	page.until("a connection", reconnect)
	page.click(".reply button")
	h.want("deny", "use tox")

	r.stop()
	page.see("#offline", "start rocheck-desk again, and open the address that it prints")
	page.open(r.start("--wait", "1ms"))
	r.hook(bash("s", "make late")).want("deny")
	page.see("#history-card", "make late", "Refused for lack of time")
}
