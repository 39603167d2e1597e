package prototype_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/handofflint/handofflint/internal/gemini"
	"github.com/handofflint/handofflint/internal/gemini/geminitest"
	"github.com/handofflint/handofflint/internal/publish/githubtest"
)

func filed(title, body string) []githubtest.Issue {
	return []githubtest.Issue{{Number: 101, Title: title, Body: body, Labels: []string{"prototype"}}}
}

func TestASpokenIdeaIsWrittenUpShownAndFiled(t *testing.T) {
	w := newWorld(t, geminitest.Say("# Gift cards\n\nBuy one in two taps.\n"))

	got := w.command("submit", "--voice", w.file("Memo.M4A", "\xff\xfesound"))

	assert.Equal(t, outcome{0, "Gift cards\n\nBuy one in two taps.\n\nFiled https://github.example/acme/shop/issues/101\n", ""}, got)
	assert.Equal(t, filed("Gift cards", "Buy one in two taps."), w.hub.State().Issues)
	asked := w.model.Requests()[0]
	assert.Equal(t, ownKey, asked.Key)
	assert.Equal(t, &gemini.Blob{MIMEType: "audio/mp4", Data: []byte("\xff\xfesound")}, asked.Contents[0].Parts[0].InlineData)
}

func TestAWrittenIdeaNeedsNeitherTheModelNorAClone(t *testing.T) {
	w := newWorld(t)
	w.clone.Dir, w.stdin = t.TempDir(), "\uFEFFGift cards for $5.50.\u00a0Two taps:\r\n- pick\r- pay\r\n"
	assert.Equal(t, 0, w.command("submit", "--text", "Not filed", "--dry-run").code)
	assert.Equal(t, 0, w.command("submit", "--text", "-").code)
	assert.Equal(t, filed("Gift cards for $5.50", "Gift cards for $5.50.\u00a0Two taps:\n- pick\n- pay"), w.hub.State().Issues)
}

func TestADroppedLabelDoesNotPass(t *testing.T) {
	w := newWorld(t)
	w.hub.Change(func(s *githubtest.State) { s.User = "passer-by" })
	got := w.command("submit", "--text", "Gift cards")
	assert.Equal(t, 1, got.code)
	assert.Contains(t, got.stderr, "GitHub dropped the label")
}

func TestWhatIsNoIdeaIsNotFiled(t *testing.T) {
	w := newWorld(t, geminitest.Say("NO IDEA HEARD"))
	for want, args := range map[string][]string{
		"either --voice or --text":  {},
		"The brief is empty":        {"--text", " \n"},
		"longer than":               {"--text", strings.Repeat("a", 70000)},
		"is not a recording":        {"--voice", w.file("idea.txt", "words")},
		"the file is empty":         {"--voice", w.file("idea.wav", "")},
		"Cannot read the recording": {"--voice", "missing.mp3"},
		"heard no idea":             {"--voice", w.file("hum.ogg", "hum")},
	} {
		got := w.command(append([]string{"submit"}, args...)...)
		assert.Equal(t, 2, got.code, want)
		assert.Contains(t, got.stderr, want)
	}
	delete(w.env, "HANDOFFLINT_PROTOTYPE_API_KEY")
	assert.Contains(t, w.command("submit", "--voice", w.file("idea.mp3", "sound")).stderr, "HANDOFFLINT_PROTOTYPE_API_KEY is not configured")
	assert.Len(t, w.model.Requests(), 1)
	assert.Empty(t, w.hub.State().Issues)
}
