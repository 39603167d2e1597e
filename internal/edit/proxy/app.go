package proxy

import (
	"context"
	"errors"
	"net"
	"net/url"
	"strings"
	"syscall"
	"time"

	"github.com/handofflint/handofflint/internal/apperr"
)

const dialTimeout = 10 * time.Second

var errNotLocal = errors.New("not a loopback address")

// ParseApp reads the address of a development server as such servers print it, or as people type it.
func ParseApp(address string) (*url.URL, error) {
	spelled := strings.TrimSpace(address)
	if !strings.Contains(spelled, "://") {
		spelled = "http://" + spelled
	}
	app, err := url.Parse(spelled)
	if err != nil || app.Scheme != "http" && app.Scheme != "https" || app.Hostname() == "" || app.User != nil {
		return nil, apperr.New(apperr.Invalid, "--app must be the http(s) address of a development server, without a password", "For example: --app http://localhost:3000")
	}
	app.Host = strings.ToLower(app.Host)
	if ip := net.ParseIP(app.Hostname()); ip != nil && ip.IsUnspecified() {
		app.Host = net.JoinHostPort("localhost", port(app))
	}
	return app, nil
}

func port(app *url.URL) string {
	switch {
	case app.Port() != "":
		return app.Port()
	case app.Scheme == "https":
		return "443"
	}
	return "80"
}

// Reach checks that the app runs, and on this machine.
func Reach(ctx context.Context, app *url.URL) error {
	connection, err := dialLoopback(ctx, "tcp", net.JoinHostPort(app.Hostname(), port(app)))
	switch {
	case errors.Is(err, errNotLocal):
		return apperr.New(apperr.Forbidden, apperr.Quote(app.Host)+" is not on this machine, and the agent never attaches to a deployed app",
			"Start the app's development server here, and give its localhost address.")
	case err != nil:
		return apperr.New(apperr.Unavailable, "Nothing answers at "+apperr.Quote(app.Host),
			"Start the development server first, such as with `npm run dev`, and give the address that it prints.").Because(err)
	}
	return connection.Close()
}

func dialLoopback(ctx context.Context, network, address string) (net.Conn, error) {
	// Browsers know that app.localhost is this machine; not every resolver does.
	if host, port, err := net.SplitHostPort(address); err == nil && strings.HasSuffix(host, ".localhost") {
		address = net.JoinHostPort("localhost", port)
	}
	dialer := net.Dialer{Timeout: dialTimeout, Control: onlyLoopback}
	return dialer.DialContext(ctx, network, address)
}

// onlyLoopback sees the address after DNS, before any packet is sent to it.
func onlyLoopback(_, address string, _ syscall.RawConn) error {
	if host, _, err := net.SplitHostPort(address); err != nil || !net.ParseIP(host).IsLoopback() {
		return errNotLocal
	}
	return nil
}
