package vision

import (
	"bytes"
	"image"
	"image/png"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/sketch"
)

func TestOnlyTallRendersAreSliced(t *testing.T) {
	for size, want := range map[[2]int]int{{750, 1624}: 1, {1170, 2532}: 1, {2880, 2048}: 1, {750, 4000}: 3, {2880, 8000}: 3, {750, 50000}: MaxSlices} {
		assert.Equal(t, want, sliceCount(size[0], size[1]), size)
	}
}

func TestSlicesOverlapAndShowTheAreaThatTheyName(t *testing.T) {
	slices, err := Slices(renderOf(t, frameOf(sketch.Frame("Long page", 0, 1000, 40, 4000))))
	require.NoError(t, err)
	require.Len(t, slices, 3)
	assert.Equal(t, []float64{1000, 5000}, []float64{slices[0].Area.Y, slices[2].Area.Bottom()})
	for i, slice := range slices {
		picture, err := png.Decode(bytes.NewReader(slice.Data))
		require.NoError(t, err)
		assert.Equal(t, int(slice.Area.H), picture.Bounds().Dy())
		assert.Equal(t, uint8(int(slice.Area.Y)-1000), picture.(*image.Gray).Pix[0])
		if i > 0 {
			assert.Equal(t, float64(sliceOverlap), slices[i-1].Area.Bottom()-slice.Area.Y)
		}
	}
}

func TestARenderThatIsCutOffIsRefusedWhetherOrNotItIsSliced(t *testing.T) {
	for _, height := range []float64{400, 4000} {
		render := renderOf(t, frameOf(sketch.Frame("Page", 0, 0, 40, height)))
		render.Encoded = render.Encoded[:len(render.Encoded)-40]
		_, err := Slices(render)
		assert.True(t, apperr.Is(err, apperr.Invalid), err)
	}
}
