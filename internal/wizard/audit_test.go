package wizard_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/browsertest"
	"github.com/handofflint/handofflint/internal/report"
	"github.com/handofflint/handofflint/internal/scene"
	"github.com/handofflint/handofflint/internal/sketch"
	"github.com/handofflint/handofflint/internal/wizard"
)

func sampleOnTheDesign(t *testing.T, browser *browsertest.Page) {
	s := open(t, browser)
	s.trySample()
	assert.Regexp(t, `^\d\d(\.\d)?$`, s.Text(".ring"))
	assert.Contains(t, s.Text(".costs"), "Contrast")
	assert.Equal(t, s.url+"/sample.png", s.value(`document.querySelector(".world img").src`))

	var box []float64
	s.Eval(`{
		const [image, box] = [".world img", '.box[data-node="1:40"]'].map(e => document.querySelector(e).getBoundingClientRect());
		[box.x - image.x, box.width].map(px => px * 390 / image.width);
	}`, &box)
	assert.InDeltaSlice(t, []float64{20, 350}, box, 0.5, "the box lies on its layer")

	fitted := s.Text(".zoom-level")
	s.Click(`.row[data-node="1:61"] .row-head`)
	s.Text(`.box.selected[data-node="1:61"]`)
	assert.Equal(t, "200%", s.Text(".zoom-level"))
	assert.Equal(t, []string{"#a3abbd", "on #ffffff", "#566079", "on #ffffff"}, s.texts(".swatch code"))
	assert.Equal(t, "rgb(163, 171, 189)", s.value(`getComputedStyle(document.querySelector(".specimen")).color`))

	s.Click(`[aria-label="Fit the frame"]`)
	assert.Equal(t, fitted, s.Text(".zoom-level"))
	left := `document.querySelector(".world").offsetLeft`
	want := s.value(left + " + 80")
	drag := func(kind input.MouseType, x float64) chromedp.Action {
		return chromedp.MouseEvent(kind, x, 700, chromedp.ButtonLeft, chromedp.ClickCount(1))
	}
	s.Run(drag(input.MousePressed, 480), drag(input.MouseMoved, 560), drag(input.MouseReleased, 560))
	s.Wait(left + " === " + want)
	assert.Empty(t, s.texts(".picked"), "a drag that starts on a box is not a click")

	all := len(s.texts(".row"))
	s.Click(`.box[data-node="1:32"]`)
	assert.Equal(t, "1 finding on “Extra note”", s.Text(".picked"))
	assert.Equal(t, []string{"Misspelling"}, s.texts(".row-title strong"))
	s.Click(".show-all")
	assert.Len(t, s.texts(".row"), all)
}

func filtersSettingsAndPrompt(t *testing.T, browser *browsertest.Page) {
	s := open(t, browser)
	s.Run(cdpbrowser.GrantPermissions([]cdpbrowser.PermissionType{cdpbrowser.PermissionTypeClipboardReadWrite, cdpbrowser.PermissionTypeClipboardSanitizedWrite}))
	s.trySample()
	s.Click(".chip.high")
	assert.ElementsMatch(t, []string{"Insufficient contrast", "Clipped text"}, s.texts(".row-title strong"))
	assert.Len(t, s.texts(".box"), 2)
	s.choose("grouping", "auditTool")
	assert.ElementsMatch(t, []string{"Contrast\n1", "Layout\n1"}, s.texts(".group"))

	s.choose("audit", "contrast")
	s.Click(".panel-foot .copy")
	s.WaitText(".panel-foot .copy", "Copied")
	prompt := s.value("navigator.clipboard.readText()")
	assert.Contains(t, prompt, `"nodeId":"1:61"`)
	assert.Contains(t, prompt, "#566079")
	assert.Equal(t, 1, strings.Count(prompt, `"rule":`), "only what the filters leave")

	s.choose("audit", "spacing")
	s.WaitText(".empty", "No finding passes")
	s.Click(".settings summary")
	s.choose("contrastLevel", "aaa")
	s.WaitText(".list", "AAA")
	s.Type("[name=gridBase]", "-2"+kb.Enter)
	s.WaitText(".settings .problem", "gridBase")
}

func downloadedReport(t *testing.T, browser *browsertest.Page) {
	s := open(t, browser)
	dir := t.TempDir()
	s.Run(cdpbrowser.SetDownloadBehavior(cdpbrowser.SetDownloadBehaviorBehaviorAllow).WithDownloadPath(dir))
	s.drop("shop.json", shopFile().JSON())
	s.Click(".all-frames")
	s.Text(".box")
	rows := s.texts(".row")

	s.Click(".download summary")
	assert.ElementsMatch(t, report.Names(), strings.Split(s.value(`[...document.querySelectorAll(".menu button")].map(e => e.value)`), ","))
	s.Click(".menu [value=html]")
	var saved []string
	require.Eventually(t, func() bool {
		saved, _ = filepath.Glob(filepath.Join(dir, "*.html"))
		return len(saved) == 1
	}, time.Minute, 20*time.Millisecond)

	s.Open("file://" + saved[0])
	s.Text(`.box[data-node="2:1"]`)
	assert.Equal(t, rows, s.texts(".row"))
	assert.Equal(t, markup, s.Text(".row-layer"))
	s.Click(`.row[data-node="2:3"] .row-head`)
	s.Text(`.box.selected[data-node="2:3"]`)
	assert.Equal(t, "undefined,0", s.value(`[String(window.ran), performance.getEntriesByType("resource").length]`), "nothing ran, and nothing was loaded")

	s.Run(emulation.SetScriptExecutionDisabled(true))
	s.Open("file://" + saved[0])
	assert.Contains(t, s.Text(".plain"), "insufficient-contrast on "+markup)
}

