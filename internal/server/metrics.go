package server

import (
	"context"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/gemini"
)

// metrics has no label that a caller can choose.
type metrics struct {
	registry                                       *prometheus.Registry
	requests, lookups, figmaCalls, tokens, dropped *prometheus.CounterVec
	latency                                        *prometheus.HistogramVec
	redisFailures                                  prometheus.Counter
}

func newMetrics(inFlight, cached func() int64) *metrics {
	const namespace = "handofflint"
	m := &metrics{registry: prometheus.NewRegistry()}
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		vector := prometheus.NewCounterVec(prometheus.CounterOpts{Namespace: namespace, Name: name, Help: help}, labels)
		m.registry.MustRegister(vector)
		return vector
	}
	gauge := func(name, help string, read func() int64) prometheus.Collector {
		return prometheus.NewGaugeFunc(prometheus.GaugeOpts{Namespace: namespace, Name: name, Help: help}, func() float64 { return float64(read()) })
	}
	m.requests = counter("requests_total", "Requests answered.", "route", "status")
	m.lookups = counter("cache_lookups_total", "Look-ups of designs, renders and manual indexes.", "kind", "result")
	m.figmaCalls = counter("figma_reads_total", "Calls to Figma; the status is 0 if there was no answer.", "kind", "status")
	m.tokens = counter("model_tokens_total", "Model tokens, those of failed reviews too.", "kind")
	m.dropped = counter("dropped_claims_total", "Claims that the fact-checks dropped.", "reason")
	m.redisFailures = counter("redis_failures_total", "Times that Redis was found down.").WithLabelValues()
	m.latency = prometheus.NewHistogramVec(prometheus.HistogramOpts{
		Namespace: namespace, Name: "request_duration_seconds", Help: "Time to the end of the answer.",
		Buckets: []float64{.001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2.5, 5, 10, 30, 60, 120},
	}, []string{"route"})
	m.registry.MustRegister(m.latency,
		gauge("in_flight_bytes", "Memory reserved by requests in flight.", inFlight),
		gauge("cache_bytes", "Memory held by the caches.", cached),
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	m.spend(gemini.UsageMetadata{})
	return m
}

func (m *metrics) handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
}

func (m *metrics) request(route string, status int, took time.Duration) {
	m.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
	m.latency.WithLabelValues(route).Observe(took.Seconds())
}

func (m *metrics) lookup(kind string, hit bool) {
	result := "miss"
	if hit {
		result = "hit"
	}
	m.lookups.WithLabelValues(kind, result).Inc()
}

func (m *metrics) figmaCall(kind string, status int) {
	m.figmaCalls.WithLabelValues(kind, strconv.Itoa(status)).Inc()
}

func (m *metrics) drops(claims []finding.Dropped) {
	for _, claim := range claims {
		m.dropped.WithLabelValues(claim.Reason).Inc()
	}
}

func (m *metrics) spend(usage gemini.UsageMetadata) {
	for kind, count := range map[string]int{
		"prompt": usage.PromptTokenCount + usage.ToolUsePromptTokenCount, "answer": usage.CandidatesTokenCount, "reasoning": usage.ThoughtsTokenCount,
	} {
		// A counter panics on a negative number, and the number is another service's.
		if count >= 0 {
			m.tokens.WithLabelValues(kind).Add(float64(count))
		}
	}
}

// counting counts tokens where they are spent, so that a review that fails later is counted too.
func (m *metrics) counting(transport gemini.Transport) gemini.Transport {
	return gemini.TransportFunc(func(ctx context.Context, call gemini.Call) (*gemini.Response, error) {
		response, err := transport.Generate(ctx, call)
		if err == nil {
			m.spend(response.UsageMetadata)
		}
		return response, err
	})
}
