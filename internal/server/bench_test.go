package server_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sort"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/figma/figmatest"
	"github.com/handofflint/handofflint/internal/gemini"
	"github.com/handofflint/handofflint/internal/gemini/geminitest"
	"github.com/handofflint/handofflint/internal/server"
	"github.com/handofflint/handofflint/internal/sketch"
)

// screenCards makes a screen of 151 layers, as many as a busy phone screen has.
const screenCards = 25

// height is that of a catalogue. The render of one screen goes to the model whole, and that of ten in slices.
func height(cards int) int { return 80 * ((cards + 1) / 2) }

// catalogue is two columns of cards of six layers each, some of them with faults.
func catalogue(cards int) *sketch.Layer {
	screen := sketch.Frame("Catalogue", 0, 0, 800, float64(height(cards))).ID("1:1").Fill("#ffffff").Clip()
	for i := 0; i < cards; i++ {
		x, y := float64(400*(i%2)), float64(80*(i/2))
		screen.Add(sketch.Frame("Product card", x+16, y, 368, 72).Fill("#f4f4f4").Radius(8).Row(float64(12+i%5)).Pad(8, 8, 8, 8).Add(
			sketch.Rect("Rectangle "+strconv.Itoa(i), x+24, y+8, 56, 56, "#336699"),
			sketch.Text("Linen shirt number "+strconv.Itoa(i), x+92, y+8, 180, 20),
			sketch.Text("Ships in two days", x+92, y+36, 180, 20).Fill([]string{"#444444", "#bbbbbb", "#555555"}[i%3]),
			sketch.Frame("Add button", x+296, y+12, 80, 48).Fill("#003366").Radius(8).Add(sketch.Text("Add", x+316, y+26, 40, 20).Fill("#ffffff"))))
	}
	return screen
}

// stock puts the catalogue and a render of it in Figma.
func (s *services) stock(cards int) {
	s.figma.Change(func(state *figmatest.State) {
		state.Document, state.Render = sketch.Document(sketch.Page("Shop", catalogue(cards))).Tree(), figmatest.PNG(800, height(cards))
	})
}

// tirelessModel plays a review of two turns for any number of callers at once, and keeps no record of them.
func tirelessModel(t testing.TB) (url string) {
	turns := []geminitest.Turn{lookFirst(), submit()}
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		turn := turns[0]
		if bytes.Contains(body, []byte(`"functionResponse"`)) {
			turn = turns[1]
		}
		turn(w, r, geminitest.Received{})
	}))
	t.Cleanup(model.Close)
	return model.URL
}

// time sends a request without checking its shape, and says how it ended and how long that took. No answer is status 0.
func (r *rig) time(request *http.Request) (status int, took time.Duration) {
	start := time.Now()
	if response, err := r.client.Do(request); err == nil {
		defer response.Body.Close()
		if _, err := io.Copy(io.Discard, response.Body); err == nil {
			status = response.StatusCode
		}
	}
	return status, time.Since(start)
}

func percentile(times []time.Duration, part float64) float64 {
	sort.Slice(times, func(i, j int) bool { return times[i] < times[j] })
	return times[int(part*float64(len(times)-1))].Seconds() * 1000
}

// BenchmarkHTTP times each route over loopback. The client and the stand-ins share the server's cores.
// A cold request has Figma's stand-in send bytes that it prepared beforehand.
func BenchmarkHTTP(b *testing.B) {
	for _, cards := range []int{screenCards, 10 * screenCards} {
		for _, c := range []struct {
			name, route string
			body        object
			cold        bool
			parallel    bool
		}{
			{"audit/cached", "audit", frame(), false, false},
			{"audit/cached-parallel", "audit", frame(), false, true},
			{"audit/cold", "audit", frame(), true, false},
			{"audit/document", "audit", object{"document": catalogue(cards).Tree()}, false, false},
			{"init/cached", "init", frame(), false, false},
			{"init/cold", "init", frame(), true, false},
			{"preview/cached", "preview", frame(), false, false},
			{"verify/cached", "verify", frame("enrichments", claims()), false, false},
			{"vision/cached", "vision", frame(), false, false},
			{"vision/cold", "vision", frame(), true, false},
		} {
			c, cards := c, cards
			b.Run(fmt.Sprintf("%s/layers=%d", c.name, 1+6*cards), func(b *testing.B) {
				r := benchRig(b, cards, c.cold)
				body := string(encode(c.body))
				measure(b, c.parallel, func() (int, time.Duration) { return r.time(r.request(http.MethodPost, "/api/agent/"+c.route, body)) })
			})
		}
	}
}

func benchRig(b *testing.B, cards int, cold bool) *rig {
	r := newRig(b, func(config *server.Config) {
		config.Log, config.Model.Transport = io.Discard, gemini.REST(tirelessModel(b))
		config.ReviewsPerCaller, config.ReviewsInTotal = 1e6, 1e6
		// A clock that leaps makes every request ask for the version, which is then always a new one.
		if now := time.Now(); cold {
			config.Service.Now = func() time.Time { now = now.Add(time.Hour); return now }
		}
	})
	r.stock(cards)
	if cold {
		tree, version := json.RawMessage(catalogue(cards).JSON()), 1
		r.figma.Fail(figma.CallFile, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			r.figma.Change(func(*figmatest.State) { version++ })
			fmt.Fprintf(w, `{"version":"%d","nodes":{"1:1":{"document":%s}}}`, version, tree)
		}))
	}
	return r
}

func measure(b *testing.B, parallel bool, send func() (int, time.Duration)) {
	var mu sync.Mutex
	times := make([]time.Duration, 0, b.N)
	once := func() {
		status, took := send()
		if status != http.StatusOK {
			b.Error("status", status)
		}
		mu.Lock()
		defer mu.Unlock()
		times = append(times, took)
	}
	status, _ := send()
	require.Equal(b, http.StatusOK, status)
	b.ReportAllocs()
	b.ResetTimer()
	start := time.Now()
	if parallel {
		b.SetParallelism(4)
		b.RunParallel(func(pb *testing.PB) {
			for pb.Next() {
				once()
			}
		})
	}
	for i := 0; i < b.N && !parallel; i++ {
		once()
	}
	b.ReportMetric(float64(b.N)/time.Since(start).Seconds(), "req/s")
	b.ReportMetric(percentile(times, 0.99), "p99-ms")
}
