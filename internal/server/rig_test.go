package server_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/api"
	"github.com/handofflint/handofflint/internal/figma/figmatest"
	"github.com/handofflint/handofflint/internal/gemini/geminitest"
	"github.com/handofflint/handofflint/internal/server"
	"github.com/handofflint/handofflint/internal/sketch"
)

type object = map[string]interface{}

const (
	patience   = 20 * time.Second
	teamManual = "# Shop\n\n## Spacing\n\nUse an 8px grid for all spacing.\n\n## Buttons\n\nEach screen has one primary button.\n"
)

func cart() *sketch.Layer {
	return sketch.Frame("Cart", 0, 0, 400, 400).ID("1:1").Fill("#ffffff").Clip().Add(
		sketch.Text("Your basket", 16, 16, 120, 20).ID("1:2"),
		sketch.Text("Free returns", 16, 48, 120, 20).ID("1:3").Fill("#dddddd"),
		sketch.Text("Old offer", 16, 80, 120, 20).ID("1:4").Hide(),
		sketch.Frame("Totals", 16, 120, 200, 52).ID("1:5").Column(12).Add(
			sketch.Text("Subtotal", 16, 120, 120, 20).ID("1:6"), sketch.Text("Delivery", 16, 152, 120, 20).ID("1:7")))
}

func shop() *sketch.Layer {
	return sketch.Document(sketch.Page("Shop", cart(), sketch.Frame("Receipt", 500, 0, 400, 400).ID("2:1").Fill("#ffffff")).ID("0:1"))
}

// frame is a request for the cart, with more fields given as names and values.
func frame(more ...interface{}) object {
	body := object{"fileKey": figmatest.Key, "nodeId": "1:1"}
	for i := 0; i < len(more); i += 2 {
		body[more[i].(string)] = more[i+1]
	}
	return body
}

// services are the stand-ins that a server talks to.
type services struct {
	figma   *figmatest.Server
	gemini  *geminitest.Server
	manuals *httptest.Server
	pages   *http.ServeMux
}

func newServices(t testing.TB) *services {
	s := &services{figma: figmatest.New(t, shop()), gemini: geminitest.New(t), pages: http.NewServeMux()}
	s.manuals = httptest.NewServer(s.pages)
	t.Cleanup(func() {
		s.manuals.CloseClientConnections()
		s.manuals.Close()
	})
	return s
}

func (s *services) trusted() string { return s.figma.Host + "," + s.manuals.Listener.Addr().String() }

// page puts a text on the manuals' host, and returns its link.
func (s *services) page(name, text string) string {
	s.pages.HandleFunc("/"+name, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/plain")
		fmt.Fprint(w, text)
	})
	return s.manuals.URL + "/" + name
}

// rig is a real server on loopback. It checks every answer against the API's description.
type rig struct {
	*services
	t      testing.TB
	url    string
	client *http.Client
	log    lockedBuffer
	// stop shuts the server down and waits for it.
	stop func()
}

type lockedBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

func newRig(t testing.TB, changes ...func(*server.Config)) *rig {
	return newServices(t).serve(t, changes...)
}

func (s *services) serve(t testing.TB, changes ...func(*server.Config)) *rig {
	r := &rig{services: s, t: t, client: newClient()}
	config, err := server.ReadConfig(func(string) string { return "" })
	require.NoError(t, err)
	config.Service.Figma, config.Model, config.TrustedHosts, config.Log = s.figma.Client(), s.gemini.Client(), s.trusted(), &r.log
	config.Grace = 10 * time.Millisecond
	for _, change := range changes {
		change(&config)
	}
	built, err := server.New(config)
	require.NoError(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	r.url = "http://" + listener.Addr().String()
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		assert.NoError(t, built.Serve(ctx, listener))
	}()
	r.stop = func() {
		r.client.CloseIdleConnections()
		cancel()
		<-ended
	}
	t.Cleanup(r.stop)
	return r
}

func newClient() *http.Client {
	return &http.Client{Timeout: 3 * patience, Transport: &http.Transport{MaxIdleConnsPerHost: 64}}
}

func encode(body interface{}) []byte {
	if text, isText := body.(string); isText {
		return []byte(text)
	}
	encoded, _ := json.Marshal(body)
	return encoded
}

// request asks for JSON. Headers are names and values, and a string body is sent as it is.
func (r *rig) request(method, path string, body interface{}, headers ...string) *http.Request {
	request, err := http.NewRequest(method, r.url+path, bytes.NewReader(encode(body)))
	require.NoError(r.t, err)
	request.Header.Set("Accept", "application/json")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	if host := request.Header.Get("Host"); host != "" {
		request.Host = host
	}
	return request
}

func (r *rig) post(route string, body interface{}, headers ...string) answer {
	return r.send(r.request(http.MethodPost, "/api/"+route, body, headers...))
}

