// Package wizard is the page that `serve` opens on, and the HTML report, which shares its view.
// The page is plain ES modules that call only the public API.
package wizard

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"net/http"
	"path"
	"regexp"
	"strings"
	"time"

	"github.com/handofflint/handofflint/internal/sample"
)

//go:embed assets
var assets embed.FS

// contentType does not ask the system, whose table can give scripts a type that browsers refuse to run.
func contentType(name string) string {
	switch path.Ext(name) {
	case ".js":
		return "text/javascript; charset=utf-8"
	case ".css":
		return "text/css; charset=utf-8"
	case ".svg":
		return "image/svg+xml"
	case ".json":
		return "application/json"
	}
	return "text/html; charset=utf-8"
}

// policy lets the page load nothing from another host but a render, from Figma or from a host that the operator trusts.
// A render from any other of Figma's regions is refused, and the page then draws the preview.
func policy(trustedHosts []string) string {
	images := "'self' blob: https://*.figma.com https://figma-alpha-api.s3.us-west-2.amazonaws.com https://s3.us-west-2.amazonaws.com/figma-alpha-api/"
	plainHost := regexp.MustCompile(`^[\w.-]+(:\d+)?$`)
	for _, host := range trustedHosts {
		if host = strings.TrimSpace(host); plainHost.MatchString(host) {
			if !strings.Contains(host, ":") {
				host += ":*"
			}
			images += " http://" + host + " https://" + host
		}
	}
	return "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src " + images +
		"; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
}

func read(urlPath string) (name string, content []byte, err error) {
	switch urlPath {
	case "/":
		urlPath = "/assets/index.html"
	case "/assets/sample-claims.json":
		return urlPath, sample.Claims(), nil
	}
	content, err = assets.ReadFile(strings.TrimPrefix(urlPath, "/"))
	return urlPath, content, err
}

// Handler serves the page at / and its files under /assets/.
func Handler(trustedHosts ...string) http.Handler {
	csp := policy(trustedHosts)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name, content, err := read(r.URL.Path)
		if err != nil {
			http.NotFound(w, r)
			return
		}
		header := w.Header()
		header.Set("Content-Type", contentType(name))
		header.Set("Content-Security-Policy", csp)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		// The files change with the binary, so the browser asks each time and is mostly told to keep its copy.
		header.Set("Cache-Control", "no-cache")
		header.Set("ETag", fmt.Sprintf(`"%.8x"`, sha256.Sum256(content)))
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	})
}
