package rules

import (
	"testing"

	"github.com/handofflint/handofflint/internal/sketch"
)

func TestDuplicateName(t *testing.T) {
	top := func(kind, name, id string) *sketch.Layer { return sketch.Shape(kind, name, 0, 0, 375, 812).ID(id) }
	checkFixtures(t, duplicateName, map[string]fixture{
		"variants": finds(sketch.Page("Kit", top("COMPONENT_SET", "Tag", "2:0").Add(top("COMPONENT", "Size=S", "2:1"), top("COMPONENT", "Size=S", "2:2")),
			top("COMPONENT_SET", "Chip", "3:0").Add(top("COMPONENT", "Size=S", "3:1"))), `2:1 2:2: 2 variants are named "Size=S". Add what tells them apart.`),
		"screens": finds(sketch.Document(sketch.Page("App", top("FRAME", "Cart", "2:1"), top("FRAME", "cart ", "2:2"))),
			`2:1 2:2: 2 screens are named "Cart". Add what tells them apart.`),
		"components on two pages": finds(sketch.Document(sketch.Page("Old", top("COMPONENT", "Tag", "2:1")), sketch.Page("New", top("COMPONENT", "Tag", "2:2"))),
			`2:1 2:2: 2 components are named "Tag". Add what tells them apart.`),
		"screens on two pages": clean(sketch.Document(sketch.Page("Phone", top("FRAME", "Cart", "2:1")), sketch.Page("Desktop", top("FRAME", "Cart", "2:2")))),
	})
}
