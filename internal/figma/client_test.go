package figma_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/figma/figmatest"
	"github.com/handofflint/handofflint/internal/sketch"
)

var (
	wholeFile  = figma.Link{FileKey: figmatest.Key}
	firstFrame = figma.Link{FileKey: figmatest.Key, NodeID: "1:1"}
)

// threePages has pages of 5, 1 and 21 layers.
func threePages() *sketch.Layer {
	frame := func(id string) *sketch.Layer {
		return sketch.Frame("Screen", 0, 0, 375, 812).ID(id).Add(
			sketch.Text("One <b>", 0, 0, 50, 20), sketch.Text("Two", 0, 30, 50, 20), sketch.Text("Three", 0, 60, 50, 20))
	}
	return sketch.Document(
		sketch.Page("Small", frame("1:1")).ID("0:1"),
		sketch.Page("Empty").ID("0:2"),
		sketch.Page("Large", frame("2:1"), frame("2:2"), frame("2:3"), frame("2:4"), frame("2:5").Hide()).ID("0:3"))
}

func TestReadAssemblesWhatFigmaFindsTooLarge(t *testing.T) {
	for _, link := range []figma.Link{wholeFile, {FileKey: figmatest.Key, NodeID: "0:3"}} {
		for _, maxNodes := range []int{6, 9, 20} {
			service := figmatest.New(t, threePages())
			want, _, err := service.Client().Read(context.Background(), link)
			require.NoError(t, err)

			service.Change(func(state *figmatest.State) { state.MaxNodes = maxNodes })
			got, data, err := service.Client().Read(context.Background(), link)
			require.NoError(t, err)
			assert.Equal(t, want, got)
			saved, err := figma.Decode(data)
			require.NoError(t, err)
			assert.Equal(t, want, saved)
		}
	}
}

func TestPagesAreReadAtOneVersionAndKeepTheirStyles(t *testing.T) {
	service := figmatest.New(t, threePages())
	service.Fail(figma.CallFile, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch query := r.URL.Query(); {
		case query.Get("depth") == "1":
			fmt.Fprint(w, `{"version":"41","document":{"id":"0:0","type":"DOCUMENT","children":[{"id":"0:1"},{"id":"0:2"}]}}`)
		case query.Get("version") == "41":
			fmt.Fprintf(w, `{"nodes":{%[1]q:{"document":{"id":%[1]q,"type":"CANVAS"},"styles":{"s%[1]s":{"name":"Brand"}}}}}`, query.Get("ids"))
		default:
			figmatest.Refuse(400, "Request too large")(w, r)
		}
	}))
	file, _, err := service.Client().Read(context.Background(), wholeFile)
	require.NoError(t, err)
	assert.Equal(t, "41", file.Version)
	assert.Equal(t, map[string]string{"s0:1": "Brand", "s0:2": "Brand"}, file.StyleNames)
}

func TestReadExplainsEachRefusal(t *testing.T) {
	say := func(body string) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) })
	}
	for _, c := range []struct {
		fault         http.Handler
		code          apperr.Code
		message, hint string
		calls         int
	}{
		{figmatest.Refuse(403, "Token expired"), apperr.Forbidden, "Cannot access file — check permissions", "Token expired", 1},
		{figmatest.Refuse(403, "Bad "+figmatest.Token), apperr.Forbidden, "Cannot access file — check permissions", "Bad [token]", 1},
		{figmatest.Refuse(404, "Not found"), apperr.NotFound, "Cannot access file — check permissions", "no file", 1},
		{figmatest.Refuse(429, "", "Retry-After", "400000", "X-Figma-Rate-Limit-Type", "low"), apperr.RateLimited, "Figma rate limit reached. Try again in 5 days.", "six reads", 1},
		{figmatest.Refuse(429, ""), apperr.RateLimited, "Figma rate limit reached. Try again in 60 seconds.", "by the minute", 1},
		{figmatest.Refuse(400, "File type not supported"), apperr.Invalid, "Figma refused the request", "not supported", 1},
		{figmatest.Refuse(503, ""), apperr.Upstream, "Figma failed with status 503", "Try again", 3},
		{say(`{"nodes":{"1:1":null}}`), apperr.NotFound, `Node "1:1" is not in the Figma file`, "deleted", 1},
		{say(`{"nodes":{"1:1":{"document":{"id":"1:1","type":"FRA`), apperr.Upstream, "Figma's answer is cut short or unreadable", "", 1},
		{say(`{"status":500,"err":"Oops"}`), apperr.Upstream, "Figma's answer is cut short or unreadable", "", 1},
		{say(`{"id":"5:5","type":"FRAME"}`), apperr.Upstream, "Figma's answer is cut short or unreadable", "", 1},
	} {
		service := figmatest.New(t, threePages())
		service.Fail(figma.CallFile, c.fault)
		_, _, err := service.Client().Read(context.Background(), firstFrame)
		require.EqualError(t, err, c.message)
		assert.Equal(t, c.code, apperr.From(err).Code, c.message)
		assert.Contains(t, apperr.From(err).Hint, c.hint)
		assert.Equal(t, c.calls, service.Calls(figma.CallFile), c.message)
	}
}

