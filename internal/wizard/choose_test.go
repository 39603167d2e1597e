package wizard_test

import (
	"net/http"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/handofflint/handofflint/internal/browsertest"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/figma/figmatest"
	"github.com/handofflint/handofflint/internal/sample"
	"github.com/handofflint/handofflint/internal/server"
	"github.com/handofflint/handofflint/internal/sketch"
)

const shopLink = "figma.com/design/" + figmatest.Key + "/Shop"

func linkToFrame(t *testing.T, browser *browsertest.Page) {
	s := open(t, browser)
	s.Type("#link", "figma.com/nope"+kb.Enter)
	s.WaitText(".problem", "Invalid Figma URL")
	assert.NotEmpty(t, s.Text(".problem p"), "the hint")
	assert.Equal(t, "figma.com/nope", s.value(`document.querySelector("#link").value`))

	s.Type("#link", shopLink+kb.Enter)
	s.WaitText(".problem", "Figma needs a token")
	assert.Equal(t, "figmaKey", s.value("document.activeElement.name"))
	s.Type("[name=figmaKey]", "figd_wrong"+kb.Enter)
	s.WaitText(".problem", "Invalid token")
	s.Type("[name=figmaKey]", " "+figmatest.Token+kb.Enter)
	s.Text(".frame-list")
	assert.Equal(t, []string{"Checkout", "Receipt"}, s.texts(".frame-list button"))
	assert.Equal(t, "1,0,", s.value("[sessionStorage.length, localStorage.length, document.cookie]"), "the key is kept for the tab alone")

	s.Click(`.frame-list [value="1:1"]`)
	s.Click(`.box[data-node="2:1"]`)
	assert.Contains(t, s.value(`document.querySelector(".world img").src`), s.figma.URL, "Figma's render")
	assert.Equal(t, markup, s.Text(".row-layer"))
	assert.Equal(t, "undefined,1", s.value("[String(window.ran), document.images.length]"))
	assert.Regexp(t, "^https://www.figma.com/.*"+figmatest.Key+".*node-id=2-1$", s.value(`document.querySelector(".figma").href`))

	// The key outlasts a reload, and a render that has expired gives way to the preview.
	s.figma.Fail(figmatest.Download, http.NotFoundHandler())
	s.Open(s.url)
	s.Type("#link", shopLink+kb.Enter)
	s.Click(`.frame-list [value="1:2"]`)
	s.WaitText(".stage-title", "Receipt")
	s.WaitText(".stage-caption", "Drawn from the file")
}

func failedRender(t *testing.T, browser *browsertest.Page) {
	s := open(t, browser, withKeys)
	s.figma.Fail(figma.CallImage, figmatest.Refuse(http.StatusTooManyRequests, "Rate limit exceeded", "Retry-After", "86400"))
	s.Type("#link", shopLink+"?node-id=1-2"+kb.Enter)
	assert.Regexp(t, `(?i)Drawn from the file.*no render.*limit`, s.Text(".stage-caption"))
}

func wholeFile(t *testing.T, browser *browsertest.Page) {
	s := open(t, browser, withKeys)
	s.Type("#link", shopLink+kb.Enter)
	s.Text(".all-frames")
	assert.Empty(t, s.texts(".key"), "the server has its own keys")
	s.Click(".all-frames")
	s.Text(`.box[data-node="2:1"]`)

	s.Click(`.row[data-node="2:3"] .row-head`)
	s.Text(`.box.selected[data-node="2:3"]`)
	assert.Equal(t, "1:2", s.value(`document.querySelector("[name=frame]").value`))
	assert.Regexp(t, `^1\+?$`, s.Text(`.box[data-node="2:2"]`), "the first finding is repeated on this frame")

	s.Click(".settings summary")
	s.choose("contrastLevel", "aaa")
	s.WaitText(".list", "AAA")
	s.Text(`.box[data-node="2:3"]`)
	assert.Equal(t, "2", s.value(`performance.getEntriesByName(origin + "/api/agent/preview").length`), "each frame is drawn once")

	const reviewed = `document.querySelector("#review-view [name=frame]").value`
	s.Click(".next")
	s.Text(".start")
	assert.Equal(t, "1:2", s.value(reviewed), "the review is of the frame that was on screen")
	s.Click("[data-step=audit]")
	s.Text(".next")
	s.choose("frame", "1:1")
	s.Click(".next")
	s.Text(".start")
	assert.Equal(t, "1:1", s.value(reviewed))
}

