package workspace

import (
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"
)

// fold spells a path as the most forgiving file system reads it: macOS ignores case and invisible
// characters, and Windows also trailing dots, trailing spaces and a stream name after a colon.
func fold(name string) string {
	if strings.IndexFunc(name, func(r rune) bool { return r >= utf8.RuneSelf }) >= 0 {
		name = strings.Map(func(r rune) rune {
			if unicode.Is(unicode.Cf, r) {
				return -1
			}
			return r
		}, norm.NFKC.String(name))
	}
	parts := strings.Split(strings.ToLower(name), "/")
	for i, part := range parts {
		if colon := strings.IndexByte(part, ':'); colon > 0 {
			part = part[:colon]
		}
		parts[i] = strings.TrimRight(part, ". ")
	}
	return strings.Join(parts, "/")
}

// matchesAny reports whether a glob matches the folded path or a folder above it.
func matchesAny(patterns []string, folded string) bool {
	for _, pattern := range patterns {
		pattern = strings.Trim(strings.TrimPrefix(strings.ToLower(strings.TrimSpace(pattern)), "./"), "/")
		for name := folded; name != "."; name = path.Dir(name) {
			if matched, _ := doublestar.Match(pattern, name); matched { // the settings have refused malformed globs
				return true
			}
		}
	}
	return false
}

// secretKind says what sort of secret a folded path is, or lies in, by its name. It is empty for any other path.
func secretKind(folded string) string {
	for _, part := range strings.Split(folded, "/") {
		if kind := secretName(withoutBackupMarks(part)); kind != "" {
			return kind
		}
	}
	return ""
}

func withoutBackupMarks(name string) string {
	name = strings.Trim(name, "~#")
	for {
		switch extension := path.Ext(name); extension {
		case ".bak", ".backup", ".old", ".orig", ".save", ".swp", ".swo", ".tmp", ".txt", ".enc", ".b64":
			name = strings.TrimSuffix(name, extension)
		default:
			return name
		}
	}
}

func secretName(name string) string {
	switch name {
	case ".git", "git~1", ".hg", ".svn":
		return "version control data"
	case ".flaskenv", ".dev.vars", ".direnv", "local.settings.json", "env.json", "env.yml", "env.yaml", "cypress.env.json":
		return "an environment file"
	case ".ssh", "ssh_config", "sshd_config", "known_hosts", "authorized_keys":
		return "SSH configuration"
	case ".npmrc", ".yarnrc", ".yarnrc.yml", ".pypirc", ".netrc", "_netrc", ".gem", ".m2", ".docker", ".dockercfg",
		".bundle", "auth.json", "nuget.config", "bunfig.toml":
		return "a file of registry tokens"
	case ".git-credentials", ".gitconfig", ".aws", ".azure", ".gcloud", ".kube", "kubeconfig", ".gnupg", ".htpasswd", ".pgpass",
		".sentryclirc", ".terraform", ".vault-token", ".s3cfg", "wp-config.php":
		return "a file of credentials"
	}
	extension := path.Ext(name)
	switch extension {
	case ".pem", ".key", ".p8", ".p12", ".pfx", ".pkcs12", ".ppk", ".jks", ".keystore", ".kdbx", ".gpg", ".pgp", ".asc", ".ovpn":
		return "a key"
	case ".crt", ".cer", ".cert", ".der", ".csr", ".p7b", ".mobileprovision":
		return "a certificate"
	case ".tfstate", ".tfvars", ".secret", ".secrets":
		return "a file of credentials"
	}
	if strings.HasPrefix(name, ".env") || extension == ".env" || !isSource(extension) && strings.Contains(name, ".env.") {
		return "an environment file"
	}
	if hasAnyPrefix(name, "id_rsa", "id_dsa", "id_ecdsa", "id_ed25519") {
		return "a key"
	}
	// Secrets.jsx is a page about secrets; secrets.js and secrets.json hold them.
	if isComponentOrStyle(extension) {
		return ""
	}
	switch strings.SplitN(strings.TrimPrefix(name, "."), ".", 2)[0] {
	case "secret", "secrets", "credentials":
		return "a secrets folder or file"
	}
	if extension == ".json" && (hasAnyPrefix(name, "client_secret", "service-account", "service_account", "serviceaccount") ||
		strings.Contains(name, "-adminsdk-")) {
		return "a file of credentials"
	}
	return ""
}

func hasAnyPrefix(name string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return false
}

func isComponentOrStyle(extension string) bool {
	switch extension {
	case ".css", ".scss", ".sass", ".less", ".styl", ".pcss", ".jsx", ".tsx", ".vue", ".svelte", ".html", ".htm", ".svg":
		return true
	}
	return false
}

func isScript(extension string) bool { return extension == ".js" || extension == ".ts" }

func isSource(extension string) bool { return isComponentOrStyle(extension) || isScript(extension) }
