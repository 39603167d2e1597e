package handoff_test

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/cache"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/figma/figmatest"
	"github.com/handofflint/handofflint/internal/guard"
	"github.com/handofflint/handofflint/internal/handoff"
	"github.com/handofflint/handofflint/internal/sketch"
)

var (
	ctx   = context.Background()
	frame = handoff.Source{FileKey: figmatest.Key, NodeID: "1:1"}
)

func shop(title string) *sketch.Layer {
	return sketch.Document(sketch.Page("Shop",
		sketch.Frame(title, 0, 0, 400, 400).ID("1:1").Fill("#ffffff").Add(sketch.Text("Pay now", 16, 16, 80, 20).ID("1:2").Fill("#dddddd")),
		sketch.Frame("Receipt", 500, 0, 400, 400).ID("2:1").Fill("#ffffff"),
	).ID("0:1"))
}

// rig is a service, a stand-in for Figma, and a clock that moves only when told to.
type rig struct {
	elapsed int64
	*handoff.Service
	t     *testing.T
	figma *figmatest.Server
}

func newRig(t *testing.T, changes ...func(*handoff.Config)) *rig {
	r, start := &rig{t: t, figma: figmatest.New(t, shop("Cart"))}, time.Now()
	config := handoff.Config{
		Figma: r.figma.Client(), Guard: guard.New(r.figma.Host),
		Store: cache.NewMemory(1 << 20), Decoded: cache.NewMemory(1 << 20),
		Now: func() time.Time { return start.Add(time.Duration(atomic.LoadInt64(&r.elapsed))) },
	}
	for _, change := range changes {
		change(&config)
	}
	r.Service = handoff.New(config)
	return r
}

func (r *rig) pass(time time.Duration) { atomic.AddInt64(&r.elapsed, int64(time)) }

func (r *rig) reads() int { return r.figma.Calls(figma.CallFile) }

func (r *rig) allow(token string, scopes figmatest.Scopes) {
	r.figma.Change(func(state *figmatest.State) { state.Tokens[token] = scopes })
}

// title loads the frame as a token, and returns its name or the error's code.
func (r *rig) title(token string) string {
	source := frame
	source.FigmaToken = token
	design, err := r.Load(ctx, source)
	if err != nil {
		return string(apperr.From(err).Code)
	}
	return design.Frame().Name
}

// edit saves a new version of the file, in which the frame has this title.
func (r *rig) edit(title string) {
	r.figma.Change(func(state *figmatest.State) { state.Document, state.Version = shop(title).Tree(), state.Version+1 })
}

func TestAnUnchangedFileCostsOneReadAndAnEditIsSeenAtOnce(t *testing.T) {
	r := newRig(t)
	assert.Equal(t, "Cart", r.title(""))
	r.pass(24 * time.Hour)
	assert.Equal(t, "Cart", r.title(""))
	assert.Equal(t, 1, r.reads())

	r.edit("Basket")
	assert.Equal(t, "Basket", r.title(""))
	assert.Equal(t, 2, r.reads())
}

func TestACheckThatBeganBeforeAnEditDoesNotServeARequestAfterIt(t *testing.T) {
	r := newRig(t)
	require.Equal(t, "Cart", r.title(""))
	asked, answer, earlier := make(chan struct{}), make(chan struct{}), make(chan string)
	r.figma.Fail(figma.CallMeta, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		r.figma.Fail(figma.CallMeta, nil)
		close(asked)
		<-answer
		fmt.Fprint(w, `{"version":"1"}`)
	}))
	go func() { earlier <- r.title("") }()
	<-asked
	r.edit("Basket")
	time.AfterFunc(50*time.Millisecond, func() { close(answer) })
	assert.Equal(t, "Basket", r.title(""))
	assert.Equal(t, "Cart", <-earlier)
}

