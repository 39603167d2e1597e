package figma_test

import (
	"encoding/json"
	"errors"
	"math/rand"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/figma"
)

func TestDecodeWithinSplitsTheDesignFromTheRest(t *testing.T) {
	file, rest, err := figma.DecodeWithin([]byte(`{"a":[1], "document": `+string(threePages().JSON())+` ,"b":2}`), "document")
	require.NoError(t, err)
	assert.Equal(t, threePages().File(), file)
	assert.JSONEq(t, `{"a":[1],"document":null,"b":2}`, string(rest))

	file, _, err = figma.DecodeWithin([]byte(`{"document":null}`), "document")
	require.NoError(t, err)
	assert.Nil(t, file)
}

func TestDecodeWithinTellsABadBodyFromABadDesign(t *testing.T) {
	for _, body := range []string{``, `{`, `[]`, `{} {}`, `{"document":{"id":"1:1","type":"FRAME"`} {
		_, _, err := figma.DecodeWithin([]byte(body), "document")
		assert.True(t, errors.Is(err, figma.ErrNotJSON), body)
	}
	for body, code := range map[string]apperr.Code{
		`{"document":"text"}`:                                 apperr.Invalid,
		`{"document":{"status":403,"err":"Invalid token"}}`:   apperr.Invalid,
		`{"document":{"nodes":{"1:2":null}}}`:                 apperr.NotFound,
		`{"unknown":` + strings.Repeat("[", figma.MaxDepth+1): apperr.TooLarge,
	} {
		_, _, err := figma.DecodeWithin([]byte(body), "document")
		assert.Equal(t, code, apperr.From(err).Code, body)
	}
}

func TestDecodeWithinAgreesWithTheStandardLibraryOnMangledBodies(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	body := `{"gridBase":8,"document":{"id":"1:1","type":"FRAME","children":[{"id":"1:2","type":"TEXT"}]},"config":{"a":[true]}}`
	for i := 0; i < 5000; i++ {
		mangled := []byte(body)
		mangled[random.Intn(len(body))] = `{}[]",:0 n`[random.Intn(10)]
		_, rest, err := figma.DecodeWithin(mangled, "document")
		require.Equal(t, !json.Valid(mangled), errors.Is(err, figma.ErrNotJSON), string(mangled))
		require.True(t, err != nil || json.Valid(rest), string(mangled))
	}
}
