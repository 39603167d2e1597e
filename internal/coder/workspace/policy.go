package workspace

import (
	"path"
	"strings"
	"unicode"
)

// Policy says which files the agent may write. The zero value allows none.
type Policy struct {
	allows    func(name string) bool
	allowed   string // what is allowed, in words for a refusal
	protected []string
	// anyFolder lifts the rule on folder names, where a person has named the folder.
	anyFolder bool
}

// InterfaceSource allows styles, components, markup and assets, or else only what the writable globs match.
// The protected globs are refused either way.
func InterfaceSource(writable, protected []string) Policy {
	if len(writable) == 0 {
		return Policy{allows: isInterfaceSource, allowed: "styles, components, markup and SVG assets", protected: protected}
	}
	return Policy{
		allows:  func(name string) bool { return matchesAny(writable, fold(name)) },
		allowed: strings.Join(writable, ", "), protected: protected,
	}
}

// Under allows the files below one folder, given from the top of the repository.
func Under(folder string) Policy {
	prefix := path.Clean(folder) + "/"
	return Policy{
		allows:  func(name string) bool { return strings.HasPrefix(name, prefix) },
		allowed: "files under " + prefix, anyFolder: true,
	}
}

// objection says why the file must not be written, or is empty.
func (p Policy) objection(name string) string {
	folded := fold(name)
	switch {
	case p.allows == nil:
		return "nothing may be written in this run"
	case isTooling(folded):
		return "manifests, configuration, CI and hooks are never written"
	case isServerCode(folded), !p.anyFolder && inFolder(aboveComponents(folded), isServerFolder):
		return "server routes and build scripts are never written"
	case matchesAny(p.protected, folded):
		return "the settings protect it"
	case !p.allows(name):
		return "only " + p.allowed + " may be written"
	}
	return ""
}

// isTooling knows the files that a package manager, a build, a linter, CI or git acts on. No setting allows them.
func isTooling(folded string) bool {
	if strings.Contains("/"+folded, "/.") || inFolder(folded, func(folder string) bool { return folder == "node_modules" }) {
		return true
	}
	base := path.Base(folded)
	switch extension := path.Ext(base); extension {
	case "", ".sh", ".bash", ".ps1", ".bat", ".cmd", ".lock", ".toml", ".yml", ".yaml", ".mk", ".gradle", ".cjs":
		return true
	default:
		if isComponentOrStyle(extension) && !isJSX(extension) {
			return false
		}
	}
	switch base {
	case "package.json", "package-lock.json", "npm-shrinkwrap.json", "composer.json", "bower.json", "deno.json", "lerna.json",
		"angular.json", "nx.json", "project.json", "turbo.json", "vercel.json", "now.json", "firebase.json", "go.mod", "go.sum":
		return true
	}
	return containsAny(base, ".config.", ".conf.", ".macro.", ".babel.") || hasAnyPrefix(base, "tsconfig.", "jsconfig.", "webpack.",
		"gulpfile.", "gruntfile.", "dockerfile.", "gatsby-node.", "gatsby-config.", "gatsby-ssr.", "config-overrides.", "setupproxy.", "setuptests.")
}

func isJSX(extension string) bool { return extension == ".jsx" || extension == ".tsx" }

// isServerCode knows the names that frameworks run on the server.
func isServerCode(folded string) bool {
	base := path.Base(folded)
	if extension := path.Ext(base); !isScript(extension) && !isJSX(extension) && extension != ".mjs" {
		return false
	}
	return containsAny(base, ".server.", ".controller.", ".json.") || containsAny("/"+folded, "/pages/api/", "/app/api/") ||
		hasAnyPrefix(base, "server.", "+server.", "entry-server.", "route.js", "route.ts", "middleware.", "_middleware.")
}

// aboveComponents drops the folders within a library of components, where "server" and "config" are only topics.
func aboveComponents(folded string) string {
	return strings.SplitAfterN(folded, "components/", 2)[0]
}

func isServerFolder(folder string) bool {
	switch folder {
	case "api", "server", "backend", "functions", "lambda", "middleware", "controllers", "migrations", "scripts", "bin", "config", "ci":
		return true
	}
	return false
}

func isInterfaceFolder(folder string) bool {
	switch folder {
	case "components", "ui", "styles", "style", "theme", "themes", "tokens", "layouts", "views", "screens", "pages", "icons":
		return true
	}
	return false
}

func inFolder(folded string, is func(folder string) bool) bool {
	folders := strings.Split(folded, "/")
	for _, folder := range folders[:len(folders)-1] {
		if is(folder) {
			return true
		}
	}
	return false
}

// isInterfaceSource takes a plain script only where its place or name shows that it draws something.
func isInterfaceSource(name string) bool {
	folded := fold(name)
	base := path.Base(folded)
	extension := path.Ext(base)
	switch {
	case !isSource(extension), containsAny(base, ".test.", ".spec."), strings.Contains(folded, "__tests__/"):
		return false
	case isComponentOrStyle(extension):
		return true
	case inFolder(folded, func(folder string) bool { return folder == "routes" || folder == "models" || folder == "services" }):
		return false
	case inFolder(folded, isInterfaceFolder):
		return true
	}
	isComponentName := unicode.IsUpper(rune(path.Base(name)[0]))
	return strings.Contains("/"+folded, "/src/") && (isComponentName ||
		containsAny("."+base, ".styles.", ".style.", ".styled.", ".css.", ".component.", ".theme.", ".tokens.", ".colors."))
}