func TestAScriptStaysWithinTheQuotaOfMetaAndSeesAnEditWithinTwoSeconds(t *testing.T) {
	r := newRig(t)
	for i := 0; i < 500; i++ {
		require.Equal(t, "Cart", r.title(""))
	}
	assert.InDelta(t, 60, r.figma.Calls(figma.CallMeta), 10)
	r.edit("Basket")
	r.pass(2 * time.Second)
	assert.Equal(t, "Basket", r.title(""))
}

func TestFiftyRequestsAtOnceCostOneReadAndOneRender(t *testing.T) {
	r := newRig(t)
	r.figma.Change(func(state *figmatest.State) { state.Delay = 50 * time.Millisecond })
	var group sync.WaitGroup
	for i := 0; i < 50; i++ {
		group.Add(1)
		go func() {
			defer group.Done()
			design, err := r.Load(ctx, frame)
			if assert.NoError(t, err) {
				_, err = r.Render(ctx, design, handoff.Request{})
				assert.NoError(t, err)
			}
		}()
	}
	group.Wait()
	assert.Equal(t, []int{1, 1, 1}, []int{r.reads(), r.figma.Calls(figma.CallImage), r.figma.Calls(figmatest.Download)})
}

func TestACallerWhoLeavesDoesNotFailThoseWhoWaitedWithThem(t *testing.T) {
	r := newRig(t)
	leaving, leave := context.WithCancel(ctx)
	defer leave()
	arrived := make(chan struct{})
	r.figma.Fail(figma.CallFile, http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
		r.figma.Fail(figma.CallFile, nil)
		close(arrived)
		<-request.Context().Done()
	}))
	go func() { _, _ = r.Load(leaving, frame) }()
	<-arrived
	time.AfterFunc(50*time.Millisecond, leave)
	assert.Equal(t, "Cart", r.title(""))
}

func TestAFrameIsCutFromTheCachedFile(t *testing.T) {
	r := newRig(t)
	_, err := r.Load(ctx, handoff.Source{FileKey: figmatest.Key})
	require.NoError(t, err)
	assert.Equal(t, "Cart", r.title(""))
	_, err = r.Load(ctx, handoff.Source{FileKey: figmatest.Key, NodeID: "9:9"})
	assert.EqualError(t, err, `Node "9:9" is not in the Figma file`)
	assert.Equal(t, 1, r.reads())
}

func TestAFrameIsCutFromItsCachedPage(t *testing.T) {
	r := newRig(t)
	_, err := r.Load(ctx, handoff.Source{FileKey: figmatest.Key, NodeID: "0:1"})
	require.NoError(t, err)
	assert.Equal(t, "Cart", r.title(""))
	assert.Equal(t, 1, r.reads())
	_, err = r.Load(ctx, handoff.Source{FileKey: figmatest.Key, NodeID: "9:9"})
	assert.True(t, apperr.Is(err, apperr.NotFound))
	assert.Equal(t, 2, r.reads(), "it might have been on another page")
}

func TestOnlyATokenThatHasReadTheFileGetsTheCachedCopy(t *testing.T) {
	r := newRig(t)
	r.allow("names-only", figmatest.Scopes{Meta: true})
	r.allow("colleague", figmatest.Scopes{Meta: true, Content: true})
	require.Equal(t, "Cart", r.title(""))
	assert.Equal(t, "forbidden", r.title("stranger"))
	assert.Equal(t, "forbidden", r.title("names-only"))
	assert.Equal(t, "Cart", r.title("colleague"))
	assert.Equal(t, 4, r.reads())
}

