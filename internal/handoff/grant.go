package handoff

import (
	"context"
	"encoding/json"
	"time"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/cache"
	"github.com/handofflint/handofflint/internal/figma"
)

const (
	// maxTrust is the longest that a token is served from the cache without Figma's word that it still may be.
	maxTrust = 50 * time.Second
	// keepFor outlasts the month in which a free plan's reads come back.
	keepFor = 35 * 24 * time.Hour
)

// grant records that one token has read one file's content from Figma. Only a real read makes one:
// /meta has a scope of its own, so it can renew a grant but proves too little to give one.
type grant struct {
	Version string
	// Checked is when Figma last vouched for the token, and Due when to ask again.
	Checked, Due time.Time
}

// access is one token's use of one file.
type access struct {
	*Service
	client   figma.Client
	fileKey  string
	grantKey string
}

func (s *Service) access(token, fileKey string) *access {
	client := s.config.Figma.WithToken(token)
	return &access{s, client, fileKey, cache.Key("grant", client.Origin, client.Token, fileKey)}
}

// key names what is cached for a version of a node, for every token with a grant.
func (a *access) key(kind, nodeID, version string) string {
	return cache.Key(kind, a.client.Origin, a.fileKey, nodeID, version)
}

// flight names a call that only requests with the same token may share.
func (a *access) flight(kind, nodeID string) string { return cache.Key(kind, a.grantKey, nodeID) }

func (a *access) grant(ctx context.Context) (held grant, found bool) {
	saved, found := a.config.Store.Get(ctx, a.grantKey)
	return held, found && json.Unmarshal(saved, &held) == nil
}

// current reports whether the grant can be used without asking Figma.
func (a *access) current(held grant) bool {
	now := a.config.Now()
	return a.config.Burst > 0 && now.Before(held.Due) && now.Sub(held.Checked) < maxTrust
}

func (a *access) save(ctx context.Context, held grant) {
	if saved, err := json.Marshal(held); err == nil {
		a.config.Store.Set(ctx, a.grantKey, saved, keepFor)
	}
}

// vouch records Figma's word, which holds for the given time.
func (a *access) vouch(ctx context.Context, version string, holds time.Duration) {
	now := a.config.Now()
	a.save(ctx, grant{Version: version, Checked: now, Due: now.Add(holds)})
}

// revalidate returns the version that the token may be served from the cache, or "" if it must read the file.
// Holds is how long such a read would vouch for it.
func (a *access) revalidate(ctx context.Context) (version string, holds time.Duration, err error) {
	held, found := a.grant(ctx)
	if !found {
		return "", a.config.Burst, nil
	}
	if a.current(held) {
		return held.Version, held.Due.Sub(held.Checked), nil
	}
	version, err = a.client.Version(ctx, a.fileKey)
	switch {
	case err == nil:
		a.vouch(ctx, version, a.config.Burst)
		return version, a.config.Burst, nil
	case apperr.Is(err, apperr.Forbidden) || apperr.Is(err, apperr.NotFound):
		// If the read succeeds, the token only lacks the scope for /meta, and each check would cost a read.
		a.config.Store.Delete(ctx, a.grantKey)
		return "", maxTrust, nil
	case apperr.Is(err, apperr.RateLimited):
		// Waiting a minute is cheaper than a read, of which there may be six a month.
		if held.Due = a.config.Now().Add(apperr.From(err).RetryAfter); !a.current(held) {
			return "", 0, err
		}
		a.save(ctx, held)
		return held.Version, a.config.Burst, nil
	}
	return "", a.config.Burst, ctx.Err()
}
