package cli

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/gemini"
)

func TestModelComesFromTheEnvironment(t *testing.T) {
	env := map[string]string{"GOOGLE_GENERATIVE_AI_API_KEY": "second"}
	app := App{Getenv: func(name string) string { return env[name] }}
	describe := func() string {
		client, err := app.model()
		require.NoError(t, err)
		return client.Model + " " + client.Key
	}
	assert.Equal(t, "gemini-3.8-flash second", describe())

	env["GEMINI_API_KEY"], env["HANDOFFLINT_MODEL"] = "first\n", "gemini-4-neon"
	assert.Equal(t, "gemini-4-neon first", describe())

	app.Connect = func(func(string) string) (gemini.Transport, bool) { return nil, true }
	assert.Equal(t, "gemini-4-neon ", describe(), "a transport with its own credentials gets no key")

	env["HANDOFFLINT_MODEL"] = "gemini-flash-latest"
	_, err := app.model()
	assert.Contains(t, err.Error(), "is an alias")
}
