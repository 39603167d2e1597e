package server_test

import (
	"context"
	"flag"
	"fmt"
	"math"
	"math/rand"
	"net/http"
	"strings"
	"sync"
	"testing"
	"text/tabwriter"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/figma/figmatest"
)

var loadFor = flag.Duration("load", 300*time.Millisecond, "how long TestMixedLoad runs")

const (
	loadCallers = 8
	// editEvery is how often the design changes under the load, so that the cache fills and old versions leave it.
	editEvery = 3 * time.Second
)

// errand is one kind of request in the mix.
type errand struct {
	name, route, body string
	headers           []string
	share, status     int
	hangUp            bool

	times []time.Duration
	wrong map[int]int
}

func mix(r *rig) []*errand {
	body := func(value interface{}) string { return string(encode(value)) }
	manual, stream := r.page("team.md", teamManual), []string{"Accept", "text/event-stream"}
	return []*errand{
		{name: "audit, cached", route: "agent/audit", body: body(frame()), share: 600, status: 200},
		{name: "audit, with a manual", route: "agent/audit", body: body(frame("designManualUrl", manual)), share: 80, status: 200},
		{name: "audit, saved screen", route: "agent/audit", body: body(object{"document": catalogue(screenCards).Tree()}), share: 80, status: 200},
		{name: "audit, 6,000 layers", route: "agent/audit", body: body(object{"document": catalogue(1000).Tree()}), share: 2, status: 200},
		{name: "init", route: "agent/init", body: body(frame()), share: 60, status: 200},
		{name: "preview", route: "agent/preview", body: body(frame()), share: 30, status: 200},
		{name: "verify", route: "agent/verify", body: body(frame("enrichments", claims())), share: 30, status: 200},
		{name: "review, streamed", route: "agent/vision", body: body(frame("designManualUrl", manual)), headers: stream, share: 30, status: 200},
		{name: "review, hung up on", route: "agent/vision", body: body(frame()), headers: stream, share: 8, hangUp: true},
		{name: "guardrail check", route: "guardrails/check", body: body(object{"kind": "manualText", "value": teamManual}), share: 40, status: 200},
		{name: "cut-off body", route: "agent/audit", body: `{"document":{"id":"1:1","chil`, share: 20, status: 400},
		{name: "token without access", route: "agent/audit", body: body(frame()), headers: []string{"X-Figma-Access-Token", "stranger"}, share: 20, status: 403},
	}
}

// TestMixedLoad drives a server process, whose services are all stand-ins on loopback, and stops by itself. `make load` runs it for longer.
func TestMixedLoad(t *testing.T) {
	r := newServices(t).spawn(t, "GOOGLE_GEMINI_BASE_URL="+tirelessModel(t), "HANDOFFLINT_REVIEWS_PER_CALLER=1000000", "HANDOFFLINT_REVIEWS_IN_TOTAL=1000000")
	r.stock(screenCards)
	errands := mix(r)
	var deck []*errand
	for _, e := range errands {
		for e.wrong = map[int]int{}; e.share > 0; e.share-- {
			deck = append(deck, e)
		}
	}
	idleGoroutines, start := r.metric("go_goroutines"), time.Now()
	var mu sync.Mutex
	var callers sync.WaitGroup
	for caller := int64(0); caller < loadCallers; caller++ {
		callers.Add(1)
		go func(random *rand.Rand) {
			defer callers.Done()
			for first := true; first || time.Since(start) < *loadFor; first = false {
				e := deck[random.Intn(len(deck))]
				status, took := r.run(e)
				mu.Lock()
				if e.times = append(e.times, took); status != e.status && !e.hangUp {
					e.wrong[status]++
				}
				mu.Unlock()
			}
		}(rand.New(rand.NewSource(caller)))
	}
	var residentMB []float64
	for time.Since(start)+editEvery < *loadFor {
		time.Sleep(editEvery)
		r.figma.Change(func(state *figmatest.State) { state.Version++ })
		residentMB = append(residentMB, r.metric("process_resident_memory_bytes")/(1<<20))
	}
	callers.Wait()
	t.Log(r.loadReport(errands, time.Since(start), append(residentMB, r.metric("process_resident_memory_bytes")/(1<<20))))

	for _, e := range errands {
		assert.Empty(t, e.wrong, "unexpected statuses of %q", e.name)
	}
	r.client.CloseIdleConnections()
	r.waitFor("the server to come to rest", func() bool {
		// Connections to the stand-ins stay open for the next request, with two goroutines each.
		return r.metric("handofflint_in_flight_bytes") == 0 && r.metric("go_goroutines") <= idleGoroutines+8*loadCallers
	})
}

func (r *rig) run(e *errand) (status int, took time.Duration) {
	request := r.request(http.MethodPost, "/api/"+e.route, e.body, e.headers...)
	if e.hangUp {
		ctx, cancel := context.WithTimeout(context.Background(), 2*time.Millisecond)
		defer cancel()
		request = request.WithContext(ctx)
	}
	return r.time(request)
}

func (r *rig) loadReport(errands []*errand, took time.Duration, residentMB []float64) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "\nrequest\tcount\tper second\tp50 ms\tp99 ms\terrors\t")
	all := &errand{name: "all", wrong: map[int]int{}}
	for _, e := range append(errands, all) {
		wrong := 0
		for status, count := range e.wrong {
			if wrong += count; e != all {
				all.wrong[status] += count
			}
		}
		if len(e.times) > 0 {
			fmt.Fprintf(table, "%s\t%d\t%.0f\t%.1f\t%.1f\t%d\t\n", e.name, len(e.times), float64(len(e.times))/took.Seconds(),
				percentile(e.times, 0.5), percentile(e.times, 0.99), wrong)
		}
		all.times = append(all.times, e.times...)
	}
	table.Flush()
	peak := 0.0
	for _, sample := range residentMB {
		peak = math.Max(peak, sample)
	}
	fmt.Fprintf(&text, "%d callers for %s. The server's resident memory: %.0f MB at first, %.0f halfway, %.0f at the end, %.0f at most; %.0f MB cached.\n",
		loadCallers, took.Round(time.Second), residentMB[0], residentMB[len(residentMB)/2], residentMB[len(residentMB)-1], peak, r.metric("handofflint_cache_bytes")/(1<<20))
	fmt.Fprintf(&text, "Figma sent the design %.0f times and was asked for %d renders; it changed every %s.",
		r.metric(`handofflint_figma_reads_total{kind="file",status="200"}`), r.figma.Calls(figma.CallImage), editEvery)
	return text.String()
}
