package guard

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/apperr"
)

const pngStart = "\x89PNG\r\n\x1a\n"

// serve returns a guard that trusts only a new loopback server, resolves no name, and the server's origin.
func serve(t *testing.T) (*Guard, string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch name := strings.TrimPrefix(r.URL.Path, "/"); {
		case r.URL.Query().Get("to") != "":
			http.Redirect(w, r, r.URL.Query().Get("to"), http.StatusFound)
		case name == "guide.md":
			_, _ = w.Write([]byte("# Guide"))
		case name == "large.md":
			_, _ = w.Write(make([]byte, MaxManualBytes+1))
		case name == "frame.png":
			_, _ = w.Write([]byte(pngStart))
		default:
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(server.Close)
	g := New(server.Listener.Addr().String())
	g.client.Resolve = func(context.Context, string) ([]net.IPAddr, error) { return nil, nil }
	g.client.Dial = func(context.Context, string, string) (net.Conn, error) {
		return net.Dial("tcp", server.Listener.Addr().String())
	}
	return g, server.URL
}

func TestFetchManual(t *testing.T) {
	g, origin := serve(t)
	body, err := g.FetchManual(context.Background(), origin+"/old.md?to=/guide.md")
	require.NoError(t, err)
	assert.Equal(t, "# Guide", string(body))

	for link, message := range map[string]string{
		origin + "/gone.md":                          "Design manual fetch failed: 404",
		origin + "/large.md":                         "Design manual exceeds maximum allowed size",
		origin + "/a.md?to=http://10.0.0.1/guide.md": "designManualUrl must not target internal or private hosts",
		origin + "/guide.pdf":                        "designManualUrl must point to a .md or .markdown file",
		"https://unknown.example/guide.md":           "Failed to fetch design manual URL",
	} {
		_, err := g.FetchManual(context.Background(), link)
		assert.EqualError(t, err, message)
		assert.True(t, apperr.Is(err, apperr.Invalid), link)
	}
}

func TestFetchImage(t *testing.T) {
	g, origin := serve(t)
	body, err := g.FetchImage(context.Background(), origin+"/a?to=/frame.png")
	require.NoError(t, err)
	assert.Equal(t, pngStart, string(body))

	for path, message := range map[string]string{
		"/gone.png":                         "Failed to fetch the frame's image",
		"/guide.md":                         "Failed to fetch the frame's image",
		"/a?to=https://other.example/a.png": "imageUrl must be a Figma CDN URL",
		"/a?to=http://10.0.0.1/frame.png":   "imageUrl must not target internal or private hosts",
	} {
		_, err := g.FetchImage(context.Background(), origin+path)
		assert.EqualError(t, err, message, path)
	}
}

func TestACancelledFetchIsNotTheLinksFault(t *testing.T) {
	g, origin := serve(t)
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	_, err := g.FetchManual(ctx, origin+"/guide.md")
	assert.True(t, apperr.Is(err, apperr.Canceled))
}