func reportAgainstBaseline(t *testing.T, browser *browsertest.Page) {
	var saved audit.Report
	require.NoError(t, json.Unmarshal([]byte(`{
		"readinessScore": 90, "costs": [], "ignored": 2,
		"findings": [{"nodeId": "1:1", "severity": "low", "auditTool": "naming", "rule": "default-layer-name", "status": "new"}],
		"unmeasured": [{"nodeName": "Caption", "reason": "It lies on a photo."}],
		"baseline": {"new": 1, "open": 0, "fixed": [{"nodeName": "Price", "message": "It was faint."}]}
	}`), &saved))
	var page bytes.Buffer
	require.NoError(t, wizard.WriteReport(&page, &saved, scene.New(sketch.Screen().File()), nil))
	path := filepath.Join(t.TempDir(), "report.html")
	require.NoError(t, os.WriteFile(path, page.Bytes(), 0o600))

	s := open(t, browser)
	s.Open("file://" + path)
	assert.Contains(t, s.Text(".score"), "2 ignored")
	assert.Equal(t, "New", s.Text(".row .tag"))
	assert.Equal(t, []string{"Against the baseline: 1 new, 0 still open, 1 fixed", "1 layer to check by eye"}, s.texts(".fold summary"))
	s.Click(".fold summary")
	s.WaitText(".fold", "Fixed: It was faint.")
}

func neighbouringPins(t *testing.T, browser *browsertest.Page) {
	s := open(t, browser)
	s.drop("near.json", sketch.Screen(
		sketch.Text("One", 100, 100, 16, 6).ID("2:1").Fill("#bbbbbb"),
		sketch.Text("Two", 112, 106, 16, 6).ID("2:2").Fill("#ccbbaa"),
	).JSON())
	s.Text(".box")
	s.Wait(`(([one, two]) => two.right <= one.left + 1)(["2:1", "2:2"].map(id => document.querySelector('.box[data-node="' + id + '"] .pin').getBoundingClientRect()))`)
}

// wallOfFindings is a design with so many findings.
func wallOfFindings(count int) []byte {
	const columns = 50
	wall := sketch.Frame("Wall", 0, 0, columns*120, float64(count/columns*40)).Fill("#ffffff")
	for i := 0; i < count; i++ {
		// Each has a colour of its own, so none is a repeat of another.
		faint := fmt.Sprintf("#%02x%02x%02x", 170+i%18*4, 170+i/18%18*4, 170+i/324*4)
		wall.Add(sketch.Text("Note", float64(i%columns*120), float64(i/columns*40), 40, 20).Fill(faint))
	}
	return wall.JSON()
}

// BenchmarkPage times a dropped file until its boxes are drawn, and then the selection of a finding.
func BenchmarkPage(b *testing.B) {
	browser := browsertest.Start(b)
	for _, count := range []int{500, 5000} {
		wall := wallOfFindings(count)
		b.Run(fmt.Sprint(count, " findings"), func(b *testing.B) {
			s := open(b, browser)
			var drawing, selecting time.Duration
			for i := 0; i < b.N; i++ {
				s.Open(s.url)
				start := time.Now()
				s.drop("wall.json", wall)
				s.Text(".box")
				drawn := time.Now()
				s.Click(".row.high:nth-child(3) .row-head")
				s.Text(".box.selected")
				drawing, selecting = drawing+drawn.Sub(start), selecting+time.Since(drawn)
			}
			b.ReportMetric(1000*drawing.Seconds()/float64(b.N), "drawn-ms")
			b.ReportMetric(1000*selecting.Seconds()/float64(b.N), "selected-ms")
		})
	}
}

func manyFindings(t *testing.T, browser *browsertest.Page) {
	s := open(t, browser)
	s.drop("wall.json", wallOfFindings(5000))
	s.WaitText(".stage-caption", "zoom in for the rest")
	assert.Contains(t, s.Text(".chip.high"), "5,000")
	var elements int
	s.Eval(`document.querySelectorAll("*").length`, &elements)
	assert.Less(t, elements, 2500, "the page builds only what can be read")

	assert.Len(t, s.texts(".world canvas"), 1, "a bitmap stands in for the whole drawing")

	s.Click(".more")
	assert.Len(t, s.texts(".row.high"), 100)
	s.Click(".row.high:nth-child(99) .row-head")
	s.WaitText(".stage-caption", "Drawn from the file")
	assert.Len(t, s.texts(".world img"), 1, "close up, the drawing is sharp")
	assert.Regexp(t, `^99\+?$`, s.Text(".box.selected"))
}
