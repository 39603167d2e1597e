package wizard_test

import (
	"bytes"
	"context"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/figma/figmatest"
	"github.com/handofflint/handofflint/internal/scene"
	"github.com/handofflint/handofflint/internal/sketch"
	"github.com/handofflint/handofflint/internal/wizard"
)

func get(path, etag string, trustedHosts ...string) *httptest.ResponseRecorder {
	request, answer := httptest.NewRequest(http.MethodGet, path, nil), httptest.NewRecorder()
	request.Header.Set("If-None-Match", etag)
	wizard.Handler(trustedHosts...).ServeHTTP(answer, request)
	return answer
}

func TestPolicyAdmitsOnlyRendersFromOtherHosts(t *testing.T) {
	policy := get("/", "", " cdn.example:8443", "", "x; script-src *").Header().Get("Content-Security-Policy")
	assert.Contains(t, policy, "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src ")
	assert.Contains(t, policy, " https://cdn.example:8443; base-uri 'none'")
	assert.NotContains(t, policy, "unsafe")
	assert.NotContains(t, policy, "script-src *")
}

func TestFilesAreRevalidatedAndOthersNotFound(t *testing.T) {
	script := get("/assets/page/main.js", "")
	assert.Equal(t, "text/javascript; charset=utf-8", script.Header().Get("Content-Type"))
	assert.Equal(t, http.StatusNotModified, get("/assets/page/main.js", script.Header().Get("ETag")).Code)
	assert.Equal(t, http.StatusOK, get("/assets/page/api.js", script.Header().Get("ETag")).Code)
	for _, path := range []string{"/assets/", "/assets/page", "/assets/../wizard.go", "/assets/none.js"} {
		assert.Equal(t, http.StatusNotFound, get(path, "").Code, path)
	}
}

func TestReportHoldsTheRenderOnlyIfItFitsTheFrame(t *testing.T) {
	design := scene.New(sketch.Screen().File())
	report, err := audit.Run(context.Background(), design, nil, nil, audit.DefaultOptions())
	require.NoError(t, err)
	holds := func(render []byte) bool {
		var page bytes.Buffer
		require.NoError(t, wizard.WriteReport(&page, report, design, render))
		return bytes.Contains(page.Bytes(), []byte("data:image/png;base64,"))
	}
	assert.True(t, holds(figmatest.PNG(375, 812)))
	assert.False(t, holds(figmatest.PNG(375, 100)))
	assert.False(t, holds(nil))
}
