package cli

import (
	"io"
	"os"
	"time"

	"github.com/mattn/go-isatty"
	"github.com/schollz/progressbar/v3"
)

// progressTick is the spinner's pace. Work that ends before the first tick shows nothing.
const progressTick = 150 * time.Millisecond

// progress shows a spinner on standard error, if that is a terminal. stop erases it, and must come before other output.
func (a *App) progress(doing string) (stop func()) {
	if file, isFile := a.Stderr.(*os.File); !isFile || !isatty.IsTerminal(file.Fd()) || a.Getenv("TERM") == "dumb" {
		return func() {}
	}
	ticker := time.NewTicker(progressTick)
	erase := spin(a.Stderr, doing, ticker.C)
	return func() {
		ticker.Stop()
		erase()
	}
}

func spin(w io.Writer, doing string, ticks <-chan time.Time) (erase func()) {
	const dots = 14
	bar := progressbar.NewOptions(-1, progressbar.OptionSetWriter(w), progressbar.OptionSetDescription(doing), progressbar.OptionSpinnerType(dots))
	ending := make(chan struct{})
	go func() {
		defer close(ending)
		for shown := false; ; shown = true {
			select {
			case <-ticks:
				_ = bar.Add(1)
			case <-ending:
				if shown {
					_ = bar.Clear()
				}
				return
			}
		}
	}()
	return func() {
		ending <- struct{}{}
		<-ending
	}
}
