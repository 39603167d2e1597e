package geom

import (
	"fmt"
	"math/rand"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestBoxesAgreeWithTheirPoints(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	whole := func(below int) float64 { return float64(random.Intn(below)) }
	for i := 0; i < 5000; i++ {
		a, b := Rect{whole(20), whole(20), 1 + whole(15), 1 + whole(15)}, Rect{whole(20), whole(20), 1 + whole(15), 1 + whole(15)}
		x, y := whole(35)+0.5, whole(35)+0.5
		require.Equal(t, a.Has(x, y) && b.Has(x, y), a.Intersect(b).Has(x, y))
		require.Equal(t, a.Overlaps(b), !a.Intersect(b).Empty())
		require.Equal(t, a.Has(x, y), a.Distance(x, y) == 0)
		require.True(t, a.Union(b).Holds(a, 0) && a.Union(b).Holds(b, 0))
	}
}

func TestContrastMatchesWCAG(t *testing.T) {
	assert.InDelta(t, 21, Contrast(Black.RGB(), White.RGB()), 1e-9)
	assert.InDelta(t, 4.478, Contrast(White.RGB(), RGB{0x77, 0x77, 0x77}), 1e-3)
	assert.InDelta(t, 3.998, Contrast(RGB{255, 0, 0}, White.RGB()), 1e-3)
}

func TestRoundGivesNoNegativeZero(t *testing.T) {
	assert.Equal(t, "0", fmt.Sprint(Round(-0.001)))
}
