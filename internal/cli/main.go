package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// version is set by the linker in release builds.
var version = "0.1.0-dev"

// Main runs the program on the real process, and returns its exit code.
func Main(connect Connect) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	go func() {
		// A second signal ends a command that is slow to wind down.
		<-ctx.Done()
		stop()
	}()
	app := App{Version: version, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Getenv: os.Getenv, Connect: connect}
	return app.Run(ctx, os.Args[1:])
}
