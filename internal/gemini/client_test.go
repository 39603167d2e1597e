package gemini_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/gemini"
	"github.com/handofflint/handofflint/internal/gemini/geminitest"
)

func ask(ctx context.Context, client gemini.Client) (gemini.Answer, error) {
	return client.Generate(ctx, gemini.Request{Contents: []gemini.Content{{Role: gemini.RoleUser, Parts: []gemini.Part{gemini.Text("Hello")}}}})
}

func TestPassingFailuresAreRetriedAndAllTokensCounted(t *testing.T) {
	server := geminitest.New(t, geminitest.Reset(), geminitest.RateLimited(1500*time.Microsecond), geminitest.Finish("MALFORMED_FUNCTION_CALL"),
		geminitest.Finish("STOP", gemini.Part{Text: "Hm.", Thought: true}, gemini.Text("Hi")))

	answer, err := ask(context.Background(), server.Client().WithKey(" callers-key\n"))

	require.NoError(t, err)
	assert.Equal(t, "Hi", answer.Content.Words())
	assert.Equal(t, gemini.Usage{InputTokens: 1800, OutputTokens: 200, TotalTokens: 2000}, answer.Usage)
	last := server.Requests()[3]
	assert.Equal(t, "callers-key", last.Key)
	assert.Equal(t, "/v1beta/models/gemini-3.8-flash:generateContent", last.Path)
}

func TestFailures(t *testing.T) {
	refuse := func(code int, message string) geminitest.Turn {
		return geminitest.Refuse(gemini.StatusError{Code: code, Message: message})
	}
	for _, test := range []struct {
		turn     geminitest.Turn
		attempts int
		code     apperr.Code
		message  string
	}{
		{geminitest.DailyQuota(), 1, apperr.RateLimited, "The daily Gemini quota for gemini-3.8-flash is used up"},
		{refuse(429, "Quota exceeded, limit: 0"), 1, apperr.RateLimited, "This Gemini key has no quota for gemini-3.8-flash"},
		{geminitest.RateLimited(time.Millisecond), 4, apperr.RateLimited, "Gemini rate limit reached. Try again in 1s."},
		{geminitest.RateLimited(94400 * time.Millisecond), 1, apperr.RateLimited, "Gemini rate limit reached. Try again in 1m35s."},
		{geminitest.Overloaded(), 4, apperr.Upstream, "Gemini is overloaded or failing (503)"},
		{geminitest.Raw(504, "<html>"), 4, apperr.Timeout, "Gemini did not answer in time"},
		{refuse(400, "API key not valid: "+geminitest.Key), 1, apperr.Unauthorized, "Gemini refused the API key"},
		{refuse(403, "Consumer 'api_key:"+geminitest.Key+"' has been suspended"), 1, apperr.Unauthorized, "Gemini refused the API key"},
		{refuse(400, "Unable to process input image"), 1, apperr.Upstream, "Gemini refused the request (400)"},
		{refuse(404, "not found"), 1, apperr.Upstream, `Gemini has no model "gemini-3.8-flash"`},
		{geminitest.Raw(200, `{"error":{"code":500,"message":"late"}}`), 4, apperr.Upstream, "Gemini is overloaded or failing (500)"},
		{geminitest.Reset(), 4, apperr.Upstream, "The connection to Gemini failed"},
		{geminitest.Garbage(), 1, apperr.Upstream, "Gemini's answer cannot be read"},
		{geminitest.Raw(200, `{"candidates":[{"finishReason":"STOP"`), 1, apperr.Upstream, "Gemini's answer cannot be read"},
		{geminitest.Endless(), 1, apperr.Upstream, "Gemini's answer is longer than 16 MB"},
		{geminitest.Raw(200, "null"), 1, apperr.Upstream, "Gemini's answer is empty"},
		{geminitest.Block("IMAGE_SAFETY"), 1, apperr.Upstream, "Gemini blocked the request (IMAGE_SAFETY)"},
		{geminitest.Finish("", gemini.Text("Hal")), 1, apperr.Upstream, "Gemini's answer was cut short (no reason given)"},
		{continued("a"), 8, apperr.Upstream, "Gemini's answer was cut short (CONTINUATION)"},
	} {
		server := geminitest.New(t, test.turn)
		_, err := ask(context.Background(), server.Client())

		require.EqualError(t, err, test.message)
		failed := apperr.From(err)
		assert.Equal(t, test.code, failed.Code, test.message)
		assert.Len(t, server.Requests(), test.attempts, test.message)
		assert.Equal(t, test.code == apperr.RateLimited, failed.RetryAfter > 0 && failed.RetryAfter <= 24*time.Hour, test.message)
		assert.NotEmpty(t, failed.Hint, test.message)
		assert.NotContains(t, fmt.Sprint(failed.Hint, failed.Cause), geminitest.Key)
	}
}

