// Package proxy stands in front of a development server and adds a script to its pages.
// Everything else, hot reload's sockets and streams included, passes through.
package proxy

import (
	"context"
	"crypto/tls"
	"fmt"
	"html"
	"io"
	"log"
	"mime"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strings"
)

// Script is what a page gains.
type Script struct {
	// Origin serves the script and the frame that it opens; the page's security policy is widened to let both in.
	Origin string
	// Path is the script's path there, and Token its data-token attribute.
	Path, Token string
}

type proxy struct {
	app *url.URL
	// script gives the script for a page under the browser's name for this machine.
	script  func(hostname string) Script
	forward *httputil.ReverseProxy
}

// New returns the proxy for an app on this machine.
func New(app *url.URL, script func(hostname string) Script) http.Handler {
	p := &proxy{app: app, script: script}
	p.forward = &httputil.ReverseProxy{
		Director: p.direct, ModifyResponse: p.amend, ErrorHandler: p.fail,
		FlushInterval: -1, ErrorLog: log.New(io.Discard, "", 0),
		Transport: &http.Transport{
			DialContext: dialLoopback, MaxIdleConnsPerHost: 32,
			// Development certificates are self-signed, and the connection cannot leave this machine.
			TLSClientConfig: &tls.Config{InsecureSkipVerify: true},
		},
	}
	return p
}

type browserHostKey struct{}

func browserURL(r *http.Request) *url.URL {
	return &url.URL{Scheme: "http", Host: r.Context().Value(browserHostKey{}).(string)}
}

func (p *proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p.forward.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), browserHostKey{}, r.Host)))
}

func (p *proxy) appOrigin() string { return p.app.Scheme + "://" + p.app.Host }

func (p *proxy) direct(r *http.Request) {
	// Only the proxy's own pages are vouched for: another site's request keeps its origin, for the server to refuse.
	for _, name := range []string{"Origin", "Referer"} {
		swapOrigin(r.Header, name, browserURL(r).String(), p.appOrigin())
	}
	r.URL.Scheme, r.URL.Host, r.Host = p.app.Scheme, p.app.Host, p.app.Host
	// The transport then asks for gzip itself, and unpacks it.
	r.Header.Del("Accept-Encoding")
	if isNavigation(r) && strings.Contains(r.Header.Get("Accept"), "text/html") {
		r.Header.Del("If-None-Match")
		r.Header.Del("If-Modified-Since")
	}
}

func swapOrigin(header http.Header, name, from, to string) {
	if value := header.Get(name); value == from || strings.HasPrefix(value, from+"/") || strings.HasPrefix(value, from+"?") {
		header.Set(name, to+value[len(from):])
	}
}

// isNavigation tells a page from a frame, or a fragment that a script fetches. A service worker passes on a navigation's mode alone.
func isNavigation(r *http.Request) bool {
	switch destination := r.Header.Get("Sec-Fetch-Dest"); destination {
	case "":
		return r.Header.Get("X-Requested-With") == ""
	case "empty":
		return r.Header.Get("Sec-Fetch-Mode") == "navigate"
	default:
		return destination == "document"
	}
}

func (p *proxy) amend(response *http.Response) error {
	request, header := response.Request, response.Header
	swapOrigin(header, "Location", p.appOrigin(), browserURL(request).String())
	mediaType, _, _ := mime.ParseMediaType(header.Get("Content-Type")) // what has no valid type is not a page
	hasPage := request.Method != http.MethodHead && response.StatusCode != http.StatusNoContent &&
		response.StatusCode != http.StatusNotModified && response.StatusCode != http.StatusPartialContent
	if mediaType != "text/html" || !hasPage || !isNavigation(request) || header.Get("Content-Encoding") != "" {
		return nil
	}

	script := p.script(browserURL(request).Hostname())
	for _, name := range []string{"Content-Security-Policy", "Content-Security-Policy-Report-Only"} {
		for i, policy := range header[name] {
			header[name][i] = script.widen(policy)
		}
	}
	// The page now holds this session's token: it is not for a cache, nor for another site to read.
	for _, name := range []string{"Content-Length", "ETag", "Last-Modified", "Access-Control-Allow-Origin"} {
		header.Del(name)
	}
	header.Set("Cache-Control", "no-store")
	page, err := script.inject(response.Body)
	response.Body, response.ContentLength = struct {
		io.Reader
		io.Closer
	}{page, response.Body}, -1
	return err
}

// fail keeps the window on the screen, since Undo may be what brings the server back.
func (p *proxy) fail(w http.ResponseWriter, r *http.Request, _ error) {
	message := fmt.Sprintf("The development server at %s does not answer. Start it again, then reload this page.", p.app.Host)
	if !isNavigation(r) {
		http.Error(w, message, http.StatusBadGateway)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(http.StatusBadGateway)
	fmt.Fprintf(w, `<!DOCTYPE html><title>No development server</title>%s<p style="font:16px system-ui;margin:48px">%s</p>`,
		p.script(browserURL(r).Hostname()).tag(), html.EscapeString(message))
}
