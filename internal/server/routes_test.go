package server_test

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/figma/figmatest"
	"github.com/handofflint/handofflint/internal/report"
	"github.com/handofflint/handofflint/internal/server"
)

func withoutKeys(config *server.Config) { config.Service.Figma.Token, config.Model.Key = "", "" }

func TestTheDescriptionIsValidAndItsExamplesWorkWithoutKeys(t *testing.T) {
	r := newRig(t, withoutKeys)
	require.NoError(t, r.description().Validate(context.Background()))
	for path, item := range r.description().Paths {
		if item.Get != nil {
			assert.Equal(t, http.StatusOK, r.get(path).status, path)
		} else if example := item.Post.RequestBody.Value.Content.Get("application/json").Example; example != nil {
			got := r.post(strings.TrimPrefix(path, "/api/"), example)
			assert.Equal(t, http.StatusOK, got.status, "%s: %s", path, got.text)
		}
	}
}

func TestInitListsFramesAndRendersOnlyANamedOne(t *testing.T) {
	r := newRig(t)
	for _, nodeID := range []string{"", "0:1"} {
		file := r.post("agent/init", frame("nodeId", nodeID))
		assert.Equal(t, []string{"Cart", "Receipt"}, column(file.json["frames"], "name"))
		assert.Equal(t, []string{"Shop", "Shop"}, column(file.json["frames"], "page"))
		assert.Nil(t, file.json["imageUrl"])
	}
	one := r.post("agent/init", object{"url": "figma.com/design/" + figmatest.Key + "/Shop?node-id=2-1", "nodeId": "1:1"})
	assert.Equal(t, []interface{}{figmatest.Key, "1:1", 7.0}, []interface{}{one.json["fileKey"], one.json["nodeId"], one.json["nodesIndexed"]})
	assert.Contains(t, one.json["imageUrl"], r.figma.URL)
	assert.Equal(t, []int{1, 1}, []int{r.figma.Calls(figma.CallFile), r.figma.Calls(figma.CallImage)})

	assert.Equal(t, r.url+"/sample.png", r.post("agent/init", object{"fileKey": "sample"}).json["imageUrl"])
}

func TestAFailedRenderLosesNeitherInitNorTheAudit(t *testing.T) {
	r := newRig(t)
	r.figma.Change(func(state *figmatest.State) { state.MaxScale = 0.1 })
	got := r.post("agent/init", frame())
	assert.Equal(t, http.StatusOK, got.status)
	assert.Nil(t, got.json["imageUrl"])
	assert.Contains(t, got.json["note"], "timed out")
	assert.Equal(t, http.StatusOK, r.post("agent/audit", frame()).status)
}

func TestEveryWayOfNamingADesignGivesTheSameFindings(t *testing.T) {
	r := newRig(t)
	want := r.post("agent/audit", frame())
	require.Contains(t, column(want.json["findings"], "rule"), "insufficient-contrast")
	assert.Contains(t, column(want.json["findings"], "figmaUrl"), "https://www.figma.com/design/"+figmatest.Key+"?node-id=1-3")
	for _, body := range []interface{}{
		object{"url": "https://www.figma.com/file/" + figmatest.Key + "/Shop?node-id=1%3A1"},
		object{"document": cart().Tree()},
		object{"document": object{"nodes": object{"1:1": object{"document": cart().Tree()}}}},
		object{"document": object{"document": shop().Tree()}, "nodeId": "1:1"},
		"\ufeff" + string(encode(frame("fileKey", " "+figmatest.Key+"\n", "contrastLevel", "AA", "messages", []int{}, "config", nil))) + "\r\n",
	} {
		assert.Equal(t, column(want.json["findings"], "id"), column(r.post("agent/audit", body).json["findings"], "id"), body)
	}
}

func TestAuditOptionsAndConfig(t *testing.T) {
	r := newRig(t)
	rulesOf := func(more ...interface{}) []string {
		got := r.post("agent/audit", frame(more...))
		require.Equal(t, http.StatusOK, got.status, got.text)
		return column(got.json["findings"], "rule")
	}
	assert.NotContains(t, rulesOf("config", object{"rules": object{"insufficient-contrast": "off"}}), "insufficient-contrast")
	assert.Greater(t, len(rulesOf("gridBase", 8)), len(rulesOf()))
	assert.Equal(t, rulesOf(), rulesOf("gridBase", 4, "config", object{"gridBase": 8}))
	r.refused(r.post("agent/audit", frame("config", object{"dictionary": "words.txt"})), 400, "dictionary")

	for _, format := range report.Formats() {
		got := r.post("agent/audit", frame("format", format.Name))
		assert.Equal(t, format.ContentType, got.header.Get("Content-Type"))
		assert.Contains(t, got.text, "Free returns", format.Name)
	}
}

func TestTheManualIsFetchedOncePerRequestAndIndexedOncePerVersion(t *testing.T) {
	r := newRig(t)
	var fetches int32
	r.pages.HandleFunc("/team.md", func(w http.ResponseWriter, _ *http.Request) {
		atomic.AddInt32(&fetches, 1)
		_, _ = w.Write([]byte(teamManual))
	})
	link := r.manuals.URL + "/team.md"
	assert.Equal(t, []string{"grid"}, column(r.post("manual/rules", object{"designManualUrl": link}).json["rules"], "rule"))
	assert.Contains(t, r.post("agent/audit", frame("designManualUrl", link)).text, `"line":5`)
	assert.EqualValues(t, 2, atomic.LoadInt32(&fetches))
	assert.Equal(t, 1.0, r.metric(`handofflint_cache_lookups_total{kind="manual",result="hit"}`))
}

