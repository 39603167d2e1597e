package cli

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestSpinnerShowsOnlyForLongWorkAndErasesItself(t *testing.T) {
	var shown bytes.Buffer
	ticks := make(chan time.Time)
	spin(&shown, "Auditing", ticks)()
	assert.Empty(t, shown.String())

	erase := spin(&shown, "Auditing", ticks)
	ticks <- time.Time{}
	erase()
	assert.Contains(t, shown.String(), "Auditing")
	assert.Regexp(t, `\r {8,}\r$`, shown.String())
	assert.False(t, strings.Contains(shown.String(), "\n"))
}

func TestProgressIsSilentOffATerminal(t *testing.T) {
	var shown bytes.Buffer
	stop := (&App{Stderr: &shown}).progress("Auditing")
	time.Sleep(2 * progressTick)
	stop()
	assert.Empty(t, shown.String())
}
