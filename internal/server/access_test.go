package server_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/server"
)

const apiToken = "a-long-random-token"

func TestAnotherSiteCannotSpendTheServersKeys(t *testing.T) {
	r := newRig(t)
	for _, origin := range []string{"https://other.example", "null", "http://127.0.0.1:1", r.url + ".other.example"} {
		got := r.post("agent/audit", frame(), "Origin", origin, "Content-Type", "text/plain")
		r.refused(got, 403, "are not allowed")
		assert.Empty(t, got.header.Get("Access-Control-Allow-Origin"))
	}
	for _, host := range []string{"other.example", "localhost.other.example:8080", "127.0.0.1.other.example"} {
		r.refused(r.post("agent/audit", frame(), "Host", host, "Origin", "http://"+host), 403, "does not answer to the name")
	}
	assert.Zero(t, r.figma.Calls(figma.CallFile))

	for _, host := range []string{"localhost:8080", "LOCALHOST", "[::1]:8080", "127.0.0.1:9"} {
		assert.Equal(t, http.StatusOK, r.post("agent/audit", frame(), "Host", host, "Origin", "http://"+host).status, host)
	}
}

func TestTheAPITokenGuardsEveryAPIRoute(t *testing.T) {
	r := newRig(t, func(c *server.Config) { c.APIToken, c.Public = apiToken, true })
	for path, item := range r.description().Paths {
		for method := range item.Operations() {
			got := r.send(r.request(method, path, frame(), "Host", "lint.example.com"))
			if !strings.HasPrefix(path, "/api/") {
				assert.Equal(t, http.StatusOK, got.status, path)
				continue
			}
			r.refused(got, 401, "Missing API token")
			assert.Equal(t, "Bearer", got.header.Get("WWW-Authenticate"))
			r.refused(r.send(r.request(method, path, frame(), "Authorization", "Bearer "+apiToken+"x")), 401, "Wrong API token")
		}
	}
	for _, path := range []string{"//api/agent/audit", "/%61pi/agent/audit", "/assets/../api/agent/audit"} {
		assert.NotEqual(t, http.StatusOK, r.send(r.request(http.MethodPost, path, frame())).status, path)
	}
	assert.Zero(t, r.figma.Calls(figma.CallFile))

	got := r.post("agent/audit", frame(), "Authorization", "bearer "+apiToken, "Host", "lint.example.com", "Origin", "https://lint.example.com")
	assert.Equal(t, http.StatusOK, got.status)
	assert.NotContains(t, r.log.String(), apiToken)
}

func TestCORSIsForListedOriginsOnly(t *testing.T) {
	const listed = "https://design.example.com"
	read, err := server.ReadConfig(func(name string) string {
		return map[string]string{"HANDOFFLINT_ALLOWED_ORIGINS": " http://localhost:3000, HTTPS://Design.example.com:443/"}[name]
	})
	require.NoError(t, err)
	r := newRig(t, func(c *server.Config) { c.APIToken, c.AllowedOrigins = apiToken, read.AllowedOrigins })

	preflight := r.send(r.request(http.MethodOptions, "/api/agent/audit", "", "Origin", listed))
	assert.Equal(t, http.StatusNoContent, preflight.status)
	assert.Equal(t, listed, preflight.header.Get("Access-Control-Allow-Origin"))
	assert.Contains(t, preflight.header.Get("Access-Control-Allow-Headers"), "X-Figma-Access-Token")

	refusal := r.post("agent/audit", frame(), "Origin", listed)
	r.refused(refusal, 401, "Missing API token")
	assert.Equal(t, listed, refusal.header.Get("Access-Control-Allow-Origin"), "the page must be able to read the error")
	r.refused(r.send(r.request(http.MethodOptions, "/api/agent/audit", "", "Origin", "http://design.example.com")), 403, "not allowed")
}