func opensOnTheWorstFrame(t *testing.T, browser *browsertest.Page) {
	s := open(t, browser)
	s.drop("kit.json", sketch.Document(sketch.Page("Kit",
		sketch.Frame("Cover", 500, 0, 375, 812).ID("1:2").Fill("#ffffff"),
		sketch.Screen(sketch.Text("Prices include tax", 24, 200, 140, 20).ID("2:1").Fill("#bbbbbb")),
	)).JSON())
	s.Click(".all-frames")
	s.Text(".world img")
	assert.Equal(t, "1:1", s.value(`document.querySelector("[name=frame]").value`))
}

func manualVerdicts(t *testing.T, browser *browsertest.Page) {
	s := open(t, browser)
	s.Type("[name=manual]", s.manuals+"/hijack.md")
	s.WaitText(".manual .problem", "instruction-like content")
	assert.Contains(t, s.Text(".manual .problem p"), "5", "the line")
	s.Click(".sample")
	s.WaitText("#design-status", "The manual was not accepted")

	s.Type("[name=manual]", s.manuals+"/good.md")
	s.WaitText(".accepted", "Accepted, with 1 rule")
	assert.Regexp(t, `(?s)Grid.*8.*line 3`, s.Text(".rules"))
	s.trySample()
	s.choose("audit", "manual")
	s.Click(".row-head")
	assert.Contains(t, s.Text(".details blockquote"), "All spacing follows an 8px grid.")
}

func manualAfterTheAudit(t *testing.T, browser *browsertest.Page) {
	s := open(t, browser)
	s.drop("booking.json", sample.JSON())
	assert.NotContains(t, s.Text(".costs"), "Manual")
	s.Click("[data-step=choose]")
	s.Type("[name=manual]", s.manuals+"/good.md")
	s.Text(".accepted")
	s.Click(".again")
	s.WaitText(".costs", "Manual")

	s.Click("[data-step=choose]")
	s.Text(".accepted")
	assert.Empty(t, s.texts(".again"), "the audit is of this manual now")
	s.Type("[name=manual]", kb.Backspace)
	assert.Equal(t, "Audit again without a manual", s.Text(".again"))
}

func savedFiles(t *testing.T, browser *browsertest.Page) {
	s := open(t, browser)
	s.drop("cut.json", sample.JSON()[:900])
	s.WaitText(".problem", "cut.json is not valid JSON")
	s.drop("screen.png", sample.PNG())
	s.WaitText(".problem", "screen.png is not a design saved as JSON")
	s.drop("error.json", []byte(`{"status": 403, "err": "Invalid token"}`))
	s.WaitText(".problem", "Invalid token")

	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(sample.JSON())
	require.NoError(t, err)
	s.drop("powershell.json", wide)
	s.WaitText(".stage-caption", "Drawn from the file")
	assert.Contains(t, s.Text(".list"), "Pay €602")

	// A drop is taken on any step.
	s.Eval(`{
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File(["\ufeff", JSON.stringify(`+string(shopFile().JSON())+`)], "shop.json"));
		document.querySelector(".stage").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
	}`, nil)
	s.WaitText(".frame-list", "Receipt")
}

func apiToken(t *testing.T, browser *browsertest.Page) {
	s := open(t, browser, func(_ *site, config *server.Config) { config.APIToken = "right" })
	s.Type("[name=apiKey]", "wrong"+kb.Enter)
	s.Text(".problem")
	assert.Equal(t, "wrong", s.value(`document.querySelector("[name=apiKey]").value`))
	s.Type("[name=apiKey]", "right"+kb.Enter)
	s.trySample()
}
