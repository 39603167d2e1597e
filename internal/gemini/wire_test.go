package gemini

import (
	"fmt"
	"testing"
)

// BenchmarkEncode is our own cost of a turn: the render is sent again each time.
func BenchmarkEncode(b *testing.B) {
	for _, kilobytes := range []int{300, 3000} {
		request := Request{Contents: []Content{{Role: RoleUser, Parts: []Part{Media("image/png", make([]byte, kilobytes<<10)), Text("The outline")}}}}
		b.Run(fmt.Sprintf("image=%dKB", kilobytes), func(b *testing.B) {
			for i := 0; i < b.N; i++ {
				if _, err := request.encode(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
