// Package redistest runs a real Redis on a free loopback port for one test.
package redistest

import (
	"context"
	"net"
	"os/exec"
	"strconv"
	"testing"
	"time"

	"github.com/go-redis/redis/v8"
	"github.com/stretchr/testify/require"
)

// Server is a Redis that keeps nothing on disk. URL is the value for HANDOFFLINT_REDIS_URL.
type Server struct {
	URL     string
	t       testing.TB
	port    string
	process *exec.Cmd
}

// New starts Redis, or skips the test if it is not installed.
func New(t testing.TB) *Server {
	if _, err := exec.LookPath("redis-server"); err != nil {
		t.Skip("redis-server is not installed")
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	s := &Server{URL: "redis://" + free.Addr().String(), t: t, port: strconv.Itoa(free.Addr().(*net.TCPAddr).Port)}
	require.NoError(t, free.Close())
	t.Cleanup(s.Stop)
	s.Start()
	return s
}

// Start starts it again, empty, on the same port.
func (s *Server) Start() {
	s.process = exec.Command("redis-server", "--bind", "127.0.0.1", "--port", s.port, "--save", "", "--dir", s.t.TempDir())
	require.NoError(s.t, s.process.Start())
	require.Eventually(s.t, func() bool {
		conn, err := net.Dial("tcp", "127.0.0.1:"+s.port)
		return err == nil && conn.Close() == nil
	}, 20*time.Second, 10*time.Millisecond)
}

// Stop kills it.
func (s *Server) Stop() {
	if s.process != nil && s.process.Process != nil {
		_ = s.process.Process.Kill()
		_ = s.process.Wait()
	}
	s.process = nil
}

// Keys counts what it holds.
func (s *Server) Keys() int64 {
	client := redis.NewClient(&redis.Options{Addr: "127.0.0.1:" + s.port})
	defer client.Close()
	return client.DBSize(context.Background()).Val()
}