func TestReadWaitsOutAPassingFailure(t *testing.T) {
	for _, fault := range []http.HandlerFunc{figmatest.Refuse(502, ""), figmatest.Refuse(429, "", "Retry-After", "1")} {
		service, fault := figmatest.New(t, threePages()), fault
		service.Fail(figma.CallFile, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			service.Fail(figma.CallFile, nil)
			fault(w, r)
		}))
		file, _, err := service.Client().Read(context.Background(), firstFrame)
		require.NoError(t, err)
		assert.Equal(t, "1:1", file.Roots[0].ID)
	}
}

func TestTheTokenFollowsNoRedirect(t *testing.T) {
	var reached int32
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { atomic.AddInt32(&reached, 1) }))
	defer other.Close()
	service := figmatest.New(t, threePages())
	service.Fail(figma.CallFile, http.RedirectHandler(other.URL, http.StatusFound))
	_, _, err := service.Client().Read(context.Background(), wholeFile)
	assert.True(t, apperr.Is(err, apperr.Upstream))
	assert.Zero(t, atomic.LoadInt32(&reached))
}

func TestTokens(t *testing.T) {
	service := figmatest.New(t, threePages())
	var header http.Header
	service.Fail(figma.CallMeta, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header = r.Header
		fmt.Fprint(w, `{"version":"9"}`)
	}))
	version, err := service.Client().WithToken(" figu_oauth\r\n").Version(context.Background(), figmatest.Key)
	require.NoError(t, err)
	assert.Equal(t, "9", version)
	assert.Equal(t, "Bearer figu_oauth", header.Get("Authorization"))
	assert.Empty(t, header.Get("X-Figma-Token"))

	_, err = service.Client().WithToken("two\nlines").Version(context.Background(), figmatest.Key)
	assert.True(t, apperr.Is(err, apperr.Unauthorized))
	assert.EqualError(t, figma.Client{}.Check(), "FIGMA_ACCESS_TOKEN is not configured")
}

func TestRenderURLAsksForLessWhenFigmaTimesOut(t *testing.T) {
	service := figmatest.New(t, threePages())
	for maxScale, want := range map[float64]string{0: "scale=2", 1: "scale=1", 0.5: "scale=0.5"} {
		maxScale := maxScale
		service.Change(func(state *figmatest.State) { state.MaxScale = maxScale })
		address, err := service.Client().RenderURL(context.Background(), firstFrame, "1")
		require.NoError(t, err)
		assert.True(t, strings.HasSuffix(address, want), address)
	}
	_, err := service.Client().RenderURL(context.Background(), figma.Link{FileKey: figmatest.Key, NodeID: "2:5"}, "1")
	assert.EqualError(t, err, "Figma could not render node 2:5")

	service.Fail(figma.CallImage, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }))
	client := service.Client()
	client.Timeout = 20 * time.Millisecond
	_, err = client.RenderURL(context.Background(), firstFrame, "1")
	assert.EqualError(t, err, "Figma timed out rendering node 1:1, even at half size")
}
