package main

import (
	"context"
	"io"
	"net"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/handofflint/handofflint/internal/server"
)

// shootWizard saves the audit of the sample, with its first finding open and the whole frame in view.
func shootWizard(tab context.Context, path string) error {
	config, err := server.ReadConfig(func(string) string { return "" })
	if err != nil {
		return err
	}
	config.Log = io.Discard
	api, err := server.New(config)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	ctx, stop := context.WithTimeout(tab, time.Minute)
	defer stop()
	go func() { _ = api.Serve(ctx, listener) }()

	var shot []byte
	err = chromedp.Run(ctx,
		chromedp.EmulateViewport(1440, 900, chromedp.EmulateScale(1.5)),
		emulation.SetEmulatedMedia().WithFeatures([]*emulation.MediaFeature{
			{Name: "prefers-color-scheme", Value: "light"}, {Name: "prefers-reduced-motion", Value: "reduce"},
		}),
		chromedp.Navigate("http://"+listener.Addr().String()),
		chromedp.Click(".sample", chromedp.ByQuery),
		chromedp.WaitVisible(".box", chromedp.ByQuery),
		chromedp.Click(".row-head", chromedp.ByQuery),
		chromedp.Evaluate(`document.querySelector('[aria-label="Fit the frame"]').click()`, nil),
		chromedp.CaptureScreenshot(&shot))
	if err != nil {
		return err
	}
	return save(path, shot)
}
