package apperr

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestFromShowsOnlySafeText(t *testing.T) {
	assert.Equal(t, "No such frame", From(fmt.Errorf("loading: %w", New(NotFound, "No such frame", ""))).Message)
	assert.Equal(t, "Internal error", From(fmt.Errorf("dial with token %s", "secret")).Message)
	assert.True(t, Is(fmt.Errorf("waiting: %w", context.DeadlineExceeded), Timeout))
}

func TestUsersTextStaysOneShortLine(t *testing.T) {
	assert.Equal(t, `"a\n`+strings.Repeat("é", 39)+`…"`, Quote("a\n"+strings.Repeat("é", 100)))
	assert.Equal(t, " [2Ja b ", Printable("\x1b[2Ja\nb\u202e"))
}
