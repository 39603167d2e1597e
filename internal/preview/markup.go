package preview

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"math"
	"strconv"

	"github.com/handofflint/handofflint/internal/geom"
	"github.com/handofflint/handofflint/internal/scene"
)

// drawing is an SVG being written. It has no style attributes, so it also shows under a strict security policy.
type drawing struct {
	bytes.Buffer
	ids int
	// art gathers the vectors of the icon or illustration being drawn, if any.
	art *geom.Rect
	// backdrops holds, for each screen met so far, the layers that lie behind the whole of a text.
	backdrops map[*scene.Screen]map[*scene.Layer]bool
}

// put writes markup. Its numbers are rounded and its strings escaped, so a file's text cannot become markup.
func (d *drawing) put(format string, values ...interface{}) {
	for i, value := range values {
		switch value := value.(type) {
		case float64:
			values[i] = number(value)
		case string:
			var escaped bytes.Buffer
			_ = xml.EscapeText(&escaped, []byte(value))
			values[i] = escaped.String()
		}
	}
	fmt.Fprintf(d, format, values...)
}

func number(v float64) string {
	if v = math.Round(v*1000) / 1000; math.IsNaN(v) || math.Abs(v) > geom.Everywhere.W || v == 0 {
		return "0"
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

// newID names a gradient, a clip or a filter.
func (d *drawing) newID() string {
	d.ids++
	return "d" + strconv.Itoa(d.ids)
}
