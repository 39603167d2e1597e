package rules

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/scene"
	"github.com/handofflint/handofflint/internal/sketch"
)

func TestAVariantWithoutItsSetGoesByItsLayersName(t *testing.T) {
	chip := func(kind string) *sketch.Layer {
		return sketch.Shape(kind, "Tag", 16, 100, 80, 32).Add(sketch.Text("New", 24, 106, 40, 20))
	}
	file := sketch.Screen(chip("INSTANCE").Set("componentId", "5:1"), chip("FRAME")).File()
	file.Components = map[string]figma.Component{"5:1": {Name: "Size=Small"}}
	report, err := audit.Run(context.Background(), scene.New(file), nil, []*audit.Rule{detachedInstance}, audit.DefaultOptions())
	require.NoError(t, err)
	assert.Len(t, report.Findings, 1)
}

func TestDetachedInstance(t *testing.T) {
	chip := func(kind, name string) *sketch.Layer {
		return sketch.Shape(kind, name, 16, 100, 80, 32).Add(sketch.Text("New", 24, 106, 40, 20))
	}
	checkFixtures(t, detachedInstance, map[string]fixture{
		"name and shape": finds(sketch.Screen(chip("INSTANCE", "Tag"), chip("FRAME", "Tag").ID("2:1")),
			`2:1: "Tag" has the name and structure of a component, but is a plain frame. Replace it with an instance.`),
		"another name":  clean(sketch.Screen(chip("COMPONENT", "Tag"), chip("FRAME", "Note"))),
		"another shape": clean(sketch.Screen(chip("COMPONENT", "Tag"), chip("FRAME", "Tag").Add(sketch.Text("2", 70, 106, 10, 20)))),
	})
}
