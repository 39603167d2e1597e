// Command generate writes the word lists that package spell embeds, from SCOWL, misspell's table and the lists beside this file.
// The committed lists come from Debian's scowl 2020.12.07.
package main

import (
	_ "embed"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"sort"
	"strconv"
	"strings"

	"github.com/golangci/misspell"
	"golang.org/x/text/unicode/norm"
)

var (
	//go:embed interface.txt
	interfaceWords string
	//go:embed accepted.txt
	acceptedWords string
	//go:embed typos.txt
	ownTypos string
)

// The ranks, commonest first. Package spell gives their meaning.
const (
	interfaceWord, everyday, common, usual, uncommon = "0", "1", "2", "3", "4"
	accepted, obscure                                = "5", "6"
)

var (
	listName  = regexp.MustCompile(`^(\w+)-([a-z-]+)\.(\d+)$`)
	plainWord = regexp.MustCompile(`^[a-z]+('[a-z]+)?$`)
	accents   = regexp.MustCompile(`\pM`)
	rude      = regexp.MustCompile(`fuck|shit|cunt|nigg|fagg|bitch|whore|slut|wank|^(cum|piss|dick|cock|tit|ass|arse|anus|penis|rape|porn|retard)(s|es|d|ed)?$`)
)

func main() {
	scowl := flag.String("scowl", "/usr/share/dict/scowl", "the folder of SCOWL's lists")
	out := flag.String("out", "words", "the folder to write to")
	flag.Parse()
	if err := generate(*scowl, *out); err != nil {
		log.Fatal(err)
	}
}

func generate(scowl, out string) error {
	ranks, err := readSCOWL(scowl)
	if err != nil {
		return err
	}
	ranks.add(interfaceWords, interfaceWord)
	ranks.add(acceptedWords, accepted)

	offered, others, typos := table{}, table{}, table{}
	for _, line := range strings.Split(ownTypos, "\n") {
		if pair := strings.Fields(line); len(pair) == 2 {
			typos[pair[0]] = pair[1]
			delete(ranks, pair[0])
		}
	}
	for word, rank := range ranks {
		if rank < accepted {
			offered[word] = rank
		} else {
			others[word] = rank
		}
	}
	for i := 0; i < len(misspell.DictMain); i += 2 {
		wrong, right := misspell.DictMain[i], strings.ToLower(misspell.DictMain[i+1])
		if rank := ranks[wrong]; plainWord.MatchString(wrong) && (rank == "" || rank == obscure) && ranks.offers(right) {
			typos[wrong] = right
		}
	}
	for name, list := range map[string]table{"common.txt": offered, "rare.txt": others, "typos.txt": typos} {
		if err := os.WriteFile(filepath.Join(out, name), []byte(list.String()), 0o644); err != nil {
			return err
		}
	}
	return nil
}

func readSCOWL(folder string) (table, error) {
	files, err := os.ReadDir(folder)
	if err != nil {
		return nil, fmt.Errorf("install Debian's scowl package, or name its lists with -scowl: %w", err)
	}
	ranks := table{}
	for _, file := range files {
		name := listName.FindStringSubmatch(file.Name())
		if name == nil {
			continue
		}
		band, _ := strconv.Atoi(name[3])
		if rank := rankOf(name[1], name[2], band); rank != "" {
			words, err := os.ReadFile(filepath.Join(folder, file.Name()))
			if err != nil {
				return nil, err
			}
			ranks.add(string(words), rank)
		}
	}
	return ranks, nil
}

// rankOf ranks one of SCOWL's lists; it is empty for a list that is left out.
func rankOf(variety, kind string, band int) string {
	standard := variety == "english" || variety == "american" || variety == "british"
	switch {
	case band > 80 && kind != "proper-names", kind == "hacker":
		return ""
	case band > 70, strings.HasSuffix(variety, "_3"):
		return obscure
	case band > 50, !standard, kind != "words" && kind != "contractions" && (kind != "upper" || band > 40):
		return accepted
	case band > 35:
		return uncommon
	case band > 20:
		return usual
	case band > 10:
		return common
	}
	return everyday
}

// table gives words a rank or a correction.
type table map[string]string

// add gives each word of a list the rank, unless it has a commoner one. Possessives are left to the checker.
func (t table) add(list, rank string) {
	for _, line := range strings.Split(accents.ReplaceAllString(norm.NFD.String(list), ""), "\n") {
		if strings.HasPrefix(line, "#") {
			continue
		}
		for _, word := range strings.Fields(strings.ToLower(line)) {
			if !plainWord.MatchString(word) || strings.HasSuffix(word, "'s") {
				continue
			}
			given := rank
			if rank < accepted && rude.MatchString(word) {
				given = accepted
			}
			if t[word] == "" || given < t[word] {
				t[word] = given
			}
		}
	}
}

func (t table) offers(phrase string) bool {
	for _, word := range strings.Fields(phrase) {
		if rank := t[strings.TrimSuffix(word, "'s")]; rank == "" || rank == obscure || rude.MatchString(word) {
			return false
		}
	}
	return true
}

// String sorts by length and then by letter, which puts the candidates for a correction side by side.
func (t table) String() string {
	words := make([]string, 0, len(t))
	for word := range t {
		words = append(words, word)
	}
	sort.Slice(words, func(i, j int) bool {
		a, b := words[i], words[j]
		return len(a) < len(b) || len(a) == len(b) && a < b
	})
	var text strings.Builder
	for _, word := range words {
		text.WriteString(word + " " + t[word] + "\n")
	}
	return text.String()
}
