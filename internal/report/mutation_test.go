package report_test

import (
	"bytes"
	"context"
	"encoding/json"
	"math/rand"
	"sort"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/audit/rules"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/report"
	"github.com/handofflint/handofflint/internal/sample"
	"github.com/handofflint/handofflint/internal/scene"
	"github.com/handofflint/handofflint/internal/sketch"
)

// oddValues are well-formed, but not what a design's geometry or structure usually is.
var oddValues = sketch.Fields{
	"type": []interface{}{"TEXT", "GROUP", "INSTANCE", "COMPONENT", "COMPONENT_SET", "SECTION", "CANVAS", "BOOLEAN_OPERATION", "LINE", "ELLIPSE", "VECTOR"},
	"name": []interface{}{"", "Button", "Status bar", "Logo", "Checkbox disabled"}, "id": []interface{}{"1:1"},
	"absoluteBoundingBox": []interface{}{
		nil, sketch.Fields{"x": 0, "y": 0, "width": 0, "height": 0}, sketch.Fields{"x": -1e300, "y": 1e-300, "width": 1e300, "height": 1e-300},
	},
	"absoluteRenderBounds": []interface{}{nil, sketch.Fields{"x": 20, "y": 300, "width": 1e-9, "height": 1e9}},
	"children":             []interface{}{nil}, "visible": []interface{}{false}, "isMask": []interface{}{true}, "clipsContent": []interface{}{true},
	"opacity": []interface{}{0, 0.5, 7}, "rotation": []interface{}{0.7, 1e300}, "cornerRadius": []interface{}{-4, 1e300},
	"layoutMode": []interface{}{"GRID", "VERTICAL", nil}, "itemReverseZIndex": []interface{}{true}, "itemSpacing": []interface{}{-3, 1e300},
	"style": []interface{}{nil, sketch.Fields{"fontSize": -1, "lineHeightPx": 1e-300}}, "characters": []interface{}{"", "\n", "👋"},
	"characterStyleOverrides": []interface{}{[]float64{1, 0, -1e300, 1}},
	"exportSettings":          []interface{}{[]sketch.Fields{{"format": "SVG"}}, []sketch.Fields{{"format": "PNG", "constraint": sketch.Fields{"type": "WIDTH"}}}},
	"fills": []interface{}{nil, []sketch.Fields{sketch.Photo()}, []sketch.Fields{{
		"type": "GRADIENT_RADIAL", "gradientHandlePositions": []sketch.Fields{{}, {}, {}},
		"gradientStops": []sketch.Fields{{"position": 1, "color": sketch.Color("#000000", 1)}, {"position": 1}},
	}}},
}

func TestAnyWellFormedDesignGetsASoundReportInEveryFormat(t *testing.T) {
	var fields []string
	for field := range oddValues {
		fields = append(fields, field)
	}
	sort.Strings(fields)
	original, err := figma.Decode(sample.JSON())
	require.NoError(t, err)
	for seed := int64(0); seed < 150; seed++ {
		random := rand.New(rand.NewSource(seed))
		var saved struct {
			Nodes map[string]struct{ Document sketch.Fields }
		}
		require.NoError(t, json.Unmarshal(sample.JSON(), &saved))
		root := saved.Nodes[original.Roots[0].ID].Document
		var disturb func(node sketch.Fields)
		disturb = func(node sketch.Fields) {
			for random.Intn(3) == 0 {
				field := fields[random.Intn(len(fields))]
				values := oddValues[field].([]interface{})
				node[field] = values[random.Intn(len(values))]
			}
			children, _ := node["children"].([]interface{})
			for _, child := range children {
				disturb(child.(sketch.Fields))
			}
		}
		disturb(root)
		text, err := json.Marshal(root)
		require.NoError(t, err)
		file, err := figma.Decode(text)
		require.NoError(t, err)
		design := scene.New(file)
		result, err := audit.Run(context.Background(), design, nil, rules.All(), audit.DefaultOptions())
		if err != nil {
			require.EqualError(t, err, "The design has no visible layers to audit")
			continue
		}
		require.True(t, result.ReadinessScore > 0 && result.ReadinessScore <= 100, "seed %d", seed)
		for _, f := range result.Findings {
			require.NotRegexp(t, `NaN|Inf\b|Infpx|%!`, f.Message, "seed %d", seed)
		}
		for _, format := range report.Formats() {
			require.NoError(t, format.Write(new(bytes.Buffer), report.Input{Report: result, Scene: design}), "seed %d as %s", seed, format.Name)
		}
	}
}
