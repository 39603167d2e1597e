package cli

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOneInterruptEndsTheWaitForStandardInput(t *testing.T) {
	ctx, interrupt := context.WithCancel(context.Background())
	whole, err := io.ReadAll(interruptible(ctx, strings.NewReader("{}")))
	assert.NoError(t, err)
	assert.Equal(t, "{}", string(whole))

	silent, typist := io.Pipe()
	defer typist.Close()
	interrupt()
	_, err = io.ReadAll(interruptible(ctx, silent))
	assert.ErrorIs(t, err, errInterrupted)
}
