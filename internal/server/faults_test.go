package server_test

import (
	"bufio"
	"context"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/figma/figmatest"
	"github.com/handofflint/handofflint/internal/gemini"
	"github.com/handofflint/handofflint/internal/gemini/geminitest"
	"github.com/handofflint/handofflint/internal/server"
)

// handler lets any stand-in misbehave as the model's does.
func handler(fault geminitest.Turn) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fault(w, r, geminitest.Received{}) })
}

// saboteurs each break one service of a review, and return the review's request.
var saboteurs = map[string]func(*rig, geminitest.Turn) object{
	"figma file": func(r *rig, fault geminitest.Turn) object {
		r.figma.Fail(figma.CallFile, handler(fault))
		return frame()
	},
	"figma render": func(r *rig, fault geminitest.Turn) object {
		r.figma.Fail(figma.CallImage, handler(fault))
		return frame()
	},
	"image host": func(r *rig, fault geminitest.Turn) object {
		r.figma.Fail(figmatest.Download, handler(fault))
		return frame()
	},
	"gemini": func(r *rig, fault geminitest.Turn) object { r.gemini.Play(fault); return frame() },
	"manual host": func(r *rig, fault geminitest.Turn) object {
		r.pages.Handle("/faulty.md", handler(fault))
		return frame("designManualUrl", r.manuals.URL+"/faulty.md")
	},
}

func (r *rig) recovers() {
	r.t.Helper()
	r.settle()
	for _, kind := range []string{figma.CallFile, figma.CallImage, figmatest.Download} {
		r.figma.Fail(kind, nil)
	}
	r.gemini.Play(submit())
	got := r.post("agent/vision", frame())
	assert.Equal(r.t, "gemini", got.json["reviewer"], got.text)
	for _, secret := range []string{figmatest.Token, geminitest.Key, "panic"} {
		assert.NotContains(r.t, r.log.String(), secret)
	}
}

func TestAServiceThatAnswersBadlyGivesAnErrorAndNoResult(t *testing.T) {
	for service, sabotage := range saboteurs {
		for name, fault := range map[string]geminitest.Turn{"reset": geminitest.Reset(), "garbage": geminitest.Garbage(), "endless": geminitest.Endless()} {
			service, sabotage, name, fault := service, sabotage, name, fault
			t.Run(service+"/"+name, func(t *testing.T) {
				r := newRig(t, func(c *server.Config) { c.MemoryMB = 32 })
				want := http.StatusBadGateway
				if service == "manual host" {
					want = http.StatusBadRequest
				}
				got := r.post("agent/vision", sabotage(r, fault))
				assert.Equal(t, want, got.status, got.text)
				r.recovers()
			})
		}
	}
}

func TestAServiceThatStallsTimesOut(t *testing.T) {
	for service, sabotage := range saboteurs {
		for name, fault := range map[string]geminitest.Turn{"hang": geminitest.Hang(), "drip": geminitest.Drip()} {
			sabotage, fault := sabotage, fault
			t.Run(service+"/"+name, func(t *testing.T) {
				r := newRig(t, func(c *server.Config) { c.Timeout = 150 * time.Millisecond })
				got := r.post("agent/vision", sabotage(r, fault))
				assert.Equal(t, http.StatusGatewayTimeout, got.status, got.text)
				r.settle()
			})
		}
	}
}

// stall returns a fault that hangs, and a channel that closes when a call has reached it.
func stall() (geminitest.Turn, chan struct{}) {
	reached := make(chan struct{})
	return func(w http.ResponseWriter, r *http.Request, got geminitest.Received) {
		close(reached)
		geminitest.Hang()(w, r, got)
	}, reached
}

// begin sends a request that is not expected to finish, and returns what hangs up on it.
func (r *rig) begin(request *http.Request) (hangUp func()) {
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		if response, err := r.client.Do(request.WithContext(ctx)); err == nil {
			_, _ = io.Copy(io.Discard, response.Body)
			response.Body.Close()
		}
	}()
	r.t.Cleanup(cancel)
	return cancel
}

func TestACallerWhoHangsUpCancelsTheWorkAndFreesItsPlace(t *testing.T) {
	for service, sabotage := range saboteurs {
		service, sabotage := service, sabotage
		t.Run(service, func(t *testing.T) {
			r := newRig(t, func(c *server.Config) { c.ReviewsAtOnce = 1 })
			fault, reached := stall()
			hangUp := r.begin(r.request(http.MethodPost, "/api/agent/vision", sabotage(r, fault), "Accept", "*/*"))
			<-reached
			if service == "gemini" {
				r.refused(r.post("agent/vision", frame()), 429, "1 reviews at once")
			}
			hangUp()
			r.recovers()
		})
	}
}

