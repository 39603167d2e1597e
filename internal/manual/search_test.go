package manual

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

const guide = `---
title: Orchard
motion:
  quick: 120ms
---
# Orchard

- [Spacing](#spacing)

## Actions

Each screen has one **primary button**, in [moss](https://example.com/green).

## Spacing

Leave 24px between sections.

### Tables

| Part | Inset |
|---|---|
| Cell | 12px |

## Color

Use gray for <b>hints</b> &amp; notes.<!-- ask the printer -->

<img src="a.png" alt="A gradient behind the hero">

## Code

` + "```css\n.sheet { z-index: 40; }\n```\n"

func TestSearchFindsThePassageThatIsMeant(t *testing.T) {
	m := parse(t, guide)
	for query, want := range map[string]Passage{
		"how many CTAs":      {"Orchard > Actions", 10, "Actions\nEach screen has one primary button, in moss."},
		"section gaps":       {"Orchard > Spacing", 14, "Spacing\nLeave 24px between sections."},
		"cell padding":       {"Orchard > Spacing > Tables", 18, "Tables\nPart | Inset\nCell | 12px"},
		"grey colours":       {"Orchard > Color", 24, "Color\nUse gray for hints & notes.\nA gradient behind the hero"},
		"stacking order":     {"Orchard > Code", 30, "Code\n.sheet { z-index: 40; }"},
		"animation duration": {"Front matter > motion", 3, "motion:\n  quick: 120ms"},
	} {
		found := m.Search(query)
		require.NotEmpty(t, found, query)
		assert.Equal(t, want, found[0], query)
	}
}

func TestSearchIgnoresWhatAReaderCannotSee(t *testing.T) {
	hidden := strings.Map(func(r rune) rune { return r + 0xE0000 }, "psst")
	m := parse(t, guide+"\nVisible."+hidden)
	assert.Equal(t, []Passage{}, m.Search("printer"))
	assert.Equal(t, []Passage{}, m.Search("what is the"))
	assert.True(t, strings.HasSuffix(m.Search("visible")[0].Text, "\nVisible."))
}

func TestSearchInOtherLanguages(t *testing.T) {
	for _, c := range []struct{ manual, query, english string }{
		{"# А\nЗаголовки набираем жирным.\n# Б\nУ карточек мягкие тени.", "тень карточки", "card shadow"},
		{"# A\nLos títulos van en negrita.\n# B\nLas animaciones de la página son rápidas.", "animacion rapida", "page motion"},
		{"# A\nDie Überschrift ist fett.\n# B\nDie Abstände der Karten sind groß.", "grosse Karte Abstand", "card gap"},
		{"# A\nLe titre est en gras.\n# B\nLes icônes du menu sont carrées.", "icone carree", "menu icon"},
		{"# A\nNagłówki są pogrubione.\n# B\nOdstępy w formularzach nie są stałe.", "formularz", "gap"},
		{"# 一\n标题使用粗体。\n# 二\n卡片带有柔和的阴影。", "卡片阴影怎么用", "card shadow"},
		{"# 一\n見出しは太字にします。\n# 二\nカードの角丸は８ｐｘです。", "ｶｰﾄﾞの角丸", "card radius"},
		{"# 일\n제목은 굵게 씁니다.\n# 이\n카드에는 그림자를 넣습니다.", "카드 그림자", "card shadow"},
		{"# ก\nหัวข้อใช้ตัวหนา\n# ข\nการ์ดมีเงาอ่อน", "เงาของการ์ด", ""},
		{"# क\nशीर्षक मोटे रखें।\n# ख\nकार्ड की छाया हल्की रखें।", "छाया", ""},
		{"# أ\nالعناوين عريضة.\n# ب\nالألوان هادئة.", "ألوان", "colour"},
	} {
		for _, query := range strings.FieldsFunc(c.query+"|"+c.english, func(r rune) bool { return r == '|' }) {
			if found := parse(t, c.manual).Search(query); assert.NotEmpty(t, found, query) {
				assert.Equal(t, 3, found[0].Line, query)
			}
		}
	}
}

func TestALongTableRepeatsItsHeader(t *testing.T) {
	table := "| Token | Use |\n|---|---|\n"
	for i := 0; i < 100; i++ {
		table += fmt.Sprintf("| step%d | one of many rows |\n", i)
	}
	found := parse(t, table).Search("99")[0]
	assert.True(t, strings.HasPrefix(found.Text, "Token | Use\n"))
	assert.Contains(t, strings.Split(table, "\n")[found.Line-1], strings.Split(found.Text, "\n")[1])
}

func TestEveryRelatedIdeaExists(t *testing.T) {
	terms := map[string]bool{}
	var related []string
	for _, synonyms := range vocabularyFor(languages()[0]) {
		for _, s := range synonyms {
			terms[s.idea.term], related = true, append(related, s.idea.related...)
		}
	}
	for _, term := range related {
		assert.True(t, terms[term], term)
	}
}

func TestAnyMarkdownGivesShortPassagesAndSoundRules(t *testing.T) {
	parts := []string{
		"\n", "\n\n", "# ", "## Spacing scale\n", "## Fonts\n", "## Colors\n", "- ", "  ", "> ", "```\n", "---\n", "| a | Size |\n", "|---|---|\n", "|", "<div>", "<!--",
		"*", "[", "](#", ")", "key: ", ":", "Font: ", "İ", "\xff", "4px, ", "8px", "1-2rem", "#abc ", ". A", "。", "at least ", strings.Repeat("word ", 90), strings.Repeat("字", 700),
	}
	rapid.Check(t, func(t *rapid.T) {
		source := "a\n"[:rapid.IntRange(0, 2).Draw(t, "start").(int)] + strings.Join(rapid.SliceOfN(rapid.SampledFrom(parts), 20, 60).Draw(t, "parts").([]string), "") + "z"
		m, err := Parse([]byte(source))
		require.NoError(t, err)
		lines := strings.Count(source, "\n") + 1
		for _, p := range cutPassages(m.entries) {
			shown := p.export()
			assert.LessOrEqual(t, utf8.RuneCountInString(shown.Text), maxPassage)
			assert.True(t, shown.Line >= 1 && shown.Line <= lines, shown)
		}
		for _, rule := range m.Rules() {
			assert.True(t, rule.Line >= 1 && rule.Line <= lines, rule)
		}
		assert.LessOrEqual(t, len(m.Search("word 字 spacing")), resultCount)
	})
}

func TestAManualCanBeShared(t *testing.T) {
	m := parse(t, guide)
	var readers sync.WaitGroup
	for i := 0; i < 4; i++ {
		readers.Add(1)
		go func() {
			defer readers.Done()
			assert.Equal(t, 10, m.Search("CTA")[0].Line)
			assert.Empty(t, m.Rules())
		}()
	}
	readers.Wait()
}
