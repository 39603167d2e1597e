package workspace

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/git/gittest"
)

func BenchmarkGuard(b *testing.B) {
	ws := open(b, gittest.New(b, map[string]string{"src/components/Button.jsx": "", ".env": "A=1"}))
	for _, c := range []struct{ name, path string }{
		{"allowed", "src/components/Button.jsx"}, {"secret", "src/../.ENV.local"}, {"outside", "../../a.css"},
	} {
		path := c.path
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; i < b.N; i++ {
				_, _ = ws.Guard(path)
			}
		})
	}
}

// BenchmarkRepository works on components of 2 KB, a hundred to a folder.
func BenchmarkRepository(b *testing.B) {
	component := strings.Repeat("  <div className=\"card\">{children}</div>\n", 50)
	for _, size := range []int{5000, 50000} {
		size := size
		b.Run(fmt.Sprint("files=", size), func(b *testing.B) {
			files := map[string]string{"src/last/Rare.jsx": "a quieter button"}
			for i := 1; i < size; i++ {
				files[fmt.Sprintf("src/feature%d/Part%d.jsx", i/100, i)] = component
			}
			repo := gittest.New(b, files)
			ws := open(b, repo)
			search := func(query string, want int) func(*testing.B) {
				return func(b *testing.B) {
					for i := 0; i < b.N; i++ {
						found, err := ws.Search(background, query)
						require.NoError(b, err)
						require.Len(b, found.Matches, want)
					}
				}
			}
			b.Run("search-rare", search("Quieter", 1))
			b.Run("search-common", search("className", maxMatches))
			b.Run("open", func(b *testing.B) {
				for i := 0; i < b.N; i++ {
					open(b, repo)
				}
			})
		})
	}
}
