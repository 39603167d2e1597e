package rules

import (
	"fmt"
	"testing"

	"github.com/handofflint/handofflint/internal/sketch"
)

func TestPlaceholderText(t *testing.T) {
	fixtures := map[string]fixture{
		"all lorem ipsum is one finding": finds(
			sketch.Screen(saying("Lorem ipsum"), sketch.Text("Ut enim ad minim veniam, quis nostrud", 16, 140, 300, 20).ID("1:3")),
			`1:2 1:3: "Lorem ipsum" is placeholder text. Write the real copy.`),
		"in a main component": clean(sketch.Screen(sketch.Shape("COMPONENT", "Card", 16, 90, 320, 44).Add(saying("Lorem ipsum")))),
	}
	for _, text := range []string{"Headline goes here", "[Your text here]", "Due 3 June 20XX", "$XX.XX", "Save XX%", "TODO: legal copy", "asdf"} {
		fixtures[text] = finds(sketch.Screen(saying(text)), fmt.Sprintf("1:2: %q is placeholder text. Write the real copy.", text))
	}
	for _, text := range []string{
		"xxxx xxxx xxxx 4242", "20XX XXXX 4242", "XXXX-1234", "+1 XXX XXX XXXX", "Size XXL", "Super Bowl XX", "Todo", "Type your text here to search",
		"Curriculum vitae", "El dolor de cabeza",
	} {
		fixtures[text] = clean(sketch.Screen(saying(text)))
	}
	checkFixtures(t, placeholderText, fixtures)
}
