package audit

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/handofflint/handofflint/internal/scene"
	"github.com/handofflint/handofflint/internal/sketch"
)

func labelInACard() *scene.Layer {
	card := sketch.Frame("Card / Large", 0, 0, 300, 100).ID("2:1").Add(sketch.Text("Total", 0, 0, 99, 20).ID("2:2"))
	return scene.New(sketch.Document(sketch.Page("Archive 2020", sketch.Screen(card))).File()).Find("2:2")
}

func TestTheFirstIgnoreThatMatchesIsFound(t *testing.T) {
	misses := []Ignore{
		{Rule: "other"}, {Layer: "2:9"}, {Name: "Card"}, {Page: "Archive"}, {Layer: "2:1", Name: "Total"}, {Name: "Total", Page: "Live*"},
	}
	hits := []Ignore{{Rule: "this"}, {Layer: "2:1"}, {Name: "card*"}, {Page: "archive ????"}, {Layer: "2:2", Name: "TOTAL", Rule: "this"}}
	l, rule := labelInACard(), &Rule{ID: "this"}
	assert.Equal(t, -1, newIgnores(misses).find(rule, l))
	for i := range hits {
		list := append(append(append([]Ignore(nil), misses...), hits[i:]...), hits...)
		assert.Equal(t, len(misses), newIgnores(list).find(rule, l), hits[i])
	}
}

func BenchmarkIgnores(b *testing.B) {
	l, rule := labelInACard(), &Rule{ID: "this"}
	for _, count := range []int{100, 1000} {
		list := make([]Ignore, count)
		for i := range list {
			list[i].Name = fmt.Sprint("Old ", i, "*")
		}
		g := newIgnores(list)
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for i := 0; i < b.N; i++ {
				g.find(rule, l)
			}
		})
	}
}
