package guard

import (
	"net/url"
	"path"
	"regexp"
	"strings"

	"github.com/handofflint/handofflint/internal/guard/safehttp"
)

// maxLinkLength leaves room for the signature in a signed link.
const maxLinkLength = 8192

// ImageURL checks that a link to a render points at Figma's image hosts, or at a trusted one.
func (g *Guard) ImageURL(link string) error {
	switch tag := failedTag(g.client.Trusted, link, "web_link,public_host,no_login,figma_cdn"); tag {
	case "":
		return nil
	case "figma_cdn":
		return invalid("imageUrl must be a Figma CDN URL",
			"Use the https link that Figma's images API returns, or leave imageUrl out. The operator can allow another host in HANDOFFLINT_TRUSTED_HOSTS.")
	default:
		return linkRefusal("imageUrl", tag)
	}
}

// ManualURL checks a link to a manual, and returns the link to fetch: the raw form of a GitHub, GitLab or gist page.
func (g *Guard) ManualURL(link string) (string, error) {
	switch tag := failedTag(g.client.Trusted, link, "web_link,public_host,no_login,markdown_file"); tag {
	case "":
		return rawLink(parseLink(link)).String(), nil
	case "markdown_file":
		return "", invalid("designManualUrl must point to a .md or .markdown file",
			"Link to the Markdown file itself. Its page on GitHub or GitLab, or a gist, will do.")
	default:
		return "", linkRefusal("designManualUrl", tag)
	}
}

func linkRefusal(field, tag string) error {
	hint := "Give the whole link, starting with https://."
	switch tag {
	case "public_host":
		return invalid(field+" must not target internal or private hosts",
			"Use a public link, or have the operator add the host to HANDOFFLINT_TRUSTED_HOSTS.")
	case "no_login":
		hint = "Remove the user name and password from the link."
	}
	return invalid(field+" must be a valid http(s) URL", hint)
}

// parseLink returns nil for anything but an http(s) link with a host.
func parseLink(text string) *url.URL {
	if len(text) > maxLinkLength {
		return nil
	}
	link, err := url.Parse(strings.TrimSpace(text))
	if err != nil || link.Hostname() == "" || link.Scheme != "http" && link.Scheme != "https" {
		return nil
	}
	return link
}

func linkTags() map[string]func(link *url.URL, trusted bool) bool {
	// Bucket names are global, so Figma's is Figma's in any region.
	s3Host := regexp.MustCompile(`^(figma-alpha-api\.)?s3([.-][a-z]{2}(-[a-z]+)+-\d)?\.amazonaws\.com$`)
	onFigmaCDN := func(link *url.URL) bool {
		host := safehttp.Canonical(link.Hostname())
		switch {
		case link.Scheme != "https", link.Port() != "" && link.Port() != "443":
			return false
		case s3Host.MatchString(host):
			return !strings.HasPrefix(host, "s3") ||
				strings.HasPrefix(link.EscapedPath(), "/figma-alpha-api/") && !strings.Contains(link.Path, "..")
		}
		return strings.HasSuffix("."+host, ".figma.com")
	}
	return map[string]func(*url.URL, bool) bool{
		"web_link":    func(*url.URL, bool) bool { return true },
		"no_login":    func(link *url.URL, _ bool) bool { return link.User == nil },
		"public_host": func(link *url.URL, trusted bool) bool { return trusted || !safehttp.PrivateHost(link.Hostname()) },
		"figma_cdn":   func(link *url.URL, trusted bool) bool { return trusted || onFigmaCDN(link) },
		"markdown_file": func(link *url.URL, _ bool) bool {
			raw := rawLink(link)
			extension := strings.ToLower(path.Ext(raw.Path))
			// A gist's page does not name its file.
			return extension == ".md" || extension == ".markdown" || raw.Host == gistRawHost && path.Base(raw.Path) == "raw"
		},
	}
}

const gistRawHost = "gist.githubusercontent.com"

// rawLink rewrites the page that shows a file to the link that serves its text.
func rawLink(page *url.URL) *url.URL {
	link := *page
	link.Fragment, link.RawFragment = "", ""
	moved := func(host, path string) *url.URL { return &url.URL{Scheme: "https", Host: host, Path: path} }
	parts := strings.Split(strings.Trim(link.Path, "/"), "/")
	switch host := strings.TrimPrefix(safehttp.Canonical(link.Host), "www."); {
	case host == "github.com" && len(parts) > 4 && (parts[2] == "blob" || parts[2] == "raw" || parts[2] == "tree"):
		return moved("raw.githubusercontent.com", "/"+strings.Join(append(parts[:2:2], parts[3:]...), "/"))
	case host == "gist.github.com" && len(parts) > 2 && parts[2] == "raw":
		return moved(gistRawHost, link.Path)
	case host == "gist.github.com" && len(parts) == 2:
		return moved(gistRawHost, "/"+parts[0]+"/"+parts[1]+"/raw"+gistFile(page.Fragment))
	case strings.Contains(link.Path, "/-/blob/"): // GitLab, on any host
		link.Path, link.RawPath = strings.Replace(link.Path, "/-/blob/", "/-/raw/", 1), ""
	case host == "gitlab.com" && !strings.Contains(link.Path, "/-/"):
		link.Path, link.RawPath = strings.Replace(link.Path, "/blob/", "/-/raw/", 1), ""
	}
	return &link
}

// gistFile reads the anchor of one file on a gist's page: #file-style-guide-md is /style-guide.md.
func gistFile(anchor string) string {
	dash := strings.LastIndexByte(anchor, '-')
	if !strings.HasPrefix(anchor, "file-") || dash < len("file-") {
		return ""
	}
	return "/" + anchor[len("file-"):dash] + "." + anchor[dash+1:]
}
