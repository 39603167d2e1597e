package publish_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"pgregory.net/rapid"

	"github.com/handofflint/handofflint/internal/publish"
)

func TestSlug(t *testing.T) {
	for title, want := range map[string]string{
		"Dark Mode for Checkout":      "dark-mode-for-checkout",
		"  Café's ＮＥＷ menu!! ":        "cafes-new-menu",
		"../../$(rm -rf /); `x`.lock": "rm-rf-x-lock",
		"新しい画面":                       "idea",
		strings.Repeat("a", 120):      strings.Repeat("a", 100),
		strings.Repeat("wordy ", 20):  strings.Repeat("wordy-", 15) + "wordy",
	} {
		assert.Equal(t, want, publish.Slug(title, "idea"))
	}
}

func TestSubject(t *testing.T) {
	for text, want := range map[string]string{
		"Make it #333\r\nand\tquiet":       "Make it #333 and quiet",
		"Quieter [skip ci], [No CI] [WIP]": "Quieter (skip ci), (No CI) [WIP]",
		"Fixes #12 and closes acme/x#3":    "Fixes # 12 and closes acme/x# 3",
		strings.Repeat("é", 100):           strings.Repeat("é", 71) + "…",
		" ":                                "Design change",
	} {
		assert.Equal(t, want, publish.Subject(text))
	}
}

func TestQuotedTextNeverLeavesItsQuotation(t *testing.T) {
	pieces := rapid.SliceOfN(rapid.SampledFrom([]string{"`", "```", "\n", "\r", " ", "~~~", "<b>", "[a](b)", "# x", "\\", "</code>"}), 0, 12)
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(pieces.Draw(t, "pieces").([]string), "")
		var page bytes.Buffer
		require.NoError(t, goldmark.Convert([]byte(publish.Fence(text)+"\n\nafter "+publish.Code(text+"x")), &page))
		assert.Regexp(t, `^<pre><code class="language-text">[^<]*</code></pre>\n<p>after <code>[^<]*</code></p>\n$`, page.String())
	})
}
