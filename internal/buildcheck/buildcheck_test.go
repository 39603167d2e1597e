package buildcheck

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

func build(t testing.TB, files map[string]string) string {
	dir := t.TempDir()
	for name, content := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
	}
	return dir
}

func zipped(t *testing.T, text string) string {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, err := writer.Write([]byte(text))
	require.NoError(t, err)
	require.NoError(t, writer.Close())
	return packed.String()
}

func TestFindsTheMarkerInEveryForm(t *testing.T) {
	script := strings.Repeat("var a=1;", 100) + `window["` + Marker + `"]=!0`
	utf16, err := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(script)
	require.NoError(t, err)
	files := map[string]string{
		"static/js/main.min.js": script, "main.js.map": `{"sourcesContent":["` + Marker + `"]}`, ".next/a.js": script, "utf16.js": utf16,
		"main.js.GZ": zipped(t, script), "gzip-named.js": zipped(t, script), "twice.gz": zipped(t, zipped(t, script)),
		"second-member.gz": zipped(t, "a") + zipped(t, script),
	}
	for shift := 0; shift < 3; shift++ {
		files[fmt.Sprint("inline-map", shift)] = "//# sourceMappingURL=data:application/json;base64," + base64.StdEncoding.EncodeToString([]byte(script[shift:]))
	}
	for before := 1; before < len(Marker); before += 5 {
		files[fmt.Sprint("across-chunks", before)] = strings.Repeat(" ", chunkSize-before) + Marker
	}
	var want []string
	for name := range files {
		want = append(want, name)
	}
	files["clean.js"], files["clean.js.gz"], files["clean.js.br"] = "__HANDOFFLINT__", zipped(t, "clean"), "brotli"

	result, err := Check(context.Background(), build(t, files))
	require.NoError(t, err)
	assert.ElementsMatch(t, want, result.Marked)
	assert.Equal(t, len(files), result.Files)
}

func TestFollowsLinksOnce(t *testing.T) {
	dir := build(t, map[string]string{"index.html": "<p>"})
	require.NoError(t, os.Symlink(build(t, map[string]string{"a.js": Marker}), filepath.Join(dir, "assets")))
	require.NoError(t, os.Symlink(".", filepath.Join(dir, "loop")))
	result, err := Check(context.Background(), dir)
	require.NoError(t, err)
	assert.Equal(t, Result{Files: 2, Marked: []string{"assets/a.js"}}, result)
}

func TestWhatCannotBeCheckedNeverPasses(t *testing.T) {
	packed := zipped(t, strings.Repeat("abc", 1000))
	for _, c := range []struct{ dir, want string }{
		{filepath.Join(t.TempDir(), "dist"), "There is no build folder"},
		{t.TempDir(), "is empty"},
		{build(t, map[string]string{".gitkeep": "\n", "assets/a.js": ""}), "is empty"},
		{build(t, map[string]string{"a.gz": packed[:len(packed)-10]}), `Cannot check "a.gz" in the build: unexpected EOF`},
		{build(t, map[string]string{"a.js.br": "brotli"}), "uncompressed twin is missing"},
	} {
		_, err := Check(context.Background(), c.dir)
		require.Error(t, err, c.want)
		assert.Contains(t, err.Error(), c.want)
	}
}

func BenchmarkCheck(b *testing.B) {
	for _, megabytes := range []int{1, 10} {
		bundle := strings.Repeat("function a(e,t){return e._b+t};\n", megabytes<<15)
		dir := build(b, map[string]string{"main.js": bundle})
		b.Run(fmt.Sprint("MB=", megabytes), func(b *testing.B) {
			b.SetBytes(int64(len(bundle)))
			for i := 0; i < b.N; i++ {
				_, err := Check(context.Background(), dir)
				require.NoError(b, err)
			}
		})
	}
}
