package cli

import (
	"context"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
)

// version is set by the linker in release builds.
var version = "0.1.0-dev"

const auditGCPercent = 800

// Main runs the program on the real process, and returns its exit code.
func Main(connect Connect) int {
	// An audit keeps nearly all that it allocates and then ends, so collecting at the usual pace only costs time.
	if len(os.Args) > 1 && os.Args[1] == "audit" && os.Getenv("GOGC") == "" {
		debug.SetGCPercent(auditGCPercent)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	go func() {
		// A second signal ends a command that is slow to wind down.
		<-ctx.Done()
		stop()
	}()
	app := App{Version: version, Stdin: interruptible(ctx, os.Stdin), Stdout: os.Stdout, Stderr: os.Stderr, Getenv: os.Getenv, Connect: connect}
	return app.Run(ctx, os.Args[1:])
}
