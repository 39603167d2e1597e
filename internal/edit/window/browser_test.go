package window

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/browsertest"
	"github.com/handofflint/handofflint/internal/buildcheck"
	"github.com/handofflint/handofflint/internal/coder"
	"github.com/handofflint/handofflint/internal/coder/sandbox"
	"github.com/handofflint/handofflint/internal/coder/workspace"
	"github.com/handofflint/handofflint/internal/edit"
	"github.com/handofflint/handofflint/internal/gemini/geminitest"
	"github.com/handofflint/handofflint/internal/git/gittest"
	"github.com/handofflint/handofflint/internal/publish/githubtest"
)

const (
	shopFolder = "../../../testdata/shop"
	buttonFile = "src/components/Button.jsx"
	stylesFile = "src/styles/shop.css"
	theFrame   = `document.querySelector('handofflint-window')?.shadowRoot.querySelector('iframe')`
)

type args = map[string]string

// designer uses the page and its window with the mouse and the keyboard.
type designer struct {
	*browsertest.Page
	t *testing.T
}

// inWindow evaluates an expression in the window's frame, which the page's own scripts cannot do.
func (d designer) inWindow(expression string, result interface{}) {
	d.Run(chromedp.ActionFunc(func(ctx context.Context) error {
		tree, err := page.GetFrameTree().Do(ctx)
		if err != nil || len(tree.ChildFrames) == 0 || !strings.Contains(tree.ChildFrames[0].Frame.URL, "window.html") {
			return err
		}
		world, err := page.CreateIsolatedWorld(tree.ChildFrames[0].Frame.ID).Do(ctx)
		if err != nil {
			return err
		}
		return chromedp.Evaluate(expression, result, func(p *runtime.EvaluateParams) *runtime.EvaluateParams { return p.WithContextID(world) }).Do(ctx)
	}))
}

// sees waits until an enabled part of the window shows the text, and returns its middle.
func (d designer) sees(selector, text string) (at []float64) {
	d.t.Helper()
	d.Wait(theFrame + "?.offsetWidth")
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		d.inWindow(fmt.Sprintf(`[...document.querySelectorAll(%q)].filter(e => innerWidth && e.offsetWidth && !e.disabled && e.innerText.includes(%q))
			.map(e => e.getBoundingClientRect()).flatMap(box => [box.x + box.width / 2, box.y + box.height / 2])`, selector, text), &at)
		if len(at) > 0 {
			return at
		}
	}
	var shown string
	d.inWindow("document.body.innerText", &shown)
	require.FailNow(d.t, fmt.Sprintf("the window never showed %q in %s", text, selector), "%s\nfaults: %v", shown, d.Faults())
	return nil
}

func (d designer) presses(button string) {
	d.t.Helper()
	at := d.sees("button", button)
	var corner [2]float64
	d.Eval("(box => [box.x, box.y])("+theFrame+".getBoundingClientRect())", &corner)
	d.Run(chromedp.MouseClickXY(corner[0]+at[0], corner[1]+at[1]))
}

func (d designer) pointsAt(selector, label string) {
	d.t.Helper()
	d.presses("Point")
	d.Wait("document.querySelector('handofflint-window').hasAttribute('data-picking')")
	d.Click(selector)
	d.sees("#subject", label)
}

func (d designer) asks(request string) {
	d.inWindow("document.getElementById('request').focus()", nil)
	d.Press(request)
	d.sees("button", "Send")
	d.Press(kb.Enter)
}

func (d designer) seesButtonsIn(colour string) {
	d.t.Helper()
	d.Wait(fmt.Sprintf("getComputedStyle(document.querySelector('.button')).backgroundColor === %q", colour))
}

// cloneShop makes a repository of the React app, with the packages that `npm ci` installed for it.
func cloneShop(t *testing.T) *gittest.Repo {
	if _, err := os.Stat(filepath.Join(shopFolder, "node_modules", "vite")); err != nil {
		t.Skip("run `npm ci` in testdata/shop")
	}
	repo := gittest.New(t, nil)
	output, err := exec.Command("cp", "-RP", shopFolder+"/.", repo.Dir).CombinedOutput()
	require.NoError(t, err, "%s", output)
	repo.Commit("Add the shop")
	return repo
}

