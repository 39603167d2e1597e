package manual

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/arabic"
	"github.com/blevesearch/snowballstem/danish"
	"github.com/blevesearch/snowballstem/dutch"
	"github.com/blevesearch/snowballstem/english"
	"github.com/blevesearch/snowballstem/finnish"
	"github.com/blevesearch/snowballstem/french"
	"github.com/blevesearch/snowballstem/german"
	"github.com/blevesearch/snowballstem/italian"
	"github.com/blevesearch/snowballstem/portuguese"
	"github.com/blevesearch/snowballstem/russian"
	"github.com/blevesearch/snowballstem/spanish"
	"github.com/blevesearch/snowballstem/swedish"
	"github.com/blevesearch/snowballstem/turkish"
)

// language says how to stem words in the Latin script. Other scripts choose their own stemmer.
type language struct {
	name    string
	stemmer func(*snowballstem.Env) bool
	// common words tell the language, and are left out of queries. They are spelled as tokenize spells them.
	common string
}

func languages() []language {
	return []language{
		{"english", english.Stem, commonInEnglish},
		{"spanish", spanish.Stem, "el la los las de del y en un una que para con por es se al como cual cuanto debe su"},
		{"portuguese", portuguese.Stem, "o os as de do da dos das e em um uma que para com por nao na no ao como qual deve sao"},
		{"french", french.Stem, "le la les de des du et un une que pour avec par est dans sur au aux l d ne pas quel quelle doit"},
		{"italian", italian.Stem, "il lo la gli le di del della dei e un una che per con non sono nel come quale deve"},
		{"german", german.Stem, "der die das den dem des und ein eine fur mit von ist sind nicht zu im auf wie welche werden wird"},
		{"dutch", dutch.Stem, "de het een en van voor met niet op zijn te dat hoe welke wordt"},
		{"swedish", swedish.Stem, "och att en ett for med av ar inte pa som det ska hur"},
		{"danish", danish.Stem, "og en et til med af av er ikke pa som det skal hvordan"},
		{"finnish", finnish.Stem, "ja ei etta tai kun ovat jos kanssa mika miten tulee"},
		{"turkish", turkish.Stem, "ve bir bu icin ile veya olarak en daha nasil ne olmalidir"},
		{"polish", prefixStemmer, "w z na nie sie jest oraz dla od ze jak lub sa v se pro je"},
	}
}

const commonInEnglish = "the a an and or of to for in on at by with from as is are be been was it its this that these those " +
	"should must can could may do does did how what which when where why who we i you our my your there have has if than then " +
	"into about s t use used using allowed ok okay need get go"

// commonElsewhere are the words and characters that say nothing in the scripts that need no detection.
const commonElsewhere = "и в во на с со для по не что как какой какая какие каким у о об из к а или ли это быть должен должна сколько где " +
	"的 了 是 在 吗 呢 什 么 怎 用 有 可 以 和 还 の は を に が で と か す る"

// prefixStemmer serves the Slavic languages that Snowball lacks: their endings rarely reach the first six letters.
func prefixStemmer(env *snowballstem.Env) bool {
	const kept, shortest = 6, 4
	letters := []rune(env.Current())
	if len(letters) > kept {
		letters = letters[:kept]
	}
	for len(letters) > shortest && strings.ContainsRune("aeiouy", letters[len(letters)-1]) {
		letters = letters[:len(letters)-1]
	}
	env.SetCurrent(string(letters))
	return true
}

// detectLanguage picks the language whose common words the manual's prose uses most.
func detectLanguage(entries []entry) language {
	const sample = 5000
	counts, seen := map[string]int{}, 0
	for i := 0; i < len(entries) && seen < sample; i++ {
		if entries[i].kind <= rowEntry {
			for _, t := range tokenize(entries[i].text) {
				counts[t.text]++
				seen++
			}
		}
	}
	var best language
	most := -1
	for _, candidate := range languages() {
		uses := 0
		for _, word := range strings.Fields(candidate.common) {
			uses += counts[word]
		}
		if uses > most {
			best, most = candidate, uses
		}
	}
	return best
}

func (l language) stem(word string) string {
	stemmer := l.stemmer
	const longestWord = 64
	switch first, _ := utf8.DecodeRuneInString(word); {
	case len(word) > longestWord:
		return word
	case unicode.Is(unicode.Cyrillic, first):
		stemmer = russian.Stem
	case unicode.Is(unicode.Arabic, first):
		// Without its hamza, a word such as "الالوان" keeps its article through the stemmer.
		stemmer, word = arabic.Stem, strings.TrimPrefix(word, "ال")
	case !unicode.Is(unicode.Latin, first):
		return word
	}
	env := snowballstem.NewEnv(word)
	stemmer(env)
	return env.Current()
}
