package cli

import (
	"github.com/handofflint/handofflint/internal/gemini"
)

// Connect chooses how calls reach the model, given the environment. Keyless says that the transport has credentials of its own.
type Connect func(getenv func(string) string) (transport gemini.Transport, keyless bool)

// ConnectREST is the default: plain HTTP, with an API key.
func ConnectREST(getenv func(string) string) (gemini.Transport, bool) {
	return gemini.REST(getenv("GOOGLE_GEMINI_BASE_URL")), false
}

// model returns the client that the environment describes. Its key may be missing: see Ready and Check.
func (a *App) model() (gemini.Client, error) {
	name, err := gemini.PinnedModel(a.Getenv("HANDOFFLINT_MODEL"))
	if err != nil {
		return gemini.Client{}, err
	}
	connect := a.Connect
	if connect == nil {
		connect = ConnectREST
	}
	client := gemini.Client{Model: name}
	if client.Transport, client.Keyless = connect(a.Getenv); client.Keyless {
		return client, nil
	}
	return client.WithKey(a.Getenv("GOOGLE_GENERATIVE_AI_API_KEY")).WithKey(a.Getenv("GEMINI_API_KEY")), nil
}
