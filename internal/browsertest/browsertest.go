// Package browsertest drives a page in real Chromium from a test.
package browsertest

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/chromium"
)

// patience bounds one step. It is generous, since a busy machine must not fail a test.
const patience = time.Minute

// Page is a browser tab whose methods fail the test on an error.
type Page struct {
	t   testing.TB
	tab context.Context

	mu     sync.Mutex
	faults []string
}

// Start opens a browser until the test ends, and skips the test if none is installed.
func Start(t testing.TB) *Page {
	t.Helper()
	tab, stop, err := chromium.Start(context.Background())
	if errors.Is(err, chromium.ErrMissing) {
		t.Skip(err)
	}
	require.NoError(t, err)
	t.Cleanup(stop)
	return watch(tab, t)
}

// Tab opens another tab in the same browser until t ends, which is much quicker than a new browser.
func (p *Page) Tab(t testing.TB) *Page {
	t.Helper()
	tab, closeTab := chromedp.NewContext(p.tab)
	t.Cleanup(closeTab)
	require.NoError(t, chromedp.Run(tab))
	return watch(tab, t)
}

func watch(tab context.Context, t testing.TB) *Page {
	p := &Page{t: t, tab: tab}
	chromedp.ListenTarget(tab, func(event interface{}) {
		p.mu.Lock()
		defer p.mu.Unlock()
		switch event := event.(type) {
		case *runtime.EventExceptionThrown:
			p.faults = append(p.faults, event.ExceptionDetails.Error())
		case *log.EventEntryAdded:
			if event.Entry.Source == log.SourceSecurity && event.Entry.Level == log.LevelError {
				p.faults = append(p.faults, event.Entry.Text)
			}
		}
	})
	return p
}

// Faults lists the uncaught exceptions and the breaches of the page's security policy so far.
func (p *Page) Faults() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return append([]string(nil), p.faults...)
}

// Run performs chromedp actions.
func (p *Page) Run(actions ...chromedp.Action) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.tab, patience)
	defer cancel()
	require.NoError(p.t, chromedp.Run(ctx, actions...), "page faults: %v", p.Faults())
}

// Open loads an address.
func (p *Page) Open(url string) {
	p.t.Helper()
	p.Run(chromedp.Navigate(url))
}

// Eval stores the value of a JavaScript expression, or of its promise, in result, which may be nil.
func (p *Page) Eval(expression string, result interface{}) {
	p.t.Helper()
	p.Run(chromium.Evaluate(expression, result))
}

// Wait returns once a JavaScript expression is truthy.
func (p *Page) Wait(expression string) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		var met bool
		if p.Eval("Boolean("+expression+")", &met); met {
			return
		}
	}
	var shown string
	p.Eval("document.body.innerText.slice(0, 2000)", &shown)
	require.FailNow(p.t, "never true: "+expression, "page faults: %v\nthe page shows:\n%s", p.Faults(), shown)
}

// shown is an expression for the first element that matches and is laid out.
func shown(selector string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%s)].find(e => e.getClientRects().length)", strconv.Quote(selector))
}

// Text waits for a CSS selector to be shown, and returns its text.
func (p *Page) Text(selector string) (text string) {
	p.t.Helper()
	p.Wait(shown(selector))
	p.Eval(shown(selector)+".innerText", &text)
	return text
}

// WaitText waits until what a CSS selector shows holds the text.
func (p *Page) WaitText(selector, text string) {
	p.t.Helper()
	p.Wait(fmt.Sprintf("%s?.innerText.includes(%s)", shown(selector), strconv.Quote(text)))
}

// Click waits for a CSS selector to be shown, and clicks its middle with the mouse.
func (p *Page) Click(selector string) {
	p.t.Helper()
	p.Wait(shown(selector))
	var at [2]float64
	p.Eval(`(e => {
		e.scrollIntoView({block: "nearest", inline: "nearest"});
		const box = e.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})(`+shown(selector)+`)`, &at)
	p.Run(chromedp.MouseClickXY(at[0], at[1]))
}

// Type replaces what a field holds, key by key.
func (p *Page) Type(selector, text string) {
	p.t.Helper()
	p.Wait(shown(selector))
	p.Eval("(e => { e.focus(); e.select(); })("+shown(selector)+")", nil)
	p.Press(text)
}

// Press sends keys, such as kb.Tab, to whatever has the focus.
func (p *Page) Press(keys string) {
	p.t.Helper()
	p.Run(chromedp.KeyEvent(keys))
}
