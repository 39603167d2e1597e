package window

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/buildcheck"
	"github.com/handofflint/handofflint/internal/edit"
)

func serve(t *testing.T, app string, port int, session *edit.Session) *Server {
	address, err := url.Parse(app)
	require.NoError(t, err)
	server, err := Listen(address, port, session)
	require.NoError(t, err)
	ctx, stop := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- server.Serve(ctx) }()
	t.Cleanup(func() {
		stop()
		assert.NoError(t, <-ended)
	})
	return server
}

func staticApp(t *testing.T, header http.Header, page string) string {
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		for name := range header {
			w.Header()[name] = header[name]
		}
		_, _ = io.WriteString(w, page)
	}))
	t.Cleanup(app.Close)
	return app.URL
}

func send(t *testing.T, method, url string, header map[string]string, body string) (int, string) {
	request, err := http.NewRequest(method, url, strings.NewReader(body))
	require.NoError(t, err)
	for name, value := range header {
		request.Header.Set(name, value)
	}
	request.Host = header["Host"]
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return response.StatusCode, string(answer)
}

func TestOnlyTheWindowCanCallTheAPI(t *testing.T) {
	s := serve(t, staticApp(t, nil, "<html>"), 0, edit.NewSession(edit.Config{}))
	own, rebound := origin("127.0.0.1", s.window), origin("example.com", s.window)
	for name, header := range map[string]map[string]string{
		"no token":       {"Origin": own},
		"wrong token":    {"Origin": own, tokenHeader: "guess"},
		"no origin":      {tokenHeader: s.token},
		"the app's code": {"Origin": origin("127.0.0.1", s.pages), tokenHeader: s.token},
		"another site":   {"Origin": "https://example.com", tokenHeader: s.token},
		"a rebound name": {"Origin": rebound, "Host": strings.TrimPrefix(rebound, "http://"), tokenHeader: s.token},
	} {
		for _, action := range []string{"state", "ask", "cancel", "undo", "publish"} {
			status, _ := send(t, http.MethodPost, own+"/api/"+action, header, "{}")
			assert.Equal(t, http.StatusForbidden, status, "%s: %s", name, action)
		}
	}

	window := map[string]string{"Origin": own, tokenHeader: s.token}
	_, answer := send(t, http.MethodPost, own+"/api/state", window, "{}")
	assert.JSONEq(t, `{"version": 1, "activity": "", "exchanges": [], "canUndo": false, "canPublish": false}`, answer)
	_, answer = send(t, http.MethodPost, own+"/api/ask", window, "{}")
	assert.Contains(t, answer, "The request is empty")
	status, _ := send(t, http.MethodPost, own+"/api/ask", window, `{"text": "`+strings.Repeat("a", maxBody)+`"}`)
	assert.Equal(t, http.StatusBadRequest, status)
}

func TestOnlyAProxiedPageGetsTheTokenAndTheMarker(t *testing.T) {
	s := serve(t, staticApp(t, nil, "<html>"), 0, edit.NewSession(edit.Config{}))
	_, page := send(t, http.MethodGet, s.URL(), nil, "")
	assert.Contains(t, page, s.token)
	assert.Contains(t, page, buildcheck.Marker)

	status, page := send(t, http.MethodGet, s.URL(), map[string]string{"Host": "example.com"}, "")
	assert.Equal(t, http.StatusForbidden, status)
	assert.NotContains(t, page, s.token)

	for _, asset := range []string{"/protocol.js", "/frame/window.html"} {
		_, content := send(t, http.MethodGet, origin("127.0.0.1", s.window)+asset, nil, "")
		assert.Contains(t, content, buildcheck.Marker)
		assert.NotContains(t, content, s.token)
	}
}
