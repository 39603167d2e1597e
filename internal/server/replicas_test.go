package server_test

import (
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/handofflint/handofflint/internal/cache/redistest"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/figma/figmatest"
	"github.com/handofflint/handofflint/internal/server"
)

func TestTwoReplicasShareOneReadAndOneLimit(t *testing.T) {
	redis, shared := redistest.New(t), newServices(t)
	configure := func(c *server.Config) { c.RedisURL, c.ReviewsPerCaller = redis.URL, 2 }
	replicas := []*rig{shared.serve(t, configure), shared.serve(t, configure)}
	shared.figma.Change(func(state *figmatest.State) { state.Delay = 100 * time.Millisecond })
	var group sync.WaitGroup
	for i := 0; i < 50; i++ {
		group.Add(1)
		go func(replica *rig) {
			defer group.Done()
			assert.Equal(t, http.StatusOK, replica.post("agent/audit", frame()).status)
		}(replicas[i%2])
	}
	group.Wait()

	shared.gemini.Play(submit())
	for _, replica := range replicas {
		assert.Equal(t, http.StatusOK, replica.post("agent/vision", frame()).status)
	}
	assert.Equal(t, []int{1, 1}, []int{shared.figma.Calls(figma.CallFile), shared.figma.Calls(figma.CallImage)})
	for _, replica := range replicas {
		replica.refused(replica.post("agent/vision", frame()), 429, "Review limit reached")
		replica.refused(replica.post("agent/audit", frame(), "X-Figma-Access-Token", "stranger"), 403, "Cannot access file")
	}
}

func TestReplicasAnswerAlikeWhileRedisIsDownAndUseItWhenItIsBack(t *testing.T) {
	redis, shared := redistest.New(t), newServices(t)
	configure := func(c *server.Config) { c.RedisURL = redis.URL }
	warm := shared.serve(t, configure)
	want := warm.post("agent/audit", frame()).text

	redis.Stop()
	cold := shared.serve(t, configure)
	for _, replica := range []*rig{warm, cold, warm, cold} {
		assert.Equal(t, want, replica.post("agent/audit", frame()).text)
		replica.refused(replica.post("agent/audit", frame("fileKey", "Unknown")), 404, "Cannot access file")
	}
	assert.NotZero(t, cold.metric("handofflint_redis_failures_total"))
	assert.Equal(t, 1.0, cold.metric(`handofflint_figma_reads_total{kind="file",status="200"}`))

	redis.Start()
	cold.waitFor("Redis to be used again", func() bool {
		cold.post("agent/audit", frame())
		return redis.Keys() > 0
	})
}
