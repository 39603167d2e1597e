package settings

import (
	"fmt"
	"math/rand"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/finding"
)

const full = `version: 1
layoutHandoffProfile: flexible-layout
contrastLevel: AAA
gridBase: "8"
exportQuality: 3
readyForDev: yes
rules:
  misspelling: high
  Placeholder-Text: off
ignore:
  - rule: misspelling
    layer: 2-28
    reason: The brand's own spelling
  - page: Archive*
    reason: Not built
  - layer: https://www.figma.com/design/AbCdEf1234567890GhIjKl/App?node-id=4-10
    reason: Legal wording
words: [Walet, 1]
manual: docs/DESIGN.md
dictionary: words.txt
failOn: none
failUnder: 0
`

func write(t *testing.T, path, content string) string {
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func TestReadsEverySetting(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(full)
	require.NoError(t, err)
	for name, saved := range map[string]string{"plain": full, "BOM and CRLF": "\ufeff" + strings.ReplaceAll(full, "\n", "\r\n"), "UTF-16": utf16} {
		folder := t.TempDir()
		write(t, filepath.Join(folder, "words.txt"), "\ufeff# Products\r\nSavr  # the app\r\n\r\nAcme Pay\r\n")
		s, err := Load(write(t, filepath.Join(folder, FileName), saved))
		require.NoError(t, err, name)
		options, err := s.AuditOptions()
		require.NoError(t, err)
		assert.Equal(t, audit.Options{
			Profile: "flexible-layout", ContrastLevel: "aaa", GridBase: 8, ExportQuality: 3, ReadyForDev: true,
			Severities: map[string]finding.Severity{"misspelling": finding.High, "placeholder-text": finding.Off},
			Ignores: []audit.Ignore{
				{Rule: "misspelling", Layer: "2:28", Reason: "The brand's own spelling", Line: 11},
				{Page: "Archive*", Reason: "Not built", Line: 14},
				{Layer: "4:10", Reason: "Legal wording", Line: 16},
			},
			Words: []string{"Walet", "1", "Savr", "Acme", "Pay"},
		}, options, name)
		assert.Equal(t, PathOrLink(filepath.Join(folder, "docs", "DESIGN.md")), s.Manual)
		assert.Equal(t, "none", s.FailOn)
		assert.Equal(t, Score(0), *s.FailUnder)
	}
}

func TestNothingStatedIsTheDefaults(t *testing.T) {
	want := audit.DefaultOptions()
	want.Severities = map[string]finding.Severity{}
	for _, text := range []string{"", "# later\n", "---\n", "rules:\nignore:\n  -\n", "version: 1\n---\n"} {
		s, err := Parse([]byte(text), FileName)
		require.NoError(t, err, text)
		assert.Equal(t, want, s.Options(), text)
	}
}

func TestALinkIsNotAPath(t *testing.T) {
	s, err := Parse([]byte("manual: https://example.com/DESIGN.md"), "team/"+FileName)
	require.NoError(t, err)
	assert.Equal(t, PathOrLink("https://example.com/DESIGN.md"), s.Manual)
}

func TestAMistakeNamesItsLine(t *testing.T) {
	for text, want := range map[string][2]string{
		"version: 1\ngridbase: 8":                  {`s.yaml:2: unknown key "gridbase"`, `The nearest is "gridBase".`},
		"fail_on: low":                             {`s.yaml:1: unknown key "fail_on"`, `The nearest is "failOn".`},
		"profile: fixed-size":                      {`s.yaml:1: unknown key "profile"`, `The nearest is "layoutHandoffProfile".`},
		"ignore:\n  - page: A\n    reson: old":     {`s.yaml:3: ignore[0]: unknown key "reson"`, `The nearest is "reason".`},
		"rules:\n  mispeling: low":                 {`s.yaml:2: rules: unknown rule "mispeling"`, `The nearest is "misspelling".`},
		"rules:\n  misspelling: warn":              {`s.yaml:2: rules.misspelling: unknown value "warn"`, "critical, high, medium, low, off"},
		"rules:\n  misspelling:":                   {`s.yaml:2: rules: "misspelling" has no value`, "remove"},
		"rules: [misspelling]":                     {`s.yaml:1: rules: expected keys with values`, "key: value"},
		"\n\nignore:\n  - rule: misspelling":       {`s.yaml:4: ignore[0]: needs a reason`, "reason:"},
		"ignore:\n  - reason: all":                 {`s.yaml:2: ignore[0]: would ignore everything`, "Give a rule"},
		"ignore:\n  - {layer: Logo, reason: ours}": {`s.yaml:2: ignore[0].layer: "Logo" is not a layer's id`, "name:"},
		"gridBase: 8px":                            {`s.yaml:1: gridBase: "8px" is not a number`, ""},
		"gridBase: 0":                              {`s.yaml:1: gridBase: must be a positive number`, ""},
		"gridBase: .nan":                           {`s.yaml:1: gridBase: must be a positive number`, ""},
		"exportQuality: 4":                         {`s.yaml:1: exportQuality: unknown value "4"`, "1, 2, 3"},
		"failUnder: 850":                           {`s.yaml:1: failUnder: must be from 0 to 100`, ""},
		"words: Acme":                              {`s.yaml:1: words: expected a list`, ""},
		"failOn: low\nfailOn: high":                {`s.yaml:2: "failOn" is given twice`, ""},
		"colours: 1\nversion: 2":                   {`s.yaml:2: version: "2" is not a version that this release reads`, "Upgrade"},
		"failOn: low\n---\nfailOn: high":           {`s.yaml:2: a second document starts here`, "---"},
		"rules:\n\tmisspelling: low":               {`s.yaml is not valid YAML: line 2: found character that cannot start any token`, "spaces"},
	} {
		_, err := Parse([]byte(text), "s.yaml")
		if assert.EqualError(t, err, want[0]) {
			assert.Contains(t, apperr.From(err).Hint, want[1])
		}
	}
}

func TestLimits(t *testing.T) {
	_, err := Parse([]byte("ignore:\n"+strings.Repeat("  - {page: A, reason: old}\n", maxIgnores+1)), FileName)
	assert.True(t, apperr.Is(err, apperr.TooLarge), err)
	_, err = Load(write(t, filepath.Join(t.TempDir(), FileName), strings.Repeat("#", maxBytes+1)))
	assert.EqualError(t, err, "The settings file is larger than the limit of 4 MB")
}

func TestAMissingDictionaryIsAnError(t *testing.T) {
	s, err := Parse([]byte("dictionary: gone.txt"), FileName)
	require.NoError(t, err)
	_, err = s.AuditOptions()
	assert.EqualError(t, err, "Cannot read the dictionary gone.txt: no such file or directory")
}

func TestFindLooksUpOnlyWithinARepository(t *testing.T) {
	top := t.TempDir()
	below := filepath.Join(top, "app", "designs")
	write(t, filepath.Join(below, "keep"), "")
	file := write(t, filepath.Join(top, ".handofflint.yml"), "baseline: known.json")
	found := func() *Settings {
		s, err := Find(below)
		require.NoError(t, err)
		return s
	}
	assert.Empty(t, found().File)

	write(t, filepath.Join(top, ".git", "HEAD"), "")
	assert.Equal(t, file, found().File)
	assert.Equal(t, Path(filepath.Join(top, "known.json")), found().Baseline)

	write(t, filepath.Join(top, "app", ".git"), "")
	assert.Empty(t, found().File)
}

func TestConfigTakesNothingThatNamesAFile(t *testing.T) {
	config, err := ParseConfig([]byte(`{"rules": {"misspelling": "off"}, "words": ["caf\u00e9"], "gridBase": 0.5,
		"ignore": [{"layer": "1:23", "reason": "ours"}], "readyForDev": null}`))
	require.NoError(t, err)
	options := config.Options()
	assert.Equal(t, finding.Off, options.Severities["misspelling"])
	assert.Equal(t, []string{"café"}, options.Words)
	assert.Equal(t, 0.5, options.GridBase)
	assert.Equal(t, []audit.Ignore{{Layer: "1:23", Reason: "ours"}}, options.Ignores)

	for _, key := range []string{"manual", "dictionary", "baseline", "edit"} {
		_, err := ParseConfig([]byte(fmt.Sprintf(`{%q: "notes.txt"}`, key)))
		assert.EqualError(t, err, fmt.Sprintf("config: unknown key %q", key))
	}
	_, err = ParseConfig([]byte(`"rules: {}"`))
	assert.EqualError(t, err, "config: expected keys with values")
}

func TestDamagedSettingsAreReadOrRefused(t *testing.T) {
	random, pieces := rand.New(rand.NewSource(1)), []string{"", "&a ", "*a", "- ", ": ", "\n", "[", "{", "? ", "!!binary ", "~", "<<: "}
	for i := 0; i < 2000; i++ {
		text := full
		for n := 0; n < 3; n++ {
			at := random.Intn(len(text) - 4)
			text = text[:at] + pieces[random.Intn(len(pieces))] + text[at+random.Intn(4):]
		}
		if s, err := Parse([]byte(text), FileName); err != nil {
			require.True(t, apperr.Is(err, apperr.Invalid), text)
		} else {
			options := s.Options()
			require.NoError(t, options.Validate(), text)
		}
	}
}