func (r *rig) get(path string, headers ...string) answer {
	return r.send(r.request(http.MethodGet, path, "", headers...))
}

type answer struct {
	status int
	header http.Header
	text   string
	// json is the body, if it is JSON, and parts its parts, if it is a stream.
	json  object
	parts []object
}

func (r *rig) send(request *http.Request) answer {
	response, err := r.client.Do(request)
	require.NoError(r.t, err)
	defer response.Body.Close()
	return r.read(response)
}

func (r *rig) read(response *http.Response) answer {
	body, err := io.ReadAll(response.Body)
	require.NoError(r.t, err)
	got := answer{status: response.StatusCode, header: response.Header, text: string(body)}
	kind := got.header.Get("Content-Type")
	if strings.HasPrefix(kind, "application/json") {
		require.NoError(r.t, json.Unmarshal(body, &got.json), got.text)
	} else if kind == "text/event-stream" {
		got.parts = r.parts(got.text)
	}
	r.conform(response.Request, got)
	return got
}

var description struct {
	once sync.Once
	*openapi3.T
}

func (r *rig) description() *openapi3.T {
	description.once.Do(func() { description.T, _ = openapi3.NewLoader().LoadFromData([]byte(api.OpenAPI)) })
	require.NotNil(r.t, description.T, "openapi.yaml does not load")
	return description.T
}

func (r *rig) schema(name string) *openapi3.Schema {
	return r.description().Components.Schemas[name].Value
}

// conform fails the test unless the description has the answer's status, headers, type and shape.
func (r *rig) conform(request *http.Request, got answer) {
	path := r.description().Paths[request.URL.Path]
	if path == nil || path.GetOperation(request.Method) == nil {
		if got.status >= 400 {
			assert.NoError(r.t, r.schema("Error").VisitJSON(got.json))
		}
		return
	}
	promised := path.GetOperation(request.Method).Responses.Get(got.status)
	require.NotNil(r.t, promised, "%s gave the undescribed status %d: %s", request.URL.Path, got.status, got.text)
	for name := range promised.Value.Headers {
		assert.Regexp(r.t, `^[1-9]\d*$`, got.header.Get(name), name)
	}
	content := promised.Value.Content.Get(got.header.Get("Content-Type"))
	require.NotNil(r.t, content, "%s gave the undescribed type %s", request.URL.Path, got.header.Get("Content-Type"))
	if content.Schema != nil {
		assert.NoError(r.t, content.Schema.Value.VisitJSON(got.json))
	}
}

func (r *rig) parts(stream string) (parts []object) {
	const end = "data: [DONE]\n\n"
	require.True(r.t, strings.HasSuffix(stream, end), stream)
	for _, line := range strings.Split(strings.TrimSuffix(stream, end), "\n\n") {
		if line != "" && !strings.HasPrefix(line, ":") {
			var part object
			require.NoError(r.t, json.Unmarshal([]byte(strings.TrimPrefix(line, "data: ")), &part), line)
			assert.NoError(r.t, r.schema("StreamPart").VisitJSON(part), line)
			parts = append(parts, part)
		}
	}
	return parts
}

// column is one field of each object in a list.
func column(list interface{}, field string) []string {
	var rows []object
	_ = json.Unmarshal(encode(list), &rows)
	values := []string{}
	for _, row := range rows {
		values = append(values, fmt.Sprint(row[field]))
	}
	return values
}

func (r *rig) refused(got answer, status int, message string) {
	r.t.Helper()
	assert.Equal(r.t, status, got.status, "%s: %s", message, got.text)
	assert.Contains(r.t, fmt.Sprint(got.json["error"]), message)
}

// metric is the value of one series, or 0 if there is none.
func (r *rig) metric(series string) float64 {
	for _, line := range strings.Split(r.get("/metrics").text, "\n") {
		if strings.HasPrefix(line, series+" ") {
			value, _ := strconv.ParseFloat(line[len(series)+1:], 64)
			return value
		}
	}
	return 0
}

// waitFor polls in the test's own goroutine, so that the condition may fail the test.
func (r *rig) waitFor(what string, holds func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(5 * time.Millisecond) {
		require.True(r.t, time.Now().Before(deadline), "waiting for "+what)
	}
}

// settle waits until no request has left a goroutine, here or in a stand-in, or memory reserved.
func (r *rig) settle() {
	r.t.Helper()
	working := regexp.MustCompile(`internal/(handoff|figma|gemini|guard|agent|vision|cache)\b|withBody`)
	stacks := make([]byte, 4<<20)
	r.waitFor("goroutines to end", func() bool { return !working.Match(stacks[:runtime.Stack(stacks, true)]) })
	assert.Zero(r.t, r.metric("handofflint_in_flight_bytes"))
}
