package rules

import (
	"context"
	"fmt"
	"math/rand"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/scene"
	"github.com/handofflint/handofflint/internal/sketch"
)

func benchmarkAudit(b *testing.B, name string, saved []byte) {
	b.Run(name, func(b *testing.B) {
		b.SetBytes(int64(len(saved)))
		for i := 0; i < b.N; i++ {
			file, err := figma.Decode(saved)
			require.NoError(b, err)
			_, err = audit.Run(context.Background(), scene.New(file), nil, All(), audit.DefaultOptions())
			require.NoError(b, err)
		}
	})
}

// BenchmarkAudit times decoding and all the rules.
func BenchmarkAudit(b *testing.B) {
	for _, megabytes := range []int{1, 10} {
		benchmarkAudit(b, fmt.Sprint(megabytes, "MB"), sketch.Bulk(megabytes<<20))
	}
}

// BenchmarkAuditShapes has the shapes that tempt quadratic code, each at a tenth and at full size.
func BenchmarkAuditShapes(b *testing.B) {
	random := rand.New(rand.NewSource(1))
	scattered := func() (x, y float64) { return 20000 * random.Float64(), 20000 * random.Float64() }
	for _, shape := range []struct {
		name  string
		count int
		layer func(i int) *sketch.Layer
	}{
		{"sibling texts", 20000, func(i int) *sketch.Layer {
			return sketch.Text(fmt.Sprint("Row ", i), 16, float64(24*i), 80, 20).Fill("#999999")
		}},
		{"scattered texts and boxes", 20000, func(i int) *sketch.Layer {
			x, y := scattered()
			if i%2 == 0 {
				return sketch.Rect("Button", x, y, 20, 20, fmt.Sprintf("#%06x", random.Intn(1<<24)))
			}
			return sketch.Text("Label", x, y, 80, 20)
		}},
		{"stacked layers", 5000, func(i int) *sketch.Layer {
			if i%2 == 0 {
				return sketch.Rect("Wash", 0, 0, 300, 300, "#3558d4").Set("opacity", 0.01)
			}
			return sketch.Text("Label", 16, 100, 80, 20)
		}},
	} {
		for _, count := range []int{shape.count / 10, shape.count} {
			screen := sketch.Frame("Board", 0, 0, 20100, 500000).Fill("#ffffff")
			for i := 0; i < count; i++ {
				screen.Add(shape.layer(i))
			}
			benchmarkAudit(b, fmt.Sprint(count, " ", shape.name), screen.JSON())
		}
	}
	for _, depth := range []int{40, 400} {
		veiled := sketch.Frame("Core", 0, 0, 300, 300)
		for i := 0; i < depth; i++ {
			veiled = sketch.Frame("Veil", 0, 0, 300, 300).Paints(sketch.Gradient("#ffffff", "#eeeeee")).Set("opacity", 0.99).Add(
				sketch.Rect("Mask", 0, 0, 300, 300, "#000000").Set("isMask", true), sketch.Text("Label", 16, 100, 80, 20), veiled)
		}
		benchmarkAudit(b, fmt.Sprint(depth, " nested masks and opacities"), veiled.JSON())
	}
	for _, kilobytes := range []int{100, 1000} {
		var prose strings.Builder
		for prose.Len() < kilobytes*1000 {
			fmt.Fprintf(&prose, "Orders arrive within %d days of the confirmaton%c. ", random.Intn(90), 'a'+random.Intn(26))
		}
		benchmarkAudit(b, fmt.Sprint("one text of ", kilobytes, "KB"), sketch.Screen(sketch.Text(prose.String(), 16, 100, 300, 600)).JSON())
	}
}
