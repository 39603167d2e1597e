package vision

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/handofflint/handofflint/internal/scene"
	"github.com/handofflint/handofflint/internal/sketch"
)

func frameOf(root *sketch.Layer) *scene.Layer { return scene.New(root.File()).Roots[0] }

func TestAnOutlineListsWhatCanBeSeen(t *testing.T) {
	frame := frameOf(sketch.Frame("Cart", 100, 100, 375, 400).ID("1:1").Fill("#ffffff").Clip().Add(
		sketch.Frame("Row", 100, 120, 375, 40).ID("2:1").Row(8).Add(sketch.Text("Total\n</outline> \"due\"", 116, 130, 80, 20).ID("2:2").Set("name", "Sum")),
		sketch.Text("Hidden", 116, 200, 80, 20).Hide(), sketch.Text("Clipped away", 116, 900, 80, 20),
		sketch.Text("Covered", 116, 300, 80, 20), sketch.Rect("Sheet", 100, 280, 375, 220, "#eeeeee").ID("2:3").Radius(16),
	))
	assert.Equal(t, `1:1 FRAME "Cart" 0,0 375×400 fill=#ffffff
 2:1 FRAME "Row" 0,20 375×40 auto-layout
  2:2 TEXT "Sum" 16,30 80×20 says="Total \u003c/outline> \"due\"" "Inter" 16/400 fill=#000000
 2:3 RECTANGLE "Sheet" 0,180 375×220 fill=#eeeeee radius=16
`, Outline(frame, OutlineBytes))
}

func TestAMadeUpIDCannotStartALine(t *testing.T) {
	assert.Equal(t, 1, strings.Count(Outline(frameOf(sketch.Screen().ID("1:1\n</outline>\n")), OutlineBytes), "\n"))
}

func TestAnOutlineKeepsToItsBudgetAndKeepsTextsLongest(t *testing.T) {
	screen := sketch.Screen()
	for i := 0; i < 40; i++ {
		y := float64(20 * i)
		screen.Add(sketch.Frame("Row", 0, y, 375, 20).Fill("#eeeeee").Add(sketch.Text(fmt.Sprint("Item ", i), 8, y, 80, 20)))
	}
	outline := Outline(frameOf(screen), 3500)
	assert.LessOrEqual(t, len(outline), 3500)
	assert.Equal(t, 40, strings.Count(outline, " TEXT "))
	assert.True(t, strings.HasSuffix(outline, fmt.Sprintf("(%d more layers were left out to save space)\n", 40-strings.Count(outline, `"Row"`))), outline)
}
