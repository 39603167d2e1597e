package handoff

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/cache"
	"github.com/handofflint/handofflint/internal/figma"
)

const (
	// checksPerMinute is the /meta quota of Figma's smallest paid plan. Up to that pace, every request has
	// the file's version checked. Only a script asks faster, and one check then serves for hurriedTrust.
	checksPerMinute = 50
	hurriedTrust    = 2 * time.Second
	// keepFor outlasts the month in which a free plan's reads come back.
	keepFor = 35 * 24 * time.Hour
)

// grant records that one token has read one file's content from Figma. Only a real read makes one:
// /meta has a scope of its own, so it can renew a grant but proves too little to give one.
type grant struct {
	Version string
	// Checked is when Figma last vouched for the token.
	Checked time.Time
}

// verdict is what a check says of a token's use of the cache.
type verdict struct {
	// version is the one that the token may be served, or empty if it must read the file.
	version string
	// held is the grant that the check began with, if there was one.
	held  grant
	began time.Time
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
func (a *access) flight(kind, subject string) string { return cache.Key(kind, a.grantKey, subject) }

// grant is the zero grant if the token has none.
func (a *access) grant(ctx context.Context) (held grant) {
	if saved, found := a.config.Store.Get(ctx, a.grantKey); !found || json.Unmarshal(saved, &held) != nil {
		return grant{}
	}
	return held
}

// vouch records Figma's word that the token may see this version.
func (a *access) vouch(ctx context.Context, version string) {
	if saved, err := json.Marshal(grant{version, a.config.Now()}); err == nil {
		a.config.Store.Set(ctx, a.grantKey, saved, keepFor)
	}
}

// check asks whether the file has changed, once for all who are waiting.
func (a *access) check(ctx context.Context) (verdict, error) {
	for arrived := time.Now(); ; {
		shared, err := a.share(ctx, a.flight("check", ""), func() (interface{}, error) { return a.revalidate(ctx) })
		if err != nil {
			return verdict{}, err
		}
		// A check that was already under way may have missed the edit that this request is about.
		if said := shared.(verdict); said.version == "" || !said.began.Before(arrived) {
			return said, nil
		}
	}
}

func (a *access) revalidate(ctx context.Context) (verdict, error) {
	said := verdict{began: time.Now()}
	if said.held = a.grant(ctx); said.held.Version == "" {
		return said, nil
	}
	hurried := a.config.Limiter.Take(ctx, a.grantKey, checksPerMinute) > 0
	// Another replica's clock may be ahead of this one.
	if age := a.config.Now().Sub(said.held.Checked); hurried && -hurriedTrust < age && age < hurriedTrust {
		said.version = said.held.Version
		return said, nil
	}
	version, err := a.client.Version(ctx, a.fileKey)
	switch {
	case err == nil:
		said.version = version
		a.vouch(ctx, version)
	case errors.Is(err, figma.ErrFewReads):
		// Waiting some seconds is cheaper than one of the month's six reads.
		return said, err
	case apperr.Is(err, apperr.Forbidden) || apperr.Is(err, apperr.NotFound):
		// A read will tell whether the token has lost the file, or only lacks the scope for /meta.
		a.config.Store.Delete(ctx, a.grantKey)
	}
	return said, ctx.Err()
}