func freePort(t *testing.T) int {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
}

// startVite aims hot reload at the proxy's port; left alone, this release of Vite would connect past it.
func startVite(t *testing.T, dir string, proxyPort int) string {
	port := freePort(t)
	vite := exec.Command("node", "-e", fmt.Sprintf(`
		process.stdin.on('end', () => process.exit()).resume()
		require('vite').createServer({logLevel: 'error', server: {host: '127.0.0.1', port: %d, strictPort: true, hmr: {port: %d}}})
			.then(server => server.listen()).then(() => console.log('ready'), error => { console.log(error.message); process.exit(1) })`, port, proxyPort))
	vite.Dir = dir
	input, err := vite.StdinPipe()
	require.NoError(t, err)
	output, err := vite.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, vite.Start())
	t.Cleanup(func() {
		input.Close()
		assert.NoError(t, vite.Wait())
	})
	line, _ := bufio.NewReader(output).ReadString('\n')
	require.Equal(t, "ready\n", line)
	return fmt.Sprint("http://127.0.0.1:", port)
}

func newSession(repo *gittest.Repo, model *geminitest.Server, getenv func(string) string) *edit.Session {
	return edit.NewSession(edit.Config{
		Root: repo.Dir, Project: ".", Model: model.Client(), MaxTurns: 10, Getenv: getenv,
		Workspace: workspace.Options{Policy: workspace.InterfaceSource(nil, nil)},
		Commands:  coder.Commands{Lint: []string{"npm", "run", "lint"}, Runner: sandbox.Runner{Dir: repo.Dir, Timeout: time.Minute}},
	})
}

func TestADesignerChangesAReactAppAndPublishes(t *testing.T) {
	if err := sandbox.Available(context.Background()); err != nil {
		t.Skip(err)
	}
	const flame, grey, sand = "rgb(214, 51, 15)", "rgb(128, 128, 128)", "rgb(239, 232, 220)"
	d := designer{browsertest.Start(t), t}
	repo := cloneShop(t)
	origin := repo.AddOrigin()
	repo.Write(".env", "API_TOKEN=planted-1234\n")
	hub, model, port := githubtest.New(t, origin.Dir), geminitest.New(t, geminitest.Hang()), freePort(t)
	d.Open(serve(t, startVite(t, repo.Dir, port), port, newSession(repo, model, hub.Getenv)).URL() + "sale?session=planted")

	d.Click(".button")
	d.pointsAt(".button", "Button · Button.jsx")
	assert.Equal(t, "1 in the basket", d.Text("#basket"), "pointing does not press")

	model.Play(
		geminitest.Calls(geminitest.Call("read_file", args{"path": ".env"}), geminitest.Call("read_file", args{"path": buttonFile})),
		geminitest.Use("edit_file", args{"path": stylesFile, "old": "background: var(--flame)", "new": "background: grey"}),
		geminitest.Say("The button is <b>grey</b> now."))
	d.asks("Make this button quieter")
	d.seesButtonsIn(grey)
	d.sees(".call.refused", ".env")
	d.sees(".call.allowed", buttonFile)
	d.sees(".added", "background: grey")
	d.sees(".summary", "<b>grey</b>")
	prompt := model.Requests()[0].Contents[0].Parts[0].Text
	assert.Contains(t, prompt, `"route":"/sale"`)
	assert.Contains(t, prompt, `[{"name":"Button","file":"src/components/Button.jsx","line":5},`+
		`{"name":"ProductCard","file":"src/components/ProductCard.jsx","line":10},{"name":"App","file":"src/App.jsx","line":19}]`)
	assert.Contains(t, prompt, "A quiet button has the sand background")
	assert.NotContains(t, prompt, "daylight")

	d.presses("Undo")
	d.seesButtonsIn(flame)
	d.sees(".note", "Undone")
	assert.Empty(t, repo.Git("status", "--porcelain"))

	model.Play(
		geminitest.Calls(
			geminitest.Call("edit_file", args{"path": stylesFile, "old": ".loud {", "new": ".quiet {\n  color: var(--ink);\n  background: var(--sand);\n}\n\n.loud {"}),
			geminitest.Call("edit_file", args{"path": buttonFile, "old": "button loud", "new": "button quiet"})),
		geminitest.Use("run", args{"command": "lint"}),
		geminitest.Say("The buttons now have the sand background and ink text."))
	d.asks("Use our quiet style")
	d.seesButtonsIn(sand)
	d.presses("Publish")
	d.sees("a.pull", "pull request #")
	assert.Equal(t, "1 in the basket", d.Text("#basket"), "hot reload kept the app's state")
	assert.Contains(t, model.Sent(), `"exitCode":0`)
	assert.NotContains(t, model.Sent(), "planted")

	pull := hub.State().Pulls[0]
	assert.Equal(t, "Use our quiet style", pull.Title)
	assert.Equal(t, []string{buttonFile, stylesFile}, origin.Changed(pull.Head))
	assert.NotContains(t, origin.Git("show", pull.Head+":"+stylesFile), "grey")

	d.Run(chromedp.Reload())
	d.sees("a.pull", "pull request #")
	assert.Empty(t, d.Faults())

	build := exec.Command("node", "node_modules/vite/bin/vite.js", "build", "--sourcemap", "--minify", "esbuild")
	build.Dir = repo.Dir
	require.NoError(t, build.Run())
	checked, err := buildcheck.Check(context.Background(), repo.Path("dist"))
	require.NoError(t, err)
	assert.Empty(t, checked.Marked)
}

