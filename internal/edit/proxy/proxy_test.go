package proxy

import (
	"bufio"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/handofflint/handofflint/internal/apperr"
)

var script = Script{Origin: "http://localhost:9", Path: "/main.js", Token: "T"}

func inFrontOf(t *testing.T, app *httptest.Server) *httptest.Server {
	t.Cleanup(app.Close)
	address, err := ParseApp(app.URL)
	require.NoError(t, err)
	front := httptest.NewServer(New(address, func(string) Script { return script }))
	t.Cleanup(front.Close)
	return front
}

type answer struct {
	status int
	header http.Header
	body   io.ReadCloser
}

func get(t *testing.T, url string, header http.Header) answer {
	request, err := http.NewRequest(http.MethodGet, url, nil)
	require.NoError(t, err)
	for name := range header {
		request.Header[name] = header[name]
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	require.NoError(t, err)
	t.Cleanup(func() { response.Body.Close() })
	return answer{response.StatusCode, response.Header, response.Body}
}

func text(t require.TestingT, body io.Reader) string {
	content, err := io.ReadAll(body)
	require.NoError(t, err)
	return string(content)
}

func TestTheScriptGoesAtTheEndOfTheHead(t *testing.T) {
	for _, want := range []string{
		"<!DOCTYPE html><HTML><Head><title>a <b></title>§</HEAD><body>x", "\uFEFF<!doctype html><meta charset=utf-8>§<p>x",
		`<head><!-- </head> --><script>"</head><body>"</script><noscript><img></noscript>§</head>`, "<html>§<body>caf\xe9", "plain§", "§",
	} {
		page, err := script.inject(iotest.OneByteReader(strings.NewReader(strings.Replace(want, "§", "", 1))))
		require.NoError(t, err)
		assert.Equal(t, want, strings.Replace(text(t, page), script.tag(), "§", 1))
	}
}

func TestNothingElseInAPageChanges(t *testing.T) {
	piece := rapid.SampledFrom([]string{"<head>", "</head>", "<BODY a='&amp;'>", "<script>", "</script>", "<!--", "-->", "<", ">", "\r\n", "x", "\x00", "<meta A=b>"})
	rapid.Check(t, func(t *rapid.T) {
		original := strings.Join(rapid.SliceOf(piece).Draw(t, "pieces").([]string), "")
		page, err := script.inject(strings.NewReader(original))
		require.NoError(t, err)
		assert.Equal(t, original, strings.Replace(text(t, page), script.tag(), "", 1))
	})
}

func TestASecurityPolicyIsWidenedNoMoreThanNeeded(t *testing.T) {
	for policy, want := range map[string]string{
		"img-src 'self'":      "img-src 'self'",
		"default-src 'self';": "default-src 'self'; script-src O 'self'; frame-src O 'self'",
		"script-src 'unsafe-inline'; frame-src 'none'":  "script-src O 'unsafe-inline'; frame-src O",
		"script-src 'nonce-a' 'strict-dynamic'":         "script-src O 'nonce-a' 'strict-dynamic' 'nonce-T'",
		"script-src-elem 'self', child-src blob:; a  b": "script-src-elem O 'self', child-src blob:; a b; frame-src O blob:",
	} {
		assert.Equal(t, want, strings.ReplaceAll(script.widen(policy), script.Origin, "O"))
	}
	page, err := script.inject(strings.NewReader(`<meta http-equiv="content-security-policy" content="frame-src a">`))
	require.NoError(t, err)
	assert.Contains(t, text(t, page), `content="frame-src http://localhost:9 a"`)
}

func TestOnlyPagesGainTheScript(t *testing.T) {
	front := inFrontOf(t, httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.Empty(t, r.Header.Get("If-None-Match"))
		w.Header().Set("Content-Type", r.URL.Query().Get("type"))
		w.Header().Set("Content-Encoding", "gzip")
		w.Header().Set("Access-Control-Allow-Origin", "*")
		packed := gzip.NewWriter(w)
		fmt.Fprint(packed, "<p>")
		packed.Close()
	})))
	page := get(t, front.URL+"/?type=Text/HTML", http.Header{"Accept": {"text/html"}, "Accept-Encoding": {"br, gzip"}, "If-None-Match": {"a"}})
	assert.Equal(t, script.tag()+"<p>", text(t, page.body))
	assert.Empty(t, page.header.Get("Access-Control-Allow-Origin"))

	assert.Equal(t, "<p>", text(t, get(t, front.URL+"/?type=text/javascript", nil).body))
	for _, destination := range []string{"iframe", "empty"} {
		assert.Equal(t, "<p>", text(t, get(t, front.URL+"/?type=text/html", http.Header{"Sec-Fetch-Dest": {destination}}).body))
	}
}

