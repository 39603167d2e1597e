package baseline

import (
	"context"
	"fmt"
	"math/rand"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/audit/rules"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/scene"
	"github.com/handofflint/handofflint/internal/sketch"
)

func lint(t testing.TB, design *sketch.Layer, options audit.Options) (*audit.Report, *scene.Scene) {
	s := scene.New(design.File())
	chosen := []*audit.Rule{rules.Find("insufficient-contrast"), rules.Find("misspelling"), rules.Find("default-layer-name")}
	report, err := audit.Run(context.Background(), s, nil, chosen, options)
	require.NoError(t, err)
	return report, s
}

// changes audits after against the stored baseline of before, and gives a line for each finding.
func changes(t *testing.T, before, after *sketch.Layer, adjust ...func(*audit.Options)) (lines []string) {
	options := audit.DefaultOptions()
	saved, err := Of(lint(t, before, options)).Encode()
	require.NoError(t, err)
	known, err := Decode(saved, "known.json")
	require.NoError(t, err)
	for _, change := range adjust {
		change(&options)
	}
	report, s := lint(t, after, options)
	known.Compare(report, s, options)
	for _, f := range report.Findings {
		lines = append(lines, strings.Join(append([]string{f.Status, f.Rule}, f.NewOn...), " "))
	}
	require.Equal(t, strings.Count(strings.Join(lines, "\n"), "new "), report.Baseline.New)
	for _, f := range report.Baseline.Fixed {
		lines = append(lines, "fixed "+f.Rule+" "+f.NodeID)
	}
	return lines
}

func pale(id string, y float64) *sketch.Layer {
	return sketch.Text("Total", 16, y, 100, 20).Fill("#bbbbbb").ID(id)
}

func says(text string) *sketch.Layer { return sketch.Text(text, 16, 400, 300, 20).ID("2:9") }

func second(children ...*sketch.Layer) *sketch.Layer {
	return sketch.Screen(children...).ID("1:2").Set("name", "Basket")
}

func file(screens ...*sketch.Layer) *sketch.Layer {
	return sketch.Document(sketch.Page("App", screens...).ID("0:1"))
}

func TestCompare(t *testing.T) {
	const open, fresh = "open insufficient-contrast", "new insufficient-contrast"
	screen := sketch.Screen
	card := func(name string) *sketch.Layer {
		return sketch.Frame(name, 0, 300, 375, 200).ID("3:1").Add(says("Pay now"), sketch.Text("Later", 16, 440, 100, 20).ID("2:8"))
	}
	for name, c := range map[string]struct {
		before, after *sketch.Layer
		want          []string
	}{
		"unchanged":         {screen(pale("2:1", 100)), screen(pale("2:1", 100)), []string{open}},
		"moved and renamed": {screen(pale("2:1", 100)), screen(pale("2:1", 300).Set("name", "Sum")), []string{open}},
		"moved to another backdrop": {
			screen(pale("2:1", 100)), screen(sketch.Rect("Band", 0, 90, 375, 60, "#eeeeee"), pale("2:1", 100)), []string{open},
		},
		"moved to another screen": {file(screen(card("Frame 1")), second()), file(screen(), second(card("Frame 7"))), []string{"open default-layer-name"}},
		"cut and pasted":          {screen(pale("2:1", 100)), screen(pale("5:5", 200)), []string{open}},
		"the first of its repeats mended": {
			screen(pale("2:1", 100), pale("2:2", 200)), screen(pale("2:1", 100).Fill("#000000"), pale("2:2", 200)), []string{open},
		},
		"repeats split in two": {
			screen(pale("2:1", 100), pale("2:2", 200)),
			screen(sketch.Rect("Band", 0, 90, 375, 60, "#eeeeee"), pale("2:1", 100), pale("2:2", 200)), []string{open, open},
		},
		"spread to another layer": {screen(pale("2:1", 100)), screen(pale("2:1", 100), pale("2:2", 200)), []string{fresh + " 2:2"}},
		"mended here, made there": {
			screen(pale("2:1", 100)), screen(pale("2:1", 100).Fill("#000000"), pale("2:2", 200)), []string{fresh, "fixed insufficient-contrast 2:1"},
		},
		"made paler": {screen(pale("2:1", 100)), screen(pale("2:1", 100).Fill("#dddddd")), []string{fresh, "fixed insufficient-contrast 2:1"}},
		"another typo in the same text": {
			screen(says("Your adress")), screen(says("Your pasword")), []string{"new misspelling", "fixed misspelling 2:9"},
		},
		"its screen deleted":       {file(screen(), second(pale("2:1", 100))), file(screen()), []string{"fixed insufficient-contrast 2:1"}},
		"its screen not audited":   {file(screen(), second(pale("2:1", 100))), screen(), nil},
		"copied from one not seen": {file(screen(), second(pale("2:1", 100))), screen(pale("2:2", 100)), []string{fresh}},
		"no longer measured": {
			screen(pale("2:1", 100)), screen(sketch.Rect("Photo", 0, 0, 375, 300, "#000000").Paints(sketch.Photo()), pale("2:1", 100)), nil,
		},
	} {
		assert.Equal(t, c.want, changes(t, c.before, c.after), name)
	}
}

