package cli

import (
	"bytes"
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

type outcome struct {
	code           int
	stdout, stderr string
}

// run runs the program in place, with only the given environment.
func run(env map[string]string, stdin string, args ...string) outcome {
	var stdout, stderr bytes.Buffer
	app := App{
		Version: "1.2.3", Stdin: strings.NewReader(stdin), Stdout: &stdout, Stderr: &stderr,
		Getenv: func(name string) string { return env[name] },
	}
	code := app.Run(context.Background(), args)
	return outcome{code, stdout.String(), stderr.String()}
}

func TestVersion(t *testing.T) {
	assert.Equal(t, outcome{0, "handofflint version 1.2.3\n", ""}, run(nil, "", "--version"))
}

func TestUnknownFlagCannotRun(t *testing.T) {
	assert.Equal(t, outcome{2, "", "handofflint: unknown flag: --loud\n"}, run(nil, "", "--loud"))
}
