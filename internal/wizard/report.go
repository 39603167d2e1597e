package wizard

import (
	"bufio"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"regexp"
	"strings"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/preview"
	"github.com/handofflint/handofflint/internal/scene"
)

const (
	reportHead = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src '%s'; style-src '%s'; img-src data: blob:; base-uri 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%[4]s: HandOffLint audit</title>
<style>%[3]s</style>
</head>
<body>
<header class="top"><span class="brand">HandOffLint</span><span class="subject">%[4]s</span></header>
<main><div class="plain">
<h1>Readiness %[5]v of 100</h1>
<p class="quiet">Allow scripts to see the findings on the design.</p>
`
	reportRow = "<p><strong>%s %s</strong> on %s: %s</p>\n"
)

// picture is a frame as the report's script reads it.
type picture struct {
	NodeID   string `json:"nodeId"`
	Name     string `json:"name"`
	SVG      string `json:"svg"`
	ImageURL string `json:"imageUrl,omitempty"`
}

// WriteReport writes the wizard's view of an audit as one file that loads nothing. render may be nil.
// Where scripts are blocked, as on many CI servers, it shows a plain list.
func WriteReport(w io.Writer, report *audit.Report, design *scene.Scene, render []byte) error {
	script, style := bundle("report.js"), viewFile("base.css")+viewFile("workspace.css")
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, reportHead, hashSource(script), hashSource(style), style, html.EscapeString(report.Name), report.ReadinessScore)
	for i := range report.Findings {
		f := &report.Findings[i]
		fmt.Fprintf(out, reportRow, f.Severity, f.Rule, html.EscapeString(f.NodeName), html.EscapeString(f.Message))
	}
	fmt.Fprint(out, "</div></main>\n", `<script type="application/json" id="data">`)
	// The encoder escapes "<", so no text can end the element.
	if err := json.NewEncoder(out).Encode(map[string]interface{}{"report": report, "frames": pictures(design, render)}); err != nil {
		return err
	}
	fmt.Fprintf(out, "</script>\n<script type=\"module\">%s</script>\n</body>\n</html>\n", script)
	return out.Flush()
}

func pictures(design *scene.Scene, encoded []byte) []picture {
	frames := design.Frames()
	drawn := make([]picture, len(frames))
	for i, frame := range frames {
		drawn[i] = picture{NodeID: frame.Root.ID, Name: frame.Root.Title(), SVG: string(preview.SVG(frame.Root))}
	}
	if len(frames) == 1 && encoded != nil {
		// The boxes are placed by the preview's area, so a render of any other would put them in the wrong place.
		if render, err := scene.NewRender(frames[0].Root, encoded); err == nil && render.Area == preview.Area(frames[0].Root) {
			drawn[0].ImageURL = "data:" + render.MIME + ";base64," + base64.StdEncoding.EncodeToString(encoded)
		}
	}
	return drawn
}

// viewFile has Unix line ends whatever the checkout has, as a browser turns them to those before it checks a hash.
func viewFile(name string) string {
	content, err := assets.ReadFile("assets/view/" + name)
	if err != nil {
		panic(err) // the names are ours, and the files embedded
	}
	return strings.ReplaceAll(string(content), "\r\n", "\n")
}

// bundle joins a module of the view and all that it imports into one script.
// They then share a scope, so their top-level names must differ.
func bundle(entry string) string {
	imports := regexp.MustCompile(`(?m)^import .* from "\./(.*)";\n`)
	var script strings.Builder
	added := map[string]bool{}
	var add func(name string)
	add = func(name string) {
		if added[name] {
			return
		}
		added[name] = true
		source := viewFile(name)
		for _, imported := range imports.FindAllStringSubmatch(source, -1) {
			add(imported[1])
		}
		script.WriteString(imports.ReplaceAllString(source, ""))
	}
	add(entry)
	return script.String()
}

// hashSource names an inline script or style in a Content-Security-Policy.
func hashSource(content string) string {
	sum := sha256.Sum256([]byte(content))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}