func TestTheAppSeesItsOwnOriginAndTheBrowserTheProxys(t *testing.T) {
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Seen-Origin", r.Header.Get("Origin"))
		http.Redirect(w, r, "http://"+r.Host+"/login", http.StatusFound)
	}))
	front := inFrontOf(t, app)
	own := get(t, front.URL, http.Header{"Origin": {front.URL}})
	assert.Equal(t, front.URL+"/login", own.header.Get("Location"))
	assert.Equal(t, app.URL, own.header.Get("Seen-Origin"))
	assert.Equal(t, "https://example.com", get(t, front.URL, http.Header{"Origin": {"https://example.com"}}).header.Get("Seen-Origin"))
}

func TestStreamsPassThroughWhileStillOpen(t *testing.T) {
	front := inFrontOf(t, httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", r.URL.Query().Get("type"))
		fmt.Fprint(w, "<body>first\n")
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})))
	for _, kind := range []string{"text/event-stream", "text/html"} {
		line, err := bufio.NewReader(get(t, front.URL+"/?type="+kind, nil).body).ReadString('\n')
		require.NoError(t, err)
		assert.True(t, strings.HasSuffix(line, "<body>first\n"), line)
	}
}

func TestASocketPassesThrough(t *testing.T) {
	front := inFrontOf(t, httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		socket, _, err := w.(http.Hijacker).Hijack()
		require.NoError(t, err)
		defer socket.Close()
		fmt.Fprint(socket, "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n")
		_, _ = io.CopyN(socket, socket, 4)
	})))
	socket := get(t, front.URL, http.Header{"Connection": {"Upgrade"}, "Upgrade": {"websocket"}}).body
	fmt.Fprint(socket.(io.Writer), "ping")
	assert.Equal(t, "ping", text(t, socket))
}

func TestAStoppedAppStillShowsTheWindow(t *testing.T) {
	app := httptest.NewServer(http.NotFoundHandler())
	front := inFrontOf(t, app)
	address, err := ParseApp(app.URL)
	require.NoError(t, err)
	require.NoError(t, Reach(context.Background(), address))
	app.Close()

	assert.True(t, apperr.Is(Reach(context.Background(), address), apperr.Unavailable))
	page := get(t, front.URL, nil)
	assert.Equal(t, http.StatusBadGateway, page.status)
	assert.Contains(t, text(t, page.body), script.tag())
}

func TestParseApp(t *testing.T) {
	for spelled, want := range map[string]string{
		" localhost:3000 ": "http://localhost:3000", "HTTP://LocalHost:3000/Shop?a=1": "http://localhost:3000/Shop?a=1",
		"http://0.0.0.0:8080/": "http://localhost:8080/", "https://[::1]:3000": "https://[::1]:3000",
	} {
		app, err := ParseApp(spelled)
		require.NoError(t, err)
		assert.Equal(t, want, app.String())
	}
	for _, spelled := range []string{"", "file:///a", "http://a:b@localhost", "localhost:port"} {
		_, err := ParseApp(spelled)
		assert.Error(t, err, spelled)
	}
}

// The dialer's check is called directly: no connection is tried.
func TestOnlyLoopbackMayBeDialled(t *testing.T) {
	for address, want := range map[string]error{"127.0.0.1:80": nil, "[::1]:80": nil, "192.0.2.1:80": errNotLocal, "[2001:db8::1]:443": errNotLocal} {
		assert.Equal(t, want, onlyLoopback("tcp", address, nil), address)
	}
}
