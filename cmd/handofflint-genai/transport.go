package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"

	"cloud.google.com/go/auth"
	"cloud.google.com/go/auth/credentials"
	"cloud.google.com/go/auth/httptransport"
	"google.golang.org/genai"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/gemini"
)

// vertexAPIVersion is what Vertex AI calls gemini.APIVersion.
const vertexAPIVersion = "v1beta1"

// sdk is a gemini.Transport. It leaves retries and continuation to gemini.Client, as the REST one does.
type sdk struct {
	getenv func(string) string
	vertex bool
	// signedIn gives the client that holds Google's credentials. They are looked for when a call first needs them.
	signedIn func() (*http.Client, error)
}

func connect(getenv func(string) string) (gemini.Transport, bool) {
	transport := newSDK(getenv, func() (*auth.Credentials, error) {
		return credentials.DetectDefault(&credentials.DetectOptions{Scopes: []string{"https://www.googleapis.com/auth/cloud-platform"}})
	})
	return transport, transport.vertex
}

func newSDK(getenv func(string) string, findCredentials func() (*auth.Credentials, error)) sdk {
	vertex, _ := strconv.ParseBool(strings.TrimSpace(cmp.Or(getenv("GOOGLE_GENAI_USE_ENTERPRISE"), getenv("GOOGLE_GENAI_USE_VERTEXAI"))))
	return sdk{getenv: getenv, vertex: vertex, signedIn: sync.OnceValues(func() (*http.Client, error) {
		found, err := findCredentials()
		if err != nil {
			return nil, err
		}
		client := gemini.HTTPClient(http.DefaultTransport)
		return client, httptransport.AddAuthorizationMiddleware(client, found)
	})}
}

func (s sdk) Generate(ctx context.Context, call gemini.Call) (*gemini.Response, error) {
	client, err := s.client(ctx, call.Key)
	if err != nil {
		return nil, err
	}
	var (
		contents []*genai.Content
		config   genai.GenerateContentConfig
	)
	if err := errors.Join(convert(call.Request.Contents, &contents), convert(call.Request, &config)); err != nil {
		return nil, err
	}
	config.AutomaticContinuation = genai.Ptr(false)

	answer, err := client.Models.GenerateContent(ctx, call.Model, contents, &config)
	if err != nil {
		return nil, translate(err)
	}
	response := new(gemini.Response)
	if err := convert(answer, response); err != nil {
		return nil, err
	}
	for i := range response.Candidates {
		// The SDK turns {"text": ""} into a part with no field, which cannot be sent back.
		content := &response.Candidates[i].Content
		content.Parts = slices.DeleteFunc(content.Parts, func(part gemini.Part) bool {
			encoded, _ := part.MarshalJSON()
			return string(encoded) == "{}"
		})
	}
	return response, nil
}

// client is made for each call, because the SDK binds a key to a client and ours travels with the call.
func (s sdk) client(ctx context.Context, key string) (*genai.Client, error) {
	config := genai.ClientConfig{
		APIKey: key, Backend: genai.BackendGeminiAPI, HTTPClient: gemini.HTTPClient(http.DefaultTransport),
		HTTPOptions: genai.HTTPOptions{BaseURL: strings.TrimSpace(s.getenv("GOOGLE_GEMINI_BASE_URL")), APIVersion: gemini.APIVersion},
	}
	if s.vertex {
		config.Backend = genai.BackendVertexAI
		config.HTTPOptions = genai.HTTPOptions{BaseURL: strings.TrimSpace(s.getenv("GOOGLE_VERTEX_BASE_URL")), APIVersion: vertexAPIVersion}
	}
	if s.vertex && key == "" {
		config.Project, config.Location = s.getenv("GOOGLE_CLOUD_PROJECT"), cmp.Or(s.getenv("GOOGLE_CLOUD_LOCATION"), "global")
		if config.Project == "" {
			return nil, apperr.New(apperr.Unauthorized, "GOOGLE_CLOUD_PROJECT is not configured", "Set it to the project that pays for Vertex AI.")
		}
		var err error
		if config.HTTPClient, err = s.signedIn(); err != nil {
			return nil, notSignedIn(err)
		}
	}
	client, err := genai.NewClient(ctx, &config)
	if err != nil {
		// The SDK's error prints its whole configuration, key included.
		return nil, apperr.New(apperr.Invalid, "Google's SDK refused its configuration", "Check the key and the GOOGLE_ variables.")
	}
	return client, nil
}

func notSignedIn(cause error) error {
	return apperr.New(apperr.Unauthorized, "Google Cloud credentials are missing or have expired",
		"Run `gcloud auth application-default login`, or set GOOGLE_APPLICATION_CREDENTIALS.").Because(cause)
}

// translate gives the SDK's refusals the form that gemini.Client understands.
func translate(err error) error {
	var (
		refused  genai.APIError
		noToken  *auth.Error
		asStatus gemini.StatusError
	)
	switch {
	case errors.As(err, &noToken) && !noToken.Temporary():
		return notSignedIn(err)
	case errors.As(err, &refused) && convert(refused, &asStatus) == nil:
		return &asStatus
	}
	return err
}

// convert goes between our types and the SDK's through the JSON that both describe.
func convert(from, to any) error {
	encoded, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return json.Unmarshal(encoded, to)
}