func TestSilencingAFaultDoesNotFixIt(t *testing.T) {
	design := sketch.Screen(pale("2:1", 100))
	assert.Empty(t, changes(t, design, design, func(o *audit.Options) {
		o.Severities = map[string]finding.Severity{"insufficient-contrast": finding.Off}
	}))
	assert.Empty(t, changes(t, design, design, func(o *audit.Options) { o.Ignores = []audit.Ignore{{Layer: "1:1"}} }))
}

func TestShufflingAndRenamingMakesNothingNew(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	shuffled := func() *sketch.Layer {
		screens := []*sketch.Layer{sketch.Screen(), second()}
		for row, i := range random.Perm(12) {
			text := sketch.Text([]string{"Your adress", "Total", "Shiping"}[i%3], 16, float64(60+40*row), 200, 20)
			screens[random.Intn(2)].Add(text.ID(fmt.Sprint("2:", i)).Fill([]string{"#bbbbbb", "#cccccc"}[i%2]).Set("name", fmt.Sprint("Label ", random.Int())))
		}
		return file(screens...)
	}
	for i := 0; i < 30; i++ {
		assert.ElementsMatch(t, []string{"open insufficient-contrast", "open insufficient-contrast", "open misspelling", "open misspelling"},
			changes(t, shuffled(), shuffled()))
	}
}

func TestDecodeRefusesWhatIsNotABaseline(t *testing.T) {
	for text, want := range map[string]string{
		``:                                     "b.json is not a baseline",
		`{"readinessScore": 9, "findings":[]}`: "b.json is not a baseline",
		`{"handofflintBaseline": 2}`:           "b.json is a baseline of version 2; this release reads version 1",
		`{"handofflintBaseline": 1, <<<<<<<`:   "b.json is a damaged baseline: invalid character '<' looking for beginning of object key string",
	} {
		_, err := Decode([]byte(text), "b.json")
		assert.EqualError(t, err, want)
	}
}

func BenchmarkCompare(b *testing.B) {
	for _, layers := range []int{1000, 10000} {
		design := sketch.Frame("Long", 0, 0, 375, float64(30*layers)).Fill("#ffffff")
		for i := 0; i < layers; i++ {
			design.Add(pale(fmt.Sprint("2:", i), float64(30*i)))
		}
		report, s := lint(b, design, audit.DefaultOptions())
		known := Of(report, s)
		b.Run(fmt.Sprint(layers), func(b *testing.B) {
			for i := 0; i < b.N; i++ {
				known.Compare(report, s, audit.DefaultOptions())
			}
		})
	}
}
