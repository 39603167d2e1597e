package wizard_test

import (
	"encoding/json"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/handofflint/handofflint/internal/browsertest"
	"github.com/handofflint/handofflint/internal/gemini/geminitest"
	"github.com/handofflint/handofflint/internal/sample"
	"github.com/handofflint/handofflint/internal/sketch"
)

func inspectTurn() geminitest.Turn {
	return geminitest.Calls(
		geminitest.Call("inspect_node_properties", map[string]string{"nodeId": "1:32"}),
		geminitest.Call("search_layout_guidelines", map[string]string{"query": markup}))
}

func submitTurn() geminitest.Turn {
	return geminitest.Use("submit_findings", json.RawMessage(sample.Claims()))
}

func liveReview(t *testing.T, browser *browsertest.Page) {
	s := open(t, browser)
	s.trySample()
	s.Click(".next")
	s.Click(".start")
	assert.Contains(t, s.Text(".note"), "key", "why no model ran")
	assert.Contains(t, s.texts(".row .tag"), "Measured")
	assert.Empty(t, s.texts(".funnel"))

	seen := make(chan struct{})
	s.gemini.Play(inspectTurn(), func(w http.ResponseWriter, r *http.Request, got geminitest.Received) {
		select {
		case <-seen:
			submitTurn()(w, r, got)
		case <-r.Context().Done():
		}
	})
	s.Type("[name=geminiKey]", s.gemini.Client().Key)
	s.Click(".start")
	s.WaitText(".timeline", "Extra note")
	s.WaitText(".timeline", markup)
	assert.Empty(t, s.texts(".row"), "the calls show while the model still works")
	close(seen)

	s.Text(".funnel")
	assert.Equal(t, []string{"5", "4", "2"}, s.texts(".funnel strong"))
	assert.Len(t, s.texts(".claim"), 3)
	assert.Contains(t, s.Text(".claims"), "Node ID not found in the Figma file")
	s.Click(`#review-view .box[data-node="1:32"]`)
	assert.Regexp(t, `Evidence\s+.*Deliverd`, s.Text(".details"))
}

func savedFileReview(t *testing.T, browser *browsertest.Page) {
	s := open(t, browser)
	s.drop("plain.json", sketch.Screen(sketch.Text("Your order", 24, 80, 100, 20)).JSON())
	s.Click(".next")
	assert.Contains(t, s.Text(".review-form"), "choose the frame by its Figma link")
	assert.Empty(t, s.texts(".key"), "no key is asked for that could not be used")
	s.Click(".start")
	assert.Contains(t, s.Text(".results .empty"), "No model has looked")
}

func await(t *testing.T, signal <-chan struct{}, what string) {
	select {
	case <-signal:
	case <-time.After(time.Minute):
		t.Fatal("still waiting until " + what)
	}
}

func interruptedReview(t *testing.T, browser *browsertest.Page) {
	s := open(t, browser, withKeys)
	asked, hungUp := make(chan struct{}), make(chan struct{})
	s.gemini.Play(func(_ http.ResponseWriter, r *http.Request, _ geminitest.Received) {
		close(asked)
		<-r.Context().Done()
		close(hungUp)
	})
	s.trySample()
	s.Click(".next")
	s.Click(".start")
	await(t, asked, "the model is asked")
	s.Click(".cancel")
	s.WaitText("#review-view .panel", "The review was cancelled")
	await(t, hungUp, "the call to the model ends")

	s.gemini.Play(inspectTurn(), geminitest.DailyQuota())
	s.Click(".start")
	s.WaitText(".problem", "quota")
	assert.NotEmpty(t, s.Text(".problem p"), "the hint")
	assert.Empty(t, s.texts(".empty, .row"), "a failure is not a clean review")
	s.Text(".start")
}

func guardrails(t *testing.T, browser *browsertest.Page) {
	s := open(t, browser)
	s.Text(".sample")
	s.Click("[data-step=guardrails]")
	s.Text(".funnel")
	assert.Equal(t, []string{"5", "4", "2"}, s.texts(".funnel strong"))
	assert.Len(t, s.texts(".claim"), 5)

	for kind, accepted := range map[string]int{"designManualUrl": 1, "manualText": 2, "query": 1, "imageUrl": 1, "nodeId": 2, "fileKey": 1} {
		s.Click(".chip[value=" + kind + "]")
		s.Wait(`document.querySelectorAll(".examples .verdict").length === document.querySelectorAll(".examples li").length`)
		assert.Len(t, s.texts(".examples .good"), accepted, kind)
		assert.NotEmpty(t, s.texts(".examples .high"), kind)
	}
	s.Click(".chip[value=nodeId]")
	s.Type("[name=value]", "2-28")
	s.WaitText(".typed", "Invalid nodeId format")
	assert.Contains(t, s.Text(".typed"), "2:28")
	s.Type("[name=value]", "2:28")
	s.WaitText(".typed", "Accepted")
}
