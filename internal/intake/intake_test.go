package intake_test

import (
	"context"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/intake"
)

var oneMB = intake.Limit{What: "The input", Bytes: intake.MB}

func TestReadTextTakesUpToTheLimitWhetherOrNotItKnowsTheSize(t *testing.T) {
	for _, length := range []int{0, 1, 16 << 10, 16<<10 + 1, intake.MB, intake.MB + 1} {
		text := strings.Repeat("x", length)
		for _, size := range []int64{-1, int64(length)} {
			got, err := oneMB.ReadText(context.Background(), iotest.HalfReader(strings.NewReader(text)), size)
			if length > intake.MB {
				assert.EqualError(t, err, "The input is larger than the limit of 1 MB")
				continue
			}
			require.NoError(t, err)
			assert.Equal(t, text, string(got))
		}
	}
}

func TestReadTextDoesNotTakeACutOffInputForAWholeOne(t *testing.T) {
	for _, size := range []int64{-1, 100} {
		cut := io.MultiReader(strings.NewReader("start"), iotest.ErrReader(io.ErrUnexpectedEOF))
		_, err := oneMB.ReadText(context.Background(), cut, size)
		assert.ErrorIs(t, err, io.ErrUnexpectedEOF)
	}
}

func TestABudgetRefusesAtOnceAndRecovers(t *testing.T) {
	budget := intake.NewBudget(10 * intake.MB)
	first, endFirst := budget.Lease(context.Background())
	second, endSecond := budget.Lease(context.Background())
	require.NoError(t, intake.Reserve(first, 6*intake.MB))

	busy := apperr.From(intake.Reserve(second, 6*intake.MB))
	assert.Equal(t, apperr.Unavailable, busy.Code)
	assert.NotZero(t, busy.RetryAfter)
	assert.True(t, apperr.Is(intake.Reserve(first, 6*intake.MB), apperr.TooLarge), "waiting would never help")

	endFirst()
	assert.NoError(t, intake.Reserve(second, 6*intake.MB))
	assert.Error(t, intake.Reserve(first, 1), "a straggler must not leak bytes")
	endSecond()
	assert.Zero(t, budget.Used())
}
