package factcheck

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/scene"
	"github.com/handofflint/handofflint/internal/sketch"
)

const (
	hierarchy  = finding.HierarchyClash
	typography = finding.TypographyAnomaly
	clipping   = finding.VisualClipping
	colors     = finding.PalettePollution
	symmetry   = finding.SymmetryBreak
)

func tile(id, label string, x, height, radius float64) *sketch.Layer {
	return sketch.Frame("Tile", x, 200, 100, height).ID(id).Fill("#eef1f6").Radius(radius).Add(sketch.Text(label, x+10, 210, 70, 20).ID(id + "1"))
}

func button(id, label string, y float64) *sketch.Layer {
	return sketch.Frame("Button", 20, y, 335, 48).ID(id).Row(0).Radius(8).Clip().Add(sketch.Text(label, 137.5, y+14, 100, 20).ID(id + "1"))
}

// bakery is one screen with a case for every check.
func bakery() *sketch.Layer {
	return sketch.Screen(
		sketch.Rect("Blob", 300, -40, 120, 100, "#fff3d6").ID("2:0"),
		sketch.Frame("Header", 20, 40, 260, 140).ID("2:1").Add(
			sketch.Text("Fresh bread delivred daily", 20, 40, 260, 30).ID("2:2").Font(24, 700),
			sketch.Text("Choose a basket", 20, 80, 130, 20).ID("2:3"),
			sketch.Text("From €4,50 , with tax", 20, 110, 160, 20).ID("2:4").Fill("#bbbbbb"),
			sketch.Text("Корзна", 20, 140, 60, 20).ID("2:5"),
			sketch.Text("Sold out", 200, 140, 60, 20).ID("2:6").Hide(),
			sketch.Text(" ", 200, 110, 60, 20).ID("2:7"),
		),
		sketch.Frame("Tiles", 20, 200, 332, 108).ID("3:0").Row(16).Add(tile("3:1", "Rolls", 20, 100, 12), tile("3:2", "Loaves", 136, 100, 12), tile("3:3", "Cakes", 252, 108, 12)),
		sketch.Frame("Offer", 20, 330, 120, 40).ID("4:0").Row(0).Fill("#c2188b").Clip().Add(
			sketch.Frame("Words", 28, 340, 150, 20).ID("4:1").Row(0).Add(sketch.Text("Second loaf is free", 28, 340, 150, 20).ID("4:2").Fill("#ffffff"))),
		sketch.Frame("Carousel", 20, 390, 440, 60).ID("5:0").Row(20).Add(
			sketch.Frame("Slide", 20, 390, 210, 60).ID("5:1").Fill("#eef1f6").Add(sketch.Text("Rye", 30, 400, 30, 20).ID("5:2")),
			sketch.Frame("Slide", 250, 390, 210, 60).ID("5:3").Row(0).Fill("#eef1f6").Add(sketch.Text("Spelt", 260, 400, 40, 20).ID("5:4"))),
		sketch.Text("Old notice", 20, 470, 80, 20).ID("6:1"), sketch.Rect("Patch", 10, 460, 120, 40, "#ffffff").ID("6:2"),
		sketch.Text("Today", 200, 470, 50, 20).ID("6:3"), sketch.Text("Tomorrow", 240, 470, 80, 20).ID("6:4"),
		sketch.Frame("Nothing", 20, 510, 40, 10).ID("6:5"),
		sketch.Rect("Photo", 300, 500, 60, 30, "#000000").Paints(sketch.Photo()).ID("6:6"),
		sketch.Text("Name", 20, 530, 50, 20).ID("7:1"), sketch.Rect("Input", 20, 554, 150, 40, "#eef1f6"),
		sketch.Text("Street", 190, 530, 50, 20).ID("7:2"), sketch.Rect("Input", 190, 554, 160, 40, "#eef1f6"),
		button("8:1", "Order now", 620).Fill("#1f5fbf"), button("8:2", "Subscribe", 680).Fill("#1f5fbf"), button("8:3", "Go back", 740).Stroke("#1f5fbf", 1),
	)
}

func sceneOf(root *sketch.Layer) *scene.Scene { return scene.New(root.File()) }

func says(id string, category finding.Category, description string) finding.Claim {
	return finding.Claim{NodeID: id, Category: category, Description: description, Suggestion: "Mend it."}
}

// fate is "confirmed 2:2" or "unchecked 2:2" for a claim that stays, and otherwise the reason for its drop.
func fate(design *scene.Scene, claim finding.Claim) (outcome, evidence string) {
	result := Verify(design, []finding.Claim{claim})
	if len(result.Dropped) > 0 {
		return result.Dropped[0].Reason, result.Dropped[0].Detail
	}
	return result.Enrichments[0].Verdict + " " + result.Enrichments[0].NodeID, result.Enrichments[0].Evidence
}

type trial struct{ id, description, want string }

func checkTrials(t *testing.T, category finding.Category, trials []trial) {
	t.Helper()
	design := sceneOf(bakery())
	for _, trial := range trials {
		got, evidence := fate(design, says(trial.id, category, trial.description))
		assert.Equal(t, trial.want, got, "%s\n%s", trial.description, evidence)
	}
}
