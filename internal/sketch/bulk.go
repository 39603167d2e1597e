package sketch

import (
	"fmt"
	"math/rand"

	"github.com/handofflint/handofflint/internal/figma"
)

// Bulk is a whole file of at least size bytes, for benchmarks: seeded shop screens with the mix of
// layers, the long fractions and the unused fields of a real answer, and some faults on each.
func Bulk(size int) []byte {
	random := rand.New(rand.NewSource(1))
	file := []byte(`{"name":"Bulk","version":"1","document":{"id":"0:0","name":"Document","type":"DOCUMENT","children":[` +
		`{"id":"0:1","name":"Screens","type":"CANVAS","children":[`)
	for i := 1; i == 1 || len(file) < size; i++ {
		if i > 1 {
			file = append(file, ',')
		}
		screen, count := bulkScreen(random, i), 0
		screen.flesh(i, &count)
		file = append(file, screen.JSON()...)
	}
	return append(file, "]}]}}"...)
}

var (
	bulkWords = []string{"Fresh", "Garden", "Kitchen", "Delivery", "Basket", "Weekly", "Recieve", "Ceramic", "Linen", "Outdoor", "Favourite", "Handmade"}
	bulkInks  = []string{"#1b1b1f", "#45464f", "#8a8f98", "#1b1b20", "#3558d4"}
)

func bulkScreen(random *rand.Rand, number int) *Layer {
	left := 500 * float64(number)
	text := func(x, y, size float64) *Layer {
		says := bulkWords[random.Intn(len(bulkWords))] + " " + bulkWords[random.Intn(len(bulkWords))]
		return Text(says, x, y, 130, size+6).Font(size, 500).Fill(bulkInks[random.Intn(len(bulkInks))]).
			Ink(x+random.Float64(), y+3+random.Float64(), 120+random.Float64(), size-random.Float64())
	}
	screen := Frame(fmt.Sprint("Shop ", number), left, 0, 375, 1100).Fill("#ffffff").Clip().Add(text(left+16, 70, 24))
	for y := 120.0; y < 1000; y += 88 {
		icon := Shape(figma.TypeGroup, fmt.Sprint("Group ", y), left+28, y+16, 48, 48)
		for i := 0; i < 12; i++ {
			icon.Add(Shape(figma.TypeVector, "Vector", left+28+20*random.Float64(), y+16+20*random.Float64(), 28*random.Float64(), 28*random.Float64()).Fill("#3558d4"))
		}
		details := Frame("Details", left+92, y+16, 130, 48).Column(float64(4+random.Intn(3))).Add(text(left+92, y+16, 16), text(left+92, y+44, 12))
		button := Frame("Add button", left+280, y+24, 64, 32).Fill("#3558d4").Radius(8).Add(Text("Add", left+297, y+30, 30, 20).Fill("#ffffff"))
		screen.Add(Frame("Product", left+16, y, 343, 80).Fill("#f6f7f9").Radius(12).Add(icon, details, button))
	}
	return screen
}

// flesh numbers the layers and adds the fields that Figma sends on each.
func (l *Layer) flesh(screen int, count *int) {
	*count++
	l.ID(fmt.Sprintf("%d:%d", screen, *count)).Set("scrollBehavior", "SCROLLS").Set("blendMode", "PASS_THROUGH").
		Set("strokes", []Fields{}).Set("strokeWeight", 1).Set("strokeAlign", "INSIDE").Set("effects", []Fields{}).Set("interactions", []Fields{}).
		Set("constraints", Fields{"vertical": "TOP", "horizontal": "LEFT"}).Set("complexStrokeProperties", Fields{"strokeType": "BASIC"})
	for _, child := range l.children {
		child.flesh(screen, count)
	}
}
