package workspace

import (
	"bytes"
	"regexp"
	"sync"

	"github.com/handofflint/handofflint/internal/buildcheck"
)

var (
	compileServerCode sync.Once
	// serverFile marks a file that is all server; serverCode a part of a page that runs there.
	serverFile, serverCode *regexp.Regexp
)

// contentObjection says why a write must not be made, from what it adds to the file. A page file can hold a
// server route, and a development server runs it outside the sandbox. This knows the ordinary spellings only.
func contentObjection(before, after []byte) string {
	if bytes.Contains(after, []byte(buildcheck.Marker)) {
		return "the app's source must not hold the agent's marker"
	}
	compileServerCode.Do(func() {
		importOf := func(modules string) string {
			return `\b(?:from|import|require)\s*\(?\s*["'\x60](?:` + modules + `)["'\x60]`
		}
		serverFile = regexp.MustCompile(`["']use server["']|` + importOf(`express|koa|fastify|restify|@hapi/hapi|@nestjs/\w+|next/server`))
		serverCode = regexp.MustCompile(`\b(?:getServerSideProps|getStaticProps)\b|//\s*@(?:preval|codegen)\b|@plugin\s+["']|` +
			importOf(`node:[\w/]+|child_process|fs|fs/promises|net|os|vm|(?:preval|codegen)\.macro`))
	})
	if serverFile.Match(before) || serverFile.Match(after) {
		return "it is server code"
	}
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
