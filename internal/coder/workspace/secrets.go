package workspace

import (
	"bytes"
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"sort"
	"strings"

	"github.com/handofflint/handofflint/internal/textfile"
)

const (
	// maxSecretFile is far above any environment file; larger secret files are still refused, but their values are not learnt.
	maxSecretFile = 256 << 10
	// A shorter value, such as "postgres", is a word that source code uses too.
	minPasswordLength = 8
	minKeyLength      = 16
)

// secrets knows a secret by its name, by being the same file as one, and by holding a value from one.
type secrets struct {
	patterns []string
	files    []os.FileInfo // what the secret names lead to, links followed
	values   []string      // longest first

	privateKey *regexp.Regexp
	assignment *regexp.Regexp
	urlSecret  *regexp.Regexp
}

func findSecrets(ctx context.Context, root string, options Options) (*secrets, error) {
	s := &secrets{
		patterns:   options.SecretPatterns,
		privateKey: regexp.MustCompile(`-----BEGIN [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----(?:\s|\\[rn])*[A-Za-z0-9+/][A-Za-z0-9+/=:,\s\\-]{15,}`),
		assignment: regexp.MustCompile(`([\w.-]+)["']?[ \t]*[=:][ \t]*(?:"([^"\n]+)"|'([^'\n]+)'|([^\s"'/{\[]\S*))`),
		urlSecret:  regexp.MustCompile(`://[^\s/:@]*:([^\s/@]+)@`),
	}
	for _, credential := range options.Credentials {
		if len(credential) >= minPasswordLength {
			s.values = append(s.values, credential)
		}
	}
	err := filepath.WalkDir(root, func(full string, entry fs.DirEntry, err error) error {
		if err != nil || full == root {
			return nil // what we cannot read, the agent cannot read
		}
		if entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "node_modules") {
			return filepath.SkipDir
		}
		if folded := fold(relative(root, full)); s.kind(folded) != "" {
			s.learn(full, folded)
		}
		return ctx.Err()
	})
	sort.Slice(s.values, func(i, j int) bool { return len(s.values[i]) > len(s.values[j]) })
	return s, err
}

func (s *secrets) kind(folded string) string {
	if matchesAny(s.patterns, folded) {
		return "listed as a secret in the settings"
	}
	return secretKind(folded)
}

func (s *secrets) learn(full, folded string) {
	info, err := os.Stat(full)
	if err != nil {
		return
	}
	s.files = append(s.files, info)
	switch extension := path.Ext(folded); {
	case !info.Mode().IsRegular(), info.Size() > maxSecretFile, isComponentOrStyle(extension):
		return
	case extension == ".example", extension == ".sample", extension == ".template", extension == ".dist":
		return // placeholders, which a README repeats
	}
	content, err := os.ReadFile(full)
	if err != nil {
		return
	}
	text, err := textfile.Decode(content)
	if err != nil {
		return
	}
	for _, match := range s.assignment.FindAllStringSubmatch(string(text), -1) {
		value := match[2] + match[3] + match[4]
		if isSecretValue(strings.ToLower(match[1]), value) && (hasDigit(value) || !mayHoldPhrases(path.Ext(folded))) {
			s.values = append(s.values, value)
		}
	}
	for _, match := range s.urlSecret.FindAllStringSubmatch(string(text), -1) {
		if isSecretValue("password", match[1]) {
			s.values = append(s.values, match[1])
		}
	}
}

// isSecretValue tells API_TOKEN=f3a9… from PORT=3000 and from keys that are meant for the browser.
func isSecretValue(name, value string) bool {
	isWord := len(value) < minKeyLength && !hasDigit(value)
	switch {
	case isWord, hasAnyPrefix(value, "$", "/", "http://", "https://", "process.env"), containsAny(name, "public", "publishable"):
		return false
	case containsAny(name, "secret", "token", "pass", "pwd", "credential", "private"):
		return len(value) >= minPasswordLength
	}
	return containsAny(name, "key", "auth", "salt") && len(value) >= minKeyLength
}

func hasDigit(value string) bool { return strings.ContainsAny(value, "0123456789") }

// mayHoldPhrases knows the files where `password: credentials.password` or a field's label is as likely as a password.
func mayHoldPhrases(extension string) bool {
	return isScript(extension) || extension == ".json" || extension == ".py" || extension == ".rb" || extension == ".go"
}

func containsAny(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}

// isSameFile catches the other names of a secret: a hard link to it, or the target of a secret symbolic link.
func (s *secrets) isSameFile(info os.FileInfo) bool {
	for _, secret := range s.files {
		if os.SameFile(secret, info) {
			return true
		}
	}
	return false
}

// heldIn reports whether content has a private key, or a value from a secret file, in it.
func (s *secrets) heldIn(content []byte) bool {
	for _, value := range s.values {
		if bytes.Contains(content, []byte(value)) {
			return true
		}
	}
	return s.privateKey.Match(content)
}

func (s *secrets) redact(text string) string {
	text = s.privateKey.ReplaceAllLiteralString(text, "[secret]")
	for _, value := range s.values {
		text = strings.ReplaceAll(text, value, "[secret]")
	}
	return text
}
