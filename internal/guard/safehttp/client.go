// Package safehttp downloads from links that callers supply, and so dials public addresses only.
package safehttp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"sync"
	"time"
)

const (
	maxRedirects   = 5
	maxHeaderBytes = 64 << 10
	dialTimeout    = 5 * time.Second
	idleTimeout    = 30 * time.Second
	maxIdle        = 16
)

// The ways in which a download is refused.
var (
	ErrPrivate   = errors.New("the host is private")
	ErrTooLarge  = errors.New("the answer is too large")
	ErrRedirects = errors.New("too many redirects")
)

// StatusError is an answer other than 200.
type StatusError struct{ Status int }

func (e *StatusError) Error() string { return fmt.Sprintf("status %d", e.Status) }

// Client downloads without credentials, cookies or a proxy: behind a proxy, the address dialled is unknown.
// It is safe for concurrent use.
type Client struct {
	Trusted Trusted
	// Resolve and Dial default to the system's.
	Resolve func(ctx context.Context, host string) ([]net.IPAddr, error)
	Dial    func(ctx context.Context, network, address string) (net.Conn, error)

	once      sync.Once
	transport *http.Transport
}

// Limits bound one download.
type Limits struct {
	Bytes int64 // after decompression
	Time  time.Duration
	// Redirect, if set, may refuse each link that the download is sent on to.
	Redirect func(*url.URL) error
}

// Get returns the body at link. Its errors never hold the link, whose query may be a secret.
func (c *Client) Get(ctx context.Context, link string, limits Limits) ([]byte, error) {
	c.once.Do(c.setUp)
	ctx, cancel := context.WithTimeout(ctx, limits.Time)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, link, nil)
	if err != nil {
		return nil, withoutLink(err)
	}
	request.Header.Set("User-Agent", "handofflint")
	client := http.Client{Transport: c.transport, CheckRedirect: limits.checkRedirect}
	response, err := client.Do(request)
	if err != nil {
		return nil, withoutLink(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, &StatusError{response.StatusCode}
	}
	if response.ContentLength > limits.Bytes {
		return nil, ErrTooLarge
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, limits.Bytes+1))
	if err != nil {
		return nil, err
	}
	if int64(len(body)) > limits.Bytes {
		return nil, ErrTooLarge
	}
	return body, nil
}

func (l Limits) checkRedirect(next *http.Request, via []*http.Request) error {
	if len(via) > maxRedirects {
		return ErrRedirects
	}
	// The previous link may carry a token in its query.
	next.Header.Del("Referer")
	if l.Redirect == nil {
		return nil
	}
	return l.Redirect(next.URL)
}

func withoutLink(err error) error {
	var withLink *url.Error
	if errors.As(err, &withLink) {
		return withLink.Err
	}
	return err
}

func (c *Client) setUp() {
	if c.Resolve == nil {
		c.Resolve = net.DefaultResolver.LookupIPAddr
	}
	if c.Dial == nil {
		c.Dial = (&net.Dialer{Timeout: dialTimeout}).DialContext
	}
	c.transport = &http.Transport{
		DialContext:            c.dialPublic,
		ForceAttemptHTTP2:      true,
		MaxIdleConns:           maxIdle,
		IdleConnTimeout:        idleTimeout,
		TLSHandshakeTimeout:    2 * dialTimeout,
		MaxResponseHeaderBytes: maxHeaderBytes,
	}
}

// dialPublic resolves once and dials the very address that it checked, so a second DNS answer cannot differ.
func (c *Client) dialPublic(ctx context.Context, network, address string) (net.Conn, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	if c.Trusted.has(host, port) {
		return c.Dial(ctx, network, address)
	}
	if PrivateHost(host) {
		return nil, ErrPrivate
	}
	addresses, err := c.Resolve(ctx, host)
	if err != nil {
		return nil, err
	}
	for _, resolved := range addresses {
		if !Public(resolved.IP) {
			return nil, ErrPrivate
		}
	}
	err = &net.DNSError{Err: "no address", Name: host, IsNotFound: true}
	for _, resolved := range addresses {
		var conn net.Conn
		if conn, err = c.Dial(ctx, network, net.JoinHostPort(resolved.IP.String(), port)); err == nil {
			return conn, nil
		}
	}
	return nil, err
}
