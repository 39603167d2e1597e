// Package chromium starts a headless browser for the tests and for `make images`. The product never imports it.
package chromium

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"

	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// ErrMissing means that no browser is installed.
var ErrMissing = errors.New("chromium is not on PATH (install it, or set HANDOFFLINT_CHROMIUM to a Chromium or Chrome binary)")

func find() (string, error) {
	if path := os.Getenv("HANDOFFLINT_CHROMIUM"); path != "" {
		return path, nil
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", ErrMissing
}

// Start opens a browser with an empty profile, and returns its first tab and the function that closes it.
func Start(parent context.Context) (context.Context, context.CancelFunc, error) {
	path, err := find()
	if err != nil {
		return nil, nil, err
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-sync", true),
		chromedp.Flag("force-color-profile", "srgb"),
		// Only loopback is ever loaded, so no other name is looked up.
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"),
		// Chromium will not start as root with its sandbox; everyone else keeps it.
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	)
	allocator, release := chromedp.NewExecAllocator(parent, options...)
	// chromedp reports every event of a newer browser that it cannot parse.
	tab, closeTab := chromedp.NewContext(allocator, chromedp.WithErrorf(func(string, ...interface{}) {}))
	stop := func() {
		// A graceful close lets the browser finish with its profile before that is removed.
		_ = chromedp.Cancel(tab)
		closeTab()
		release()
	}
	if err := chromedp.Run(tab); err != nil {
		closeTab()
		release()
		return nil, nil, fmt.Errorf("starting %s: %w", path, err)
	}
	return tab, stop, nil
}

// Evaluate stores the value of a JavaScript expression, or of its promise, in result, which may be nil.
func Evaluate(expression string, result interface{}) chromedp.Action {
	return chromedp.Evaluate(expression, result, func(params *runtime.EvaluateParams) *runtime.EvaluateParams {
		return params.WithAwaitPromise(true)
	})
}
