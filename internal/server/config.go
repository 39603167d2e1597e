package server

import (
	"io"
	"net"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/gemini"
	"github.com/handofflint/handofflint/internal/handoff"
)

// Config is how a server is run. Start from ReadConfig.
type Config struct {
	// Service has the Figma client and the guard; the server adds the caches.
	Service handoff.Config
	Model   gemini.Client
	Version string
	// Log receives one line of JSON for each event.
	Log io.Writer
	// Public is true when the server listens on more than loopback.
	Public bool

	APIToken       string
	AllowedOrigins []string
	TrustedProxies []*net.IPNet
	TrustedHosts   string
	RedisURL       string
	// MemoryMB bounds the requests in flight, and CacheMB what is kept between them.
	MemoryMB, CacheMB int
	// ReviewsPerCaller and ReviewsInTotal are for one minute.
	ReviewsPerCaller, ReviewsInTotal, ReviewsAtOnce int

	// Timeout bounds a request, Grace is how long requests may finish after a signal, and Heartbeat
	// is how often a silent stream shows that it is alive.
	Timeout, Grace, Heartbeat time.Duration
}

// ReadConfig returns the defaults with what the environment states.
func ReadConfig(getenv func(string) string) (Config, error) {
	get := func(name string) string { return strings.TrimSpace(getenv(name)) }
	config := Config{
		APIToken: get("HANDOFFLINT_API_TOKEN"), RedisURL: get("HANDOFFLINT_REDIS_URL"), TrustedHosts: get("HANDOFFLINT_TRUSTED_HOSTS"),
		MemoryMB: 1024, CacheMB: 256, ReviewsPerCaller: 20, ReviewsInTotal: 120, ReviewsAtOnce: 16,
		// Grace ends before the ten seconds after which Docker kills.
		Timeout: 5 * time.Minute, Grace: 7 * time.Second, Heartbeat: 15 * time.Second,
	}
	for name, number := range map[string]*int{
		"HANDOFFLINT_MEMORY_MB": &config.MemoryMB, "HANDOFFLINT_CACHE_MB": &config.CacheMB,
		"HANDOFFLINT_REVIEWS_PER_CALLER": &config.ReviewsPerCaller, "HANDOFFLINT_REVIEWS_IN_TOTAL": &config.ReviewsInTotal,
		"HANDOFFLINT_REVIEWS_AT_ONCE": &config.ReviewsAtOnce,
	} {
		if text := get(name); text != "" {
			parsed, err := strconv.ParseInt(text, 10, 24)
			if *number = int(parsed); err != nil || parsed <= 0 {
				return config, badSetting(name, text, "Give a whole number from 1 to 8,000,000.")
			}
		}
	}
	for _, entry := range list(get("HANDOFFLINT_ALLOWED_ORIGINS")) {
		origin := canonicalOrigin(entry)
		if origin == "" {
			return config, badSetting("HANDOFFLINT_ALLOWED_ORIGINS", entry, "List each origin in full, such as https://design.example.com.")
		}
		config.AllowedOrigins = append(config.AllowedOrigins, origin)
	}
	for _, entry := range list(get("HANDOFFLINT_TRUSTED_PROXIES")) {
		network := parseNetwork(entry)
		if network == nil {
			return config, badSetting("HANDOFFLINT_TRUSTED_PROXIES", entry, "List addresses or ranges, such as 127.0.0.1,10.0.0.0/8.")
		}
		config.TrustedProxies = append(config.TrustedProxies, network)
	}
	return config, nil
}

func badSetting(name, value, hint string) error {
	return apperr.New(apperr.Invalid, name+" cannot be "+apperr.Quote(value), hint)
}

func list(text string) []string { return strings.Fields(strings.ReplaceAll(text, ",", " ")) }

// canonicalOrigin spells an origin as a browser sends it, or is empty for anything else.
func canonicalOrigin(text string) string {
	origin, err := url.Parse(strings.ToLower(text))
	if err != nil || origin.Scheme == "" || origin.Host == "" || strings.Contains(origin.Host, "*") || strings.Trim(origin.Path, "/") != "" {
		return ""
	}
	defaultPort := map[string]string{"http": ":80", "https": ":443"}[origin.Scheme]
	return origin.Scheme + "://" + strings.TrimSuffix(origin.Host, defaultPort)
}

func parseNetwork(text string) *net.IPNet {
	if ip := net.ParseIP(text); ip != nil {
		return &net.IPNet{IP: ip, Mask: net.CIDRMask(128, 128)}
	}
	_, network, _ := net.ParseCIDR(text)
	return network
}
