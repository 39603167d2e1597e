package sandbox

import (
	"context"
	"io"
	"os"
	"os/exec"
	"time"
)

const (
	// maxCaptured bounds the output that is kept. It is far above what the model is shown, since secrets are blanked before that cut.
	maxCaptured = 4 << 20
	// drainTime is how long a process that escaped its group may keep the output open.
	drainTime = time.Second
)

// runToEnd returns a command's output, and leaves none of its children running.
func runToEnd(ctx context.Context, command *exec.Cmd) (string, error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return "", err
	}
	defer reader.Close()
	command.Stdout, command.Stderr = writer, writer
	inOwnGroup(command)
	err = command.Start()
	writer.Close()
	if err != nil {
		return "", err
	}

	captured := make(chan []byte, 1)
	go func() {
		output, _ := io.ReadAll(io.LimitReader(reader, maxCaptured)) // a read error only ends the output
		_, _ = io.Copy(io.Discard, reader)
		captured <- output
	}()
	exited := make(chan error, 1)
	go func() { exited <- command.Wait() }()
	select {
	case err = <-exited:
		killGroup(command)
	case <-ctx.Done():
		killGroup(command)
		err = <-exited
	}
	defer time.AfterFunc(drainTime, func() { reader.Close() }).Stop()
	return string(<-captured), err
}