func TestWhateverMetaSaysNeitherAnOldVersionNorALostFileIsServed(t *testing.T) {
	fewReads := figmatest.Refuse(429, "", "Retry-After", "6", "X-Figma-Rate-Limit-Type", "low")
	for name, c := range map[string]struct {
		meta         http.Handler
		edited, lost string
		reads        int
	}{
		"it answers":                    {nil, "Basket", "forbidden", 3},
		"the token lacks its scope":     {figmatest.Refuse(403, "Invalid scope(s)"), "Basket", "forbidden", 3},
		"it is down":                    {figmatest.Refuse(500, ""), "Basket", "forbidden", 3},
		"over quota":                    {figmatest.Refuse(429, "", "Retry-After", "6"), "Basket", "forbidden", 3},
		"over quota, six reads a month": {fewReads, "rate_limited", "rate_limited", 1},
	} {
		r := newRig(t)
		r.figma.Fail(figma.CallMeta, c.meta)
		require.Equal(t, "Cart", r.title(""), name)
		r.edit("Basket")
		assert.Equal(t, c.edited, r.title(""), name)
		r.allow(figmatest.Token, figmatest.Scopes{})
		assert.Equal(t, c.lost, r.title(""), name)
		assert.Equal(t, c.reads, r.reads(), name)
	}
}

func TestADamagedDiskEntryIsOnlyAMiss(t *testing.T) {
	dir := t.TempDir()
	r := newRig(t, func(c *handoff.Config) { c.Store, c.Decoded = cache.Disk{Dir: dir, Size: 1 << 20}, nil })
	require.Equal(t, "Cart", r.title(""))
	trees, err := filepath.Glob(filepath.Join(dir, "*-tree-*"))
	require.NoError(t, err)
	require.Len(t, trees, 1)
	whole, err := os.ReadFile(trees[0])
	require.NoError(t, err)

	wrongSum := append([]byte(nil), whole...)
	wrongSum[len(whole)-6]++
	for i, damaged := range [][]byte{{}, whole[:12], whole[:len(whole)/2], wrongSum} {
		require.NoError(t, os.WriteFile(trees[0], damaged, 0o600))
		require.NoError(t, os.Chtimes(trees[0], time.Now(), time.Now().Add(time.Hour)))
		assert.Equal(t, "Cart", r.title(""))
		assert.Equal(t, "Cart", r.title(""))
		assert.Equal(t, 2+i, r.reads())
	}
}

func TestABrokenRenderIsNotCached(t *testing.T) {
	r := newRig(t)
	design, err := r.Load(ctx, frame)
	require.NoError(t, err)
	good := figmatest.PNG(800, 800)
	r.figma.Change(func(state *figmatest.State) { state.Render = good[:len(good)/2] })
	_, err = r.Render(ctx, design, handoff.Request{})
	assert.True(t, apperr.Is(err, apperr.Upstream), err)

	r.figma.Change(func(state *figmatest.State) { state.Render = good })
	render, err := r.Render(ctx, design, handoff.Request{})
	require.NoError(t, err)
	assert.Equal(t, good, render.Encoded)
}

func TestOnlyADeadLinkToARenderCostsASecondRead(t *testing.T) {
	for status, renders := range map[int]int{http.StatusServiceUnavailable: 1, http.StatusForbidden: 2} {
		r := newRig(t)
		design, err := r.Load(ctx, frame)
		require.NoError(t, err)
		r.figma.Fail(figmatest.Download, figmatest.Refuse(status, ""))
		_, err = r.Render(ctx, design, handoff.Request{})
		require.Error(t, err)
		r.figma.Fail(figmatest.Download, nil)
		_, err = r.Render(ctx, design, handoff.Request{})
		require.NoError(t, err)
		assert.Equal(t, renders, r.figma.Calls(figma.CallImage), status)
	}
}

func TestASavedDesignThatNamesAKeyGetsNothingFromTheCache(t *testing.T) {
	r := newRig(t)
	fetched, err := r.Fetch(ctx, frame, true)
	require.NoError(t, err)
	require.NotNil(t, fetched.Image)
	saved, err := figma.Decode(fetched.JSON)
	require.NoError(t, err)

	design, err := r.Load(ctx, handoff.Source{Document: saved, FigmaToken: "stranger"})
	require.NoError(t, err)
	assert.Equal(t, figma.Link{FileKey: figmatest.Key, NodeID: "1:1"}, design.Link)
	render, err := r.Render(ctx, design, handoff.Request{})
	require.NoError(t, err)
	assert.Nil(t, render)
}
