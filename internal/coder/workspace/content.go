package workspace

import (
	"bytes"
	"regexp"
	"sync"

	"github.com/handofflint/handofflint/internal/buildcheck"
)

var (
	compileServerCode sync.Once
	serverCode        *regexp.Regexp
)

// contentObjection says why a write must not be made, from what it adds to the file. A page file can hold a
// server route, and a development server runs it outside the sandbox. This knows the ordinary spellings only.
func contentObjection(before, after []byte) string {
	if bytes.Contains(after, []byte(buildcheck.Marker)) {
		return "the app's source must not hold the agent's marker"
	}
	compileServerCode.Do(func() {
		serverCode = regexp.MustCompile(`\b(?:getServerSideProps|getStaticProps)\b|["']use server["']|//\s*@(?:preval|codegen)\b|@plugin\s+["']|` +
			`\b(?:from|import|require)\s*\(?\s*["'\x60](?:node:[\w/]+|child_process|fs|fs/promises|net|os|vm|(?:preval|codegen)\.macro)["'\x60]`)
	})
	had := map[string]bool{}
	for _, found := range serverCode.FindAll(before, -1) {
		had[string(found)] = true
	}
	for _, found := range serverCode.FindAll(after, -1) {
		if !had[string(found)] {
			return "it would add code that runs on the server or during the build (" + string(found) + ")"
		}
	}
	return ""
}