func TestAnImageThatDecodesToGigabytesIsNeverDecoded(t *testing.T) {
	bomb := figmatest.PNG(8, 8)
	binary.BigEndian.PutUint32(bomb[16:], 40000)
	binary.BigEndian.PutUint32(bomb[20:], 40000)
	binary.BigEndian.PutUint32(bomb[29:], crc32.ChecksumIEEE(bomb[12:29]))
	r := newRig(t)
	r.figma.Change(func(state *figmatest.State) { state.Render = bomb })
	r.refused(r.post("agent/vision", frame()), 413, "megapixels")
	r.refused(r.post("agent/vision", frame("imageUrl", r.figma.URL+"/own.png")), 413, "megapixels")
	assert.Empty(t, r.gemini.Requests())
}

func TestBodiesInFlightAreBoundedInBytes(t *testing.T) {
	r := newRig(t, func(c *server.Config) { c.MemoryMB = 3 })
	padded := func(size int) string {
		return fmt.Sprintf(`{"document":{"id":"1:1","type":"FRAME","padding":%q}}`, strings.Repeat("x", size))
	}
	// declare announces a body of some size, and sends only its start.
	declare := func(size int64) (*http.Request, io.Closer) {
		request := r.request(http.MethodPost, "/api/agent/audit", "")
		rest, end := io.Pipe()
		request.Body, request.ContentLength = io.NopCloser(io.MultiReader(strings.NewReader(strings.Repeat(" ", 8192)), rest)), size
		t.Cleanup(func() { end.Close() })
		return request, end
	}
	slow, end := declare(1400 << 10)
	r.begin(slow)
	r.waitFor("the upload", func() bool { return r.metric("handofflint_in_flight_bytes") > 2<<20 })
	r.refused(r.post("agent/audit", padded(200<<10)), 503, "busy")
	assert.Equal(t, http.StatusOK, r.post("agent/audit", object{"fileKey": "sample"}).status, "small requests go on")

	require.NoError(t, end.Close())
	r.settle()
	assert.Equal(t, http.StatusOK, r.post("agent/audit", padded(200<<10)).status)

	for size, limit := range map[int64]string{2 << 20: "memory limit of 3 MB", 1 << 30: "limit of 320 MB"} {
		huge, _ := declare(size)
		r.refused(r.send(huge), 413, limit)
	}
}

func TestAClientThatSendsAllBeforeItReadsGetsTheRefusal(t *testing.T) {
	r := newRig(t, func(c *server.Config) { c.MemoryMB = 3 })
	request := r.request(http.MethodPost, "/api/agent/audit", strings.Repeat(" ", 32<<20))
	connection, err := net.Dial("tcp", request.URL.Host)
	require.NoError(t, err)
	defer connection.Close()
	require.NoError(t, request.Write(connection))
	response, err := http.ReadResponse(bufio.NewReader(connection), request)
	require.NoError(t, err)
	defer response.Body.Close()
	r.refused(r.read(response), 413, "memory limit")
}

func TestASmallBodyCannotDecodeToMoreThanTheBudget(t *testing.T) {
	r := newRig(t, func(c *server.Config) { c.MemoryMB = 8 })
	for field, item := range map[string]string{"children": `{"\u0069d":"1","type":"X"}`, "fills": `{}`} {
		list := strings.Repeat(item+",", 1<<20/len(item)) + item
		r.refused(r.post("agent/init", fmt.Sprintf(`{"document":{"id":"1:1","type":"FRAME",%q:[%s]}}`, field, list)), 413, "memory limit")
	}
}

func TestAPanicIsAnErrorAndNotACrash(t *testing.T) {
	r := newRig(t, func(c *server.Config) {
		c.Model.Transport = gemini.TransportFunc(func(context.Context, gemini.Call) (*gemini.Response, error) { panic("a private detail") })
	})
	got := r.post("agent/vision", frame())
	r.refused(got, 500, "Internal error")
	assert.NotContains(t, got.text, "a private detail")
	assert.Equal(t, []string{"start", "start-step", "data-error", "error"}, column(r.post("agent/vision", frame(), "Accept", "*/*").parts, "type"))
	r.settle()
	assert.Contains(t, r.log.String(), "a private detail")
}

func TestShutdownTellsAStreamThatOutlastsItsGrace(t *testing.T) {
	r := newRig(t)
	r.gemini.Play(geminitest.Hang())
	response, err := r.client.Do(r.request(http.MethodPost, "/api/agent/vision", frame(), "Accept", "*/*"))
	require.NoError(t, err)
	defer response.Body.Close()
	r.stop()
	parts := r.read(response).parts
	assert.Equal(t, object{"type": "error", "errorText": "The server is shutting down"}, parts[len(parts)-1])
}