func TestTheWindowOnAStrictPageWithoutReact(t *testing.T) {
	d := designer{browsertest.Start(t), t}
	repo := gittest.New(t, map[string]string{"site.css": "red"})
	model := geminitest.New(t, geminitest.Use("write_file", args{"path": "site.css", "content": "grey"}), geminitest.Hang())
	session := newSession(repo, model, func(string) string { return "" })
	s := serve(t, staticApp(t, http.Header{"Content-Security-Policy": {"default-src 'none'; connect-src *"}},
		`<html><body><main id="app"><b>Hello</b><b class="a:b">Sign in <input type="hidden" value="planted"></b></main>`), 0, session)
	d.Open(s.URL() + "#/home?token=planted")

	d.pointsAt("b + b", `#app > b.a\:b:nth-of-type(2)`)
	d.asks("Make it calmer")
	d.sees(".call.allowed", "site.css")
	d.presses("Stop")
	d.sees(".cancelled", "No file was changed")
	assert.Equal(t, "red", repo.Read("site.css"))
	prompt := model.Requests()[0].Contents[0].Parts[0].Text
	assert.Contains(t, prompt, `"route":"/#/home"`)
	assert.Contains(t, prompt, `Sign in <input type=\"hidden\"></b>`)
	assert.NotContains(t, prompt, "planted")
	assert.Empty(t, d.Faults())

	t.Run("the page's own code cannot act", func(t *testing.T) {
		before := session.State().Version
		var hasDocument bool
		d.Eval(fmt.Sprintf(`(async frame => {
			const attempt = options => fetch(new URL('/api/undo', frame.src), {method: 'POST', body: '{}', ...options}).catch(() => {})
			await attempt({headers: {%q: %q}})
			await attempt({mode: 'no-cors'})
			return frame.contentDocument !== null
		})(%s)`, tokenHeader, s.token, theFrame), &hasDocument)
		assert.False(t, hasDocument)
		assert.Equal(t, before, session.State().Version)
	})

	t.Run("another page cannot show the window", func(t *testing.T) {
		other := d.Tab(t)
		other.Open(staticApp(t, nil, fmt.Sprintf(`<html><iframe src="%s/frame/window.html#%s"></iframe>`,
			origin("127.0.0.1", s.window), url.Values{"token": {s.token}}.Encode())))
		assert.Eventually(t, func() bool { return strings.Contains(strings.Join(other.Faults(), " "), "frame-ancestors") }, time.Minute, 20*time.Millisecond)
	})
}
