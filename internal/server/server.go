// Package server is the HTTP API and the wizard's home.
package server

import (
	"context"
	"log"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/rs/zerolog"

	"github.com/handofflint/handofflint/api"
	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/cache"
	"github.com/handofflint/handofflint/internal/guard"
	"github.com/handofflint/handofflint/internal/handoff"
	"github.com/handofflint/handofflint/internal/intake"
	"github.com/handofflint/handofflint/internal/ratelimit"
	"github.com/handofflint/handofflint/internal/sample"
	"github.com/handofflint/handofflint/internal/wizard"
)

const (
	// farewell is how long cancelled requests get to say so.
	farewell       = 2 * time.Second
	headerTimeout  = 10 * time.Second
	bodyTimeout    = 2 * time.Minute
	idleTimeout    = 2 * time.Minute
	maxHeaderBytes = 64 << 10
)

// Server answers the API. It holds no state that a request depends on.
type Server struct {
	config  Config
	service *handoff.Service
	log     zerolog.Logger
	metrics *metrics
	budget  *intake.Budget
	redis   *cache.Redis
	limiter *ratelimit.Limiter
	// known is the set of routes.
	known map[string]bool
	// reviews holds a token for each review that is running.
	reviews chan struct{}
	// life ends when a shutdown's grace has run out, and with it every request.
	life context.Context
	end  context.CancelFunc
}

// New builds a server, or refuses to if anyone who can reach it could spend its keys.
func New(config Config) (*Server, error) {
	if config.Public && config.APIToken == "" && (config.Service.Figma.Token != "" || config.Model.Ready()) {
		return nil, apperr.New(apperr.Invalid, "HANDOFFLINT_API_TOKEN is needed to serve on this address",
			"Anyone who can reach it could spend the Figma or Gemini key. Set a long random token, or listen on 127.0.0.1.")
	}
	s := &Server{
		log:     zerolog.New(zerolog.SyncWriter(config.Log)).With().Timestamp().Logger(),
		budget:  intake.NewBudget(int64(config.MemoryMB) * intake.MB),
		reviews: make(chan struct{}, config.ReviewsAtOnce),
	}
	half := int64(config.CacheMB) * intake.MB / 2
	stored, decoded := cache.NewMemory(half), cache.NewMemory(half)
	s.metrics = newMetrics(s.budget.Used, func() int64 { return stored.Used() + decoded.Used() })

	work := &config.Service
	work.Store, work.Decoded = stored, decoded
	work.OnLookup, work.Figma.Observe = s.metrics.lookup, s.metrics.figmaCall
	if work.Guard == nil {
		work.Guard = guard.New(config.TrustedHosts)
	}
	if config.RedisURL != "" {
		var err error
		if s.redis, err = cache.NewRedis(config.RedisURL, stored, s.redisFailed); err != nil {
			return nil, err
		}
		work.Store = s.redis
	}
	config.Model.Transport = s.metrics.counting(config.Model.Transport)
	work.Limiter = ratelimit.New(s.redis)
	s.config, s.service, s.limiter = config, handoff.New(*work), work.Limiter
	s.life, s.end = context.WithCancel(context.Background())
	return s, nil
}

func (s *Server) redisFailed(err error) {
	s.metrics.redisFailures.Inc()
	s.log.Warn().Err(err).Msg("Redis is down; this replica caches and counts by itself")
}

func (s *Server) routes() http.Handler {
	e := echo.New()
	e.IPExtractor = callerAddress(s.config.TrustedProxies)
	e.Use(s.observe, s.checkSite, s.checkToken)

	read := []string{http.MethodGet, http.MethodHead}
	e.Match(read, "/healthz", func(c echo.Context) error { return c.JSON(http.StatusOK, echo.Map{"status": "ok"}) })
	e.Match(read, "/metrics", echo.WrapHandler(s.metrics.handler()))
	e.Match(read, "/openapi.yaml", func(c echo.Context) error { return c.Blob(http.StatusOK, "application/yaml", []byte(api.OpenAPI)) })
	e.Match(read, handoff.SampleImagePath, func(c echo.Context) error { return c.Blob(http.StatusOK, "image/png", sample.PNG()) })
	page := echo.WrapHandler(wizard.Handler(strings.Split(s.config.TrustedHosts, ",")...))
	e.Match(read, "/", page)
	e.Match(read, "/assets/*", page)
	e.GET("/api/config", s.describe)
	for path, handler := range map[string]handler{
		"/api/agent/init":       s.init,
		"/api/agent/audit":      s.audit,
		"/api/agent/vision":     s.vision,
		"/api/agent/verify":     s.verify,
		"/api/agent/preview":    s.preview,
		"/api/manual/rules":     s.manualRules,
		"/api/guardrails/check": s.check,
	} {
		e.POST(path, s.withBody(handler))
	}
	s.known = map[string]bool{}
	for _, route := range e.Routes() {
		s.known[route.Path] = true
	}
	return e
}

// Serve answers on the listener until ctx ends. Requests in flight then have their grace, and after it are told to try again.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	defer s.end()
	if s.redis != nil {
		defer s.redis.Close()
	}
	server := &http.Server{
		Handler:           s.routes(),
		BaseContext:       func(net.Listener) context.Context { return s.life },
		ErrorLog:          log.New(s.log, "", 0),
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       bodyTimeout,
		WriteTimeout:      s.config.Timeout + time.Minute,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	s.log.Info().Str("address", listener.Addr().String()).Msg("serving")
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	s.log.Info().Msg("shutting down")
	defer time.AfterFunc(s.config.Grace, s.end).Stop()
	deadline, cancel := context.WithTimeout(context.Background(), s.config.Grace+farewell)
	defer cancel()
	if server.Shutdown(deadline) != nil {
		return server.Close()
	}
	return nil
}
