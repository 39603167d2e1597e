package audit

import (
	"fmt"
	"math/rand"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/sketch"
)

func TestScoreProperties(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	score := func(screens ...[]string) float64 {
		page := sketch.Page("App")
		for _, names := range screens {
			page.Add(screenWith(names...))
		}
		report, lost := audited(t, page), 0.0
		for _, cost := range report.Costs {
			lost += cost.Points
		}
		require.InDelta(t, 100-report.ReadinessScore, lost, 1e-9, "the costs add up")
		return report.ReadinessScore
	}
	for i := 0; i < 100; i++ {
		var faults, mended, thirty []string
		high := false
		for n := 1 + random.Intn(40); n > 0; n-- {
			severity := []string{"low", "low", "medium", "high"}[random.Intn(4)]
			faults, high = append(faults, fmt.Sprint(severity, " ", random.Intn(20))), high || severity == "high"
		}
		for _, name := range faults {
			if name != faults[0] {
				mended = append(mended, name)
			}
		}
		for len(thirty) < 30 {
			thirty = append(thirty, faults[0])
		}
		before := score(faults)
		require.True(t, before > 0 && before < 100, "100 means no findings")
		require.True(t, !high || before < 85, "a high finding keeps it under 85")
		require.Greater(t, score(mended), before, "mending a finding raises it")
		require.GreaterOrEqual(t, score(faults[1:]), before, "mending one layer never lowers it")
		require.GreaterOrEqual(t, score(mended, faults), before)
		require.Equal(t, before, score(faults, faults, faults), "size costs nothing")
		require.Less(t, 100-score(thirty), 1.3*(100-score(thirty[:1])), "thirty repeats cost little more than one")
	}
	assert.Equal(t, 100.0, score(nil))
}