func TestPreviewDrawsOneFrame(t *testing.T) {
	r := newRig(t)
	got := r.post("agent/preview", frame())
	assert.Contains(t, got.text, "Your basket")
	assert.Contains(t, got.header.Get("Content-Security-Policy"), "sandbox")
	r.refused(r.post("agent/preview", frame("nodeId", "")), 400, "Missing nodeId")
}

func TestGuardrailsGiveTheRoutesOwnVerdict(t *testing.T) {
	r := newRig(t)
	verdict := r.post("guardrails/check", object{"kind": "nodeId", "value": "1-1"}).json
	refusal := r.post("agent/audit", frame("nodeId", "1-1")).json
	assert.Equal(t, object{"ok": false, "error": refusal["error"], "hint": refusal["hint"]}, verdict)
	r.refused(r.post("guardrails/check", object{"kind": "colour"}), 400, "Unknown kind")
}

func TestBadInputIsRefusedBeforeFigmaIsAsked(t *testing.T) {
	r := newRig(t)
	saved := string(cart().JSON())
	for _, c := range []struct {
		body    interface{}
		status  int
		message string
	}{
		{"", 400, "Invalid JSON body"},
		{"[]", 400, "Invalid JSON body"},
		{`{"document":` + saved[:len(saved)/2], 400, "Invalid JSON body"},
		{frame("gridBase", "8"), 400, "Invalid JSON body"},
		{object{}, 400, "Missing fileKey"},
		{frame("fileKey", "../me"), 400, "Invalid fileKey format"},
		{frame("nodeId", "1:1,2:1"), 400, "Invalid nodeId format"},
		{object{"url": "https://example.com/design/" + figmatest.Key}, 400, "Invalid Figma URL"},
		{frame("gridBase", 0), 400, "gridBase"},
		{frame("exportQuality", 4), 400, "1, 2, 3"},
		{frame("layoutHandoffProfile", strings.Repeat("long\n", 1000)), 400, "fixed-size, separate-screens, flexible-layout"},
		{frame("format", "pdf"), 400, "sarif"},
		{frame("designManualUrl", r.manuals.URL+"/none.md"), 400, "Design manual fetch failed: 404"},
		{frame("designManualUrl", r.url+"/own.md"), 400, "designManualUrl must not target internal or private hosts"},
		{object{"document": object{"status": 403, "err": "Invalid token"}}, 400, "This is an error from Figma"},
		{object{"document": object{"nodes": object{"1:1": nil}}}, 404, `"1:1"`},
		{object{"document": json.RawMessage(saved), "nodeId": "7:7"}, 404, `"7:7"`},
		{`{"fileKey":"sample","x":` + strings.Repeat("[", 100000), 413, "nested deeper"},
		{`{"fileKey":"sample","x":"` + strings.Repeat("a", 16<<20) + `"}`, 413, "16 MB"},
	} {
		got := r.post("agent/audit", c.body)
		r.refused(got, c.status, c.message)
		assert.Less(t, len(got.text), 500)
	}
	assert.Contains(t, r.post("agent/audit", `{"fileKey":"sample",}`).json["hint"], "expected a field name after 20 of its 21 bytes")
	assert.Equal(t, "gridBase must be a number.", r.post("agent/audit", frame("gridBase", true)).json["hint"])
	assert.Zero(t, r.figma.Calls(figma.CallFile))
}

func TestFigmasRefusalsKeepTheirStatus(t *testing.T) {
	r := newRig(t)
	r.refused(r.post("agent/audit", frame(), "X-Figma-Access-Token", "stranger"), 403, "Cannot access file")
	r.refused(r.post("agent/audit", frame("fileKey", "Unknown")), 404, "Cannot access file")
	r.refused(r.post("agent/audit", frame("nodeId", "7:7")), 404, `"7:7"`)
	r.figma.Fail(figma.CallFile, figmatest.Refuse(429, "Rate limit exceeded", "Retry-After", "7200"))
	limited := r.post("agent/audit", frame())
	r.refused(limited, 429, "Figma rate limit reached. Try again in 2 hours.")
	assert.Equal(t, "7200", limited.header.Get("Retry-After"))

	bare := newRig(t, withoutKeys)
	bare.refused(bare.post("agent/init", frame()), 401, "FIGMA_ACCESS_TOKEN is not configured")
	assert.Equal(t, false, bare.get("/api/config").json["hasFigmaToken"])
	assert.Equal(t, true, r.get("/api/config").json["hasFigmaToken"])
}

func TestUnknownRoutesAnswerInJSONAndAddNoSeries(t *testing.T) {
	r := newRig(t)
	r.refused(r.get("/made-up"), 404, "No such route")
	r.refused(r.get("/api/agent/audit"), 405, "Method not allowed")
	assert.Equal(t, 1.0, r.metric(`handofflint_requests_total{route="other",status="404"}`))
	assert.NotContains(t, r.get("/metrics").text, "made-up")
}

func TestEachRequestIsLoggedUnderItsID(t *testing.T) {
	r := newRig(t)
	assert.Equal(t, "from-proxy-1", r.get("/healthz", "X-Request-Id", "from-proxy-1").header.Get("X-Request-Id"))
	id := r.post("agent/audit", frame("nodeId", "7:7"), "X-Request-Id", `"odd"`).header.Get("X-Request-Id")
	require.Regexp(t, `^[0-9a-f]{16}$`, id)
	r.stop()
	assert.Regexp(t, `"code":"not_found".*"id":"`+id+`","route":"/api/agent/audit","status":404`, r.log.String())
	for _, line := range strings.Split(strings.TrimSpace(r.log.String()), "\n") {
		assert.True(t, json.Valid([]byte(line)), line)
	}
}
