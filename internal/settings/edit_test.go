package settings

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEditSection(t *testing.T) {
	s, err := Parse([]byte("edit:\n  lint: npm  run lint\n  timeout: 90s\n  maxTurns: 7\n  secrets: ['*.csv', vault/, /notes, 'data\\private', ../shared/keys]\n"), FileName)
	require.NoError(t, err)
	assert.Equal(t, []string{"npm", "run", "lint"}, s.Edit.Lint.Argv())
	assert.Empty(t, s.Edit.Build.Argv())
	assert.Equal(t, 90*time.Second, s.Edit.Timeout.Or(time.Hour))
	assert.Equal(t, []Cap{7, 100}, []Cap{s.Edit.MaxTurns.Or(100), s.Edit.MaxTokens.Or(100)})
	assert.Equal(t, []string{"web/**/*.csv", "web/**/vault", "web/notes", "web/data/private", "shared/keys"}, s.Edit.Secrets.From("web"))
}

func TestEditMistakesNameTheirLine(t *testing.T) {
	for line, want := range map[string]string{
		"lint: eslint . && tsc": "edit.lint: has shell syntax, but no shell runs it",
		"build: CI=1 vite":      "edit.build: has shell syntax, but no shell runs it",
		"timeout: 90":           `edit.timeout: "90" is not a time limit`,
		"maxTokens: 0":          "edit.maxTokens: 0 is not a cap",
		"secrets: ['[a']":       `edit.secrets[0]: "[a" is not a pattern of files`,
		"writable: ['!src']":    `edit.writable[0]: "!src" is not a pattern of files`,
	} {
		_, err := Parse([]byte("edit:\n  "+line), FileName)
		assert.EqualError(t, err, FileName+":2: "+want)
	}
}
