package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"cloud.google.com/go/auth"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/agent"
	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/gemini"
	"github.com/handofflint/handofflint/internal/gemini/geminitest"
)

// offline is the adapter with credentials that are handed to it: the real search for them asks the machine's metadata server.
func offline(env map[string]string, found *auth.Credentials) sdk {
	return newSDK(func(name string) string { return env[name] }, func() (*auth.Credentials, error) {
		if found == nil {
			return nil, errors.New("none")
		}
		return found, nil
	})
}

// onBoth plays the script once to each transport.
func onBoth(t *testing.T, script []geminitest.Turn, use func(gemini.Client)) (viaREST, viaSDK []geminitest.Received) {
	first, second := geminitest.New(t, script...), geminitest.New(t, script...)
	use(first.Client())
	client := second.Client()
	client.Transport = offline(map[string]string{"GOOGLE_GEMINI_BASE_URL": second.URL}, nil)
	use(client)
	return first.Requests(), second.Requests()
}

func TestBothTransportsSendTheSameConversation(t *testing.T) {
	t.Setenv("GOOGLE_API_KEY", "a key that the SDK would prefer")
	t.Setenv("GOOGLE_GENAI_API_VERSION", "v1")
	withID := geminitest.Call("look", `{"at":"<b>é</b> 😀","depth":2.5,"only":["a",null]}`)
	withID.FunctionCall.ID = "call-a"
	script := []geminitest.Turn{
		geminitest.Overloaded(),
		geminitest.Calls(withID, geminitest.Call("no_such_tool", `{"x":1}`)),
		geminitest.Raw(http.StatusOK, `{"candidates":[{"content":{"role":"model","parts":[{"text":"Hm.","thought":true}]},
			"finishReason":"CONTINUATION","continuationToken":"bW9yZQ=="}],"usageMetadata":{"promptTokenCount":5,"thoughtsTokenCount":2}}`),
		geminitest.Finish("STOP", gemini.Part{Text: "Nearly there.", ThoughtSignature: "+/+/"}),
		geminitest.Use("submit", `{"items":[]}`),
	}
	echo := func(_ context.Context, args json.RawMessage) (any, error) { return args, nil }
	var results []agent.Result

	viaREST, viaSDK := onBoth(t, script, func(client gemini.Client) {
		loop := agent.Loop{Model: client, System: "Review it.", Finish: "submit", MaxTurns: 6, Tools: []agent.Tool{
			{Name: "look", Description: "Looks.", Parameters: `{"type":"object","properties":{"at":{"type":"string"}},"required":["at"]}`, Run: echo},
			{Name: "submit", Description: "Ends.", Run: echo},
		}}
		result, err := loop.Run(t.Context(), gemini.Media("image/png", []byte{0x89, 0xfb, 0xff, 0xfe}), gemini.Text("The outline"))
		require.NoError(t, err)
		results = append(results, result)
	})

	require.Len(t, viaREST, len(script))
	require.Len(t, viaSDK, len(script))
	for i := range script {
		assert.Equal(t, viaSDK[i].Path, viaREST[i].Path)
		assert.Equal(t, viaSDK[i].Key, viaREST[i].Key)
		var oracle, ours map[string]any
		require.NoError(t, errors.Join(json.Unmarshal(viaSDK[i].Body, &oracle), json.Unmarshal(viaREST[i].Body, &ours)))
		// The SDK spells out that it has no settings.
		assert.Empty(t, oracle["generationConfig"])
		delete(oracle, "generationConfig")
		assert.Equal(t, oracle, ours, "request %d", i)
	}
	assert.Equal(t, gemini.Usage{InputTokens: 2705, OutputTokens: 302, TotalTokens: 3007}, results[0].Usage)
	assert.Equal(t, results[0].Usage, results[1].Usage)
}

func TestBothTransportsFailAlike(t *testing.T) {
	for name, turn := range map[string]geminitest.Turn{
		"daily quota": geminitest.DailyQuota(), "rate limit": geminitest.RateLimited(time.Millisecond), "overloaded": geminitest.Overloaded(),
		"blocked": geminitest.Block("SAFETY"), "cut short": geminitest.Finish("MAX_TOKENS"), "empty": geminitest.Raw(http.StatusOK, "{}"),
		"a proxy's page": geminitest.Raw(http.StatusBadGateway, "<html>"), "garbage": geminitest.Garbage(), "reset": geminitest.Reset(),
		"endless": geminitest.Endless(), "hanging": geminitest.Hang(), "dripping": geminitest.Drip(),
		"wrong key": geminitest.Refuse(gemini.StatusError{Code: 400, Details: []gemini.ErrorDetail{{Reason: "API_KEY_INVALID"}}}),
	} {
		t.Run(name, func(t *testing.T) {
			slow := name == "hanging" || name == "dripping"
			var failures []string
			viaREST, viaSDK := onBoth(t, []geminitest.Turn{turn}, func(client gemini.Client) {
				if slow {
					client.Timeout = 100 * time.Millisecond
				}
				_, err := client.Generate(t.Context(), hello())
				require.Error(t, err)
				failures = append(failures, fmt.Sprint(apperr.From(err).Code, ": ", err))
			})
			assert.Equal(t, failures[0], failures[1])
			if !slow {
				assert.Len(t, viaSDK, len(viaREST))
			}
		})
	}
}

func hello() gemini.Request {
	return gemini.Request{Contents: []gemini.Content{{Role: gemini.RoleUser, Parts: []gemini.Part{gemini.Text("Hello")}}}}
}

type fixedToken struct{}

func (fixedToken) Token(context.Context) (*auth.Token, error) {
	return &auth.Token{Value: "google-token"}, nil
}

func TestVertexUsesGooglesCredentialsUnlessTheCallHasAKey(t *testing.T) {
	var seen []string
	vertex := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		seen = append(seen, r.URL.Path+" "+r.Header.Get("Authorization")+r.Header.Get("X-Goog-Api-Key"))
		fmt.Fprint(w, `{"candidates":[{"content":{"role":"model","parts":[{"text":"Hi"},{"text":""}]},"finishReason":"STOP"}]}`)
	}))
	defer vertex.Close()
	env := map[string]string{"GOOGLE_GENAI_USE_VERTEXAI": "true", "GOOGLE_CLOUD_PROJECT": "shop", "GOOGLE_VERTEX_BASE_URL": vertex.URL}
	client := gemini.Client{Model: "gemini-x", Keyless: true}
	client.Transport = offline(env, auth.NewCredentials(&auth.CredentialsOptions{TokenProvider: fixedToken{}}))

	for _, key := range []string{"", "callers-key"} {
		answer, err := client.WithKey(key).Generate(t.Context(), hello())
		require.NoError(t, err)
		assert.Equal(t, "Hi", answer.Content.Words())
		assert.Len(t, answer.Content.Parts, 1)
	}
	assert.Equal(t, []string{
		"/v1beta1/projects/shop/locations/global/publishers/google/models/gemini-x:generateContent Bearer google-token",
		"/v1beta1/publishers/google/models/gemini-x:generateContent callers-key",
	}, seen)

	client.Transport = offline(env, nil)
	_, err := client.Generate(t.Context(), hello())
	assert.EqualError(t, err, "Google Cloud credentials are missing or have expired")
	delete(env, "GOOGLE_CLOUD_PROJECT")
	_, err = client.Generate(t.Context(), hello())
	assert.EqualError(t, err, "GOOGLE_CLOUD_PROJECT is not configured")
}
