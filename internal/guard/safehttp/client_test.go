package safehttp

import (
	"compress/gzip"
	"context"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// These tests open no socket but their own: every dial ends at one loopback server, whatever the address.
const publicAddress = "93.184.216.34"

var roomy = Limits{Bytes: 1000, Time: time.Minute}

func testClient(t *testing.T, handler http.HandlerFunc) (client *Client, dialled chan string) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	dialled = make(chan string, 20)
	names := map[string][]net.IPAddr{
		"docs.example":  {{IP: net.ParseIP(publicAddress)}},
		"inner.example": {{IP: net.ParseIP("10.0.0.7")}},
		"both.example":  {{IP: net.ParseIP(publicAddress)}, {IP: net.ParseIP("::1")}},
	}
	return &Client{
		Resolve: func(_ context.Context, host string) ([]net.IPAddr, error) { return names[host], nil },
		Dial: func(_ context.Context, _, address string) (net.Conn, error) {
			dialled <- address
			return net.Dial("tcp", server.Listener.Addr().String())
		},
	}, dialled
}

func redirector(w http.ResponseWriter, r *http.Request) {
	if to := r.URL.Query().Get("to"); to != "" {
		http.Redirect(w, r, to, http.StatusFound)
		return
	}
	_, _ = w.Write([]byte("from " + r.Host + r.Referer()))
}

func TestDialsTheAddressThatItChecked(t *testing.T) {
	client, dialled := testClient(t, redirector)
	body, err := client.Get(context.Background(), "http://docs.example/?token=secret&to=/a", roomy)
	require.NoError(t, err)
	assert.Equal(t, "from docs.example", string(body), "and sends no Referer")
	assert.Equal(t, publicAddress+":80", <-dialled)
}

func TestNeverDialsAPrivateAddress(t *testing.T) {
	for _, host := range []string{"inner.example", "both.example", "127.1", "[::1]", "localhost"} {
		client, dialled := testClient(t, redirector)
		_, err := client.Get(context.Background(), "http://"+host, roomy)
		assert.ErrorIs(t, err, ErrPrivate, host)
		assert.Empty(t, dialled)

		_, err = client.Get(context.Background(), "http://docs.example/?to=http://"+host, roomy)
		assert.ErrorIs(t, err, ErrPrivate, "redirect to "+host)
		assert.Len(t, dialled, 1)
	}
}

func TestTrustCoversOnlyTheNamedPort(t *testing.T) {
	client, _ := testClient(t, redirector)
	client.Trusted = ParseTrusted("inner.example:81")
	_, err := client.Get(context.Background(), "http://inner.example:81", roomy)
	assert.NoError(t, err)
	_, err = client.Get(context.Background(), "http://inner.example:81/?to=http://inner.example:82", roomy)
	assert.ErrorIs(t, err, ErrPrivate)
}

func TestLimits(t *testing.T) {
	client, _ := testClient(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/loop":
			http.Redirect(w, r, "/loop", http.StatusFound)
		case "/zipped":
			w.Header().Set("Content-Encoding", "gzip")
			zipper := gzip.NewWriter(w)
			_, _ = zipper.Write(make([]byte, 100000))
			_ = zipper.Close()
		case "/large":
			_, _ = w.Write(make([]byte, 1001))
		case "/cut":
			w.Header().Set("Content-Length", "10")
		case "/slow":
			<-r.Context().Done()
		default:
			http.NotFound(w, r)
		}
	})
	get := func(path string, limits Limits) error {
		_, err := client.Get(context.Background(), "http://docs.example"+path+"?token=secret", limits)
		require.Error(t, err, path)
		assert.NotContains(t, err.Error(), "secret")
		return err
	}
	refused := errors.New("refused")
	assert.Equal(t, ErrRedirects, get("/loop", roomy))
	assert.Equal(t, refused, get("/loop", Limits{Time: time.Minute, Redirect: func(*url.URL) error { return refused }}))
	assert.Equal(t, ErrTooLarge, get("/zipped", roomy))
	assert.Equal(t, ErrTooLarge, get("/large", roomy))
	assert.EqualError(t, get("/cut", roomy), "unexpected EOF")
	assert.EqualError(t, get("/gone", roomy), "status 404")
	assert.ErrorIs(t, get("/slow", Limits{Time: 20 * time.Millisecond}), context.DeadlineExceeded)
}