func TestNoUnfinishedAnswerIsReturned(t *testing.T) {
	for _, reason := range []string{
		"MAX_TOKENS", "SAFETY", "RECITATION", "LANGUAGE", "OTHER", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII", "MALFORMED_FUNCTION_CALL",
		"MALFORMED_RESPONSE", "UNEXPECTED_TOOL_CALL", "TOO_MANY_TOOL_CALLS", "MISSING_THOUGHT_SIGNATURE", "ESCALATION",
		"PUP_LIMITED_DISABLED", "NO_IMAGE", "IMAGE_OTHER", "CONTINUATION", "NOT_YET_INVENTED",
	} {
		answer, err := ask(context.Background(), geminitest.New(t, geminitest.Finish(reason, gemini.Text("Half"))).Client())

		require.True(t, apperr.Is(err, apperr.Upstream), reason)
		assert.Contains(t, err.Error(), reason)
		assert.Empty(t, answer.Content.Parts)
		assert.NotZero(t, answer.Usage.TotalTokens)
	}
}

func continued(text string) geminitest.Turn {
	return geminitest.Respond(gemini.Response{Candidates: []gemini.Candidate{{
		Content: gemini.Content{Parts: []gemini.Part{gemini.Text(text)}}, FinishReason: "CONTINUATION", ContinuationToken: "bW9yZQ==",
	}}})
}

func TestAnUnfinishedAnswerIsContinued(t *testing.T) {
	server := geminitest.New(t, continued("Hel"), geminitest.Say("lo"))

	answer, err := ask(context.Background(), server.Client())

	require.NoError(t, err)
	assert.Equal(t, "Hello", answer.Content.Words())
	assert.Equal(t, "bW9yZQ==", server.Requests()[1].ContinuationToken)
}

func TestASlowServiceTimesOut(t *testing.T) {
	for _, turn := range []geminitest.Turn{geminitest.Hang(), geminitest.Drip()} {
		client := geminitest.New(t, turn).Client()
		client.Timeout = 50 * time.Millisecond
		_, err := ask(context.Background(), client)
		assert.True(t, apperr.Is(err, apperr.Timeout), err)
	}
}

func TestCancellingEndsTheCallAndTheWait(t *testing.T) {
	for _, turn := range []geminitest.Turn{geminitest.Hang(), geminitest.RateLimited(time.Minute)} {
		turn := turn
		ctx, cancel := context.WithCancel(context.Background())
		defer cancel()
		ended := make(chan struct{})
		server := geminitest.New(t, func(w http.ResponseWriter, r *http.Request, got geminitest.Received) {
			time.AfterFunc(20*time.Millisecond, cancel)
			turn(w, r, got)
			close(ended)
		})
		_, err := ask(ctx, server.Client())
		assert.True(t, errors.Is(err, context.Canceled) && apperr.Is(err, apperr.Canceled), err)
		<-ended
	}
}

func TestAWaitPastTheDeadlineIsNotBegun(t *testing.T) {
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	_, err := ask(ctx, geminitest.New(t, geminitest.RateLimited(36*time.Second)).Client())
	assert.Equal(t, 36*time.Second, apperr.From(err).RetryAfter)
}

func TestTheKeyDoesNotFollowARedirect(t *testing.T) {
	elsewhere := geminitest.New(t)
	server := geminitest.New(t, func(w http.ResponseWriter, r *http.Request, _ geminitest.Received) {
		http.Redirect(w, r, elsewhere.URL+r.URL.Path, http.StatusTemporaryRedirect)
	})
	_, err := ask(context.Background(), server.Client())
	assert.EqualError(t, err, "Gemini refused the request (307)")
	assert.Empty(t, elsewhere.Requests())
}

func TestAKeyThatCannotBeOneIsNotSent(t *testing.T) {
	client := geminitest.New(t).Client()
	for _, client.Key = range []string{"", "two\nlines", "“quoted”"} {
		_, err := ask(context.Background(), client)
		assert.True(t, apperr.Is(err, apperr.Unauthorized), err)
	}
}

func TestPinnedModel(t *testing.T) {
	for name, want := range map[string]string{
		"": gemini.DefaultModel, " models/Gemini-4-Neon\r": "gemini-4-neon",
		"gemini-flash-latest": "", "gemini-flash-LATEST": "", "../files": "", "gemini?key=x": "",
	} {
		got, err := gemini.PinnedModel(name)
		assert.Equal(t, want, got)
		assert.Equal(t, want == "", apperr.Is(err, apperr.Invalid), name)
	}
}

func TestADecodedPartIsReplayedAsItCame(t *testing.T) {
	const turn = `{"role":"model","parts":[{"text":"","thoughtSignature":"-_+/"},{"functionCall":{"name":"f","args":{"n":12345678901234567890},"future":1}}]}`
	var content gemini.Content
	require.NoError(t, json.Unmarshal([]byte(turn), &content))
	encoded, err := json.Marshal(content)
	require.NoError(t, err)
	assert.Equal(t, turn, string(encoded))
}
