package server_test

import (
	"bufio"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/cli"
	"github.com/handofflint/handofflint/internal/figma/figmatest"
	"github.com/handofflint/handofflint/internal/gemini/geminitest"
)

// asProgram makes the test binary behave as handofflint itself.
const asProgram = "HANDOFFLINT_TEST_AS_PROGRAM=1"

func TestMain(m *testing.M) {
	if os.Getenv(strings.TrimSuffix(asProgram, "=1")) != "" {
		os.Exit(cli.Main(cli.ConnectREST))
	}
	os.Exit(m.Run())
}

// spawn runs `handofflint serve` as a process of its own. The rig's stop sends it SIGTERM, and expects a clean exit.
func (s *services) spawn(t testing.TB, env ...string) *rig {
	program := exec.Command(os.Args[0], "serve", "--addr", "127.0.0.1:0")
	program.Env = append([]string{
		asProgram, "HANDOFFLINT_FIGMA_URL=" + s.figma.URL, "GOOGLE_GEMINI_BASE_URL=" + s.gemini.URL, "HANDOFFLINT_TRUSTED_HOSTS=" + s.trusted(),
		"FIGMA_ACCESS_TOKEN=" + figmatest.Token, "GEMINI_API_KEY=" + geminitest.Key,
	}, env...)
	stdout, err := program.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, program.Start())

	r := &rig{services: s, t: t, client: newClient()}
	var once sync.Once
	r.stop = func() {
		once.Do(func() {
			r.client.CloseIdleConnections()
			if !assert.NoError(t, program.Process.Signal(syscall.SIGTERM)) {
				_ = program.Process.Kill()
			}
			assert.NoError(t, program.Wait())
		})
	}
	t.Cleanup(r.stop)
	welcome, err := bufio.NewReader(stdout).ReadString('\n')
	require.NoError(t, err)
	r.url = strings.TrimSpace(strings.TrimPrefix(welcome, "HandOffLint is at "))
	return r
}

func TestSIGTERMInMidStreamLetsTheReviewFinish(t *testing.T) {
	r := newServices(t).spawn(t)
	answerNow := make(chan struct{})
	r.gemini.Play(func(w http.ResponseWriter, request *http.Request, got geminitest.Received) {
		select {
		case <-answerNow:
			submit()(w, request, got)
		case <-request.Context().Done():
		}
	})
	response, err := r.client.Do(r.request(http.MethodPost, "/api/agent/vision", frame(), "Accept", "*/*"))
	require.NoError(t, err)
	defer response.Body.Close()

	go r.stop()
	r.waitFor("the server to stop listening", func() bool {
		late, err := r.client.Get(r.url + "/healthz")
		return err != nil || late.Body.Close() != nil
	})
	close(answerNow)
	parts := r.read(response).parts
	assert.Equal(t, object{"type": "finish"}, parts[len(parts)-1])
}
