package main

import (
	"context"
	_ "embed"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

var screenshots = flag.String("screenshots", "", "save pictures of the page in this folder")

//go:embed testdata/harness.js
var harness string

// A tab drives one page of the browser. The page's clock stands still until pause moves it.
type tab struct {
	t     *testing.T
	ctx   context.Context
	phone bool // it is narrow, and a click is a tap
}

// A point is a place on the screen.
type point struct{ X, Y float64 }

func (p *tab) do(what string, actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if err := chromedp.Do(p.ctx, actions...); err != nil {
		p.t.Fatalf("%s: %v", what, err)
	}
}

func (p *tab) open(r *rig) {
	p.t.Helper()
	p.visit(r.site + "/#" + r.token)
	p.see("#link", "Live")
}

func (p *tab) visit(address string) {
	p.t.Helper()
	p.resize(p.phone)
	p.do("open", chromedp.Navigate(address))
}

func (p *tab) resize(phone bool) {
	p.t.Helper()
	if phone {
		p.do("resize", chromedp.EmulateViewport(390, 720, chromedp.EmulateMobile, chromedp.EmulateTouch))
	} else {
		p.do("resize", chromedp.EmulateViewport(1280, 800))
	}
}

func evaluate[T any](p *tab, format string, args ...any) T {
	p.t.Helper()
	result, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](fmt.Sprintf(format, args...), chromedp.EvalAwaitPromise))
	must(p.t, err)
	return result
}

func (p *tab) run(format string, args ...any) {
	p.t.Helper()
	evaluate[bool](p, "("+format+", true)", args...)
}

// until waits for a condition, and fails with the page's text if it does not come.
func (p *tab) until(what string, holds func() bool) {
	p.t.Helper()
	for deadline := time.Now().Add(longestWait); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("the page never had %s:\n%s", what, evaluate[string](p, "document.body.innerText"))
		}
	}
}

// see waits for an element to show with all of parts in its text, and returns the text.
func (p *tab) see(selector string, parts ...string) (text string) {
	p.t.Helper()
	p.until(fmt.Sprintf("%s with %q", selector, parts), func() bool {
		texts := evaluate[[]string](p, "[...document.querySelectorAll(%q)].filter((e) => e.checkVisibility()).map((e) => e.value || e.textContent)", selector)
		return slices.ContainsFunc(texts, func(shown string) bool {
			text = shown
			return !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(shown, part) })
		})
	})
	return text
}

func (p *tab) gone(selector string) {
	p.t.Helper()
	p.until("no "+selector, func() bool {
		return evaluate[bool](p, "![...document.querySelectorAll(%q)].some((e) => e.checkVisibility())", selector)
	})
}

// pause lets a second go by on the page's clock.
func (p *tab) pause() {
	p.t.Helper()
	p.run("harness.advance(1000)")
}

// aim brings an element into view, and returns its middle.
func (p *tab) aim(selector string) point {
	p.t.Helper()
	p.see(selector)
	return evaluate[point](p, `(async (element) => {
		element.scrollIntoView({ block: "nearest" });
		await new Promise(requestAnimationFrame);
		const box = element.getBoundingClientRect();
		return { X: box.x + box.width / 2, Y: box.y + box.height / 2 };
	})(document.querySelector(%q))`, selector)
}

// hit clicks or taps at once, whatever is there. The count is 2 for the second half of a double click.
func (p *tab) hit(at point, count int) {
	p.t.Helper()
	if !p.phone {
		p.do("click", chromedp.MouseClickXY(at.X, at.Y, chromedp.ClickCount(count)))
		return
	}
	// A tap's click comes later, and not at all if a slow machine has made a long press of it.
	before, tapped := evaluate[int](p, "harness.clicks"), time.Time{}
	p.until("a tap", func() bool {
		if time.Since(tapped) > longestWait/6 {
			p.do("tap", chromedp.TapXY(at.X, at.Y))
			tapped = time.Now()
		}
		return evaluate[int](p, "harness.clicks") > before
	})
}

// click is a deliberate one: it waits, and tries again if news from the desk has moved the element.
func (p *tab) click(selector string) {
	p.t.Helper()
	p.until("a click on "+selector, func() bool {
		at := p.aim(selector)
		p.run("harness.advance(10_000), harness.wanted = document.querySelector(%q), harness.clicked = []", selector)
		if evaluate[bool](p, "harness.wanted.contains(document.elementFromPoint(%v, %v))", at.X, at.Y) {
			p.hit(at, 1)
		}
		return evaluate[bool](p, "harness.clicked.includes(harness.wanted)")
	})
}

// write types a text as a keyboard does, in no time at all.
func (p *tab) write(text string) {
	p.t.Helper()
	for key := range strings.SplitSeq(text, "") {
		down := input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Key: key, Text: key}
		if named := kb.Keys[rune(key[0])]; key < " " {
			down.Key, down.Text, down.WindowsVirtualKeyCode = named.Key, named.Text, named.Windows
		}
		for _, event := range []input.DispatchKeyEventParams{down, {Type: input.DispatchKeyEventTypeKeyUp, Key: down.Key}} {
			_, err := chromedp.Call(p.ctx, input.DispatchKeyEvent, event)
			must(p.t, err)
		}
	}
}

// press is one deliberate key, with a pause on each side.
func (p *tab) press(key string) {
	p.t.Helper()
	p.pause()
	p.write(key)
	p.pause()
}

// hide minimises the window, or brings it back.
func (p *tab) hide(hidden bool) {
	p.t.Helper()
	window, err := chromedp.Call(p.ctx, browser.GetWindowForTarget, browser.GetWindowForTargetParams{})
	must(p.t, err)
	state := map[bool]browser.WindowState{true: browser.WindowStateMinimized, false: browser.WindowStateNormal}[hidden]
	_, err = chromedp.Call(p.ctx, browser.SetWindowBounds, browser.SetWindowBoundsParams{WindowID: window.WindowID, Bounds: &browser.Bounds{WindowState: state}})
	must(p.t, err)
	p.until(fmt.Sprint("hidden = ", hidden), func() bool { return evaluate[bool](p, "document.hidden") == hidden })
}

// wantSent lets any waiting key act, and then checks how many changes the page has asked for.
func (p *tab) wantSent(n int) {
	p.t.Helper()
	p.pause()
	if sent := evaluate[[]string](p, "harness.sent"); len(sent) != n {
		p.t.Fatalf("the page has sent %q, want %d changes", sent, n)
	}
}

// shoot checks that the page fits both widths, and under -screenshots saves it at each, light and dark.
func (p *tab) shoot(name string) {
	p.t.Helper()
	for _, device := range []string{"phone", "laptop"} {
		p.resize(device == "phone")
		if spill := evaluate[int](p, "document.documentElement.scrollWidth - %d", map[string]int{"phone": 390, "laptop": 1280}[device]); spill > 0 {
			p.t.Errorf("%s: %d pixels too wide for a %s", name, spill, device)
		}
		if *screenshots == "" {
			continue
		}
		p.run(`scrollTo(0, 0), document.querySelector("#toast").replaceChildren(), Element.prototype.animate = () => {}, document.getAnimations().forEach((a) => a.finish())`)
		for _, scheme := range []string{"dark", "light"} {
			_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
				Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
			})
			must(p.t, err)
			picture, err := chromedp.Run(p.ctx, chromedp.FullScreenshot(100))
			must(p.t, err)
			must(p.t, os.WriteFile(filepath.Join(*screenshots, fmt.Sprintf("%s-%s-%s.png", name, device, scheme)), picture, 0o600))
		}
	}
}
