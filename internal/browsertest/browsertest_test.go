package browsertest

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
)

// Other tests assert that Faults is empty, which proves something only if a fault is seen here.
func TestPageSeesExceptionsAndPolicyBreaches(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Security-Policy", "script-src 'nonce-a'")
		_, _ = io.WriteString(w, `<!doctype html><input><button>Go</button><p></p><script>blocked()</script><script nonce=a>
			document.querySelector("button").onclick = () => {
				document.querySelector("p").textContent = document.querySelector("input").value;
				throw new Error("thrown");
			}</script>`)
	}))
	defer site.Close()
	page := Start(t).Tab(t)
	page.Open(site.URL)
	page.Type("input", "typed")
	page.Click("button")
	assert.Equal(t, "typed", page.Text("p"))
	if faults := page.Faults(); assert.Len(t, faults, 2) {
		assert.Contains(t, faults[0], "Content Security Policy")
		assert.Contains(t, faults[1], "Uncaught")
	}
}
