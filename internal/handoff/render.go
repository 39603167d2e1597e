package handoff

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/cache"
	"github.com/handofflint/handofflint/internal/guard/safehttp"
	"github.com/handofflint/handofflint/internal/intake"
	"github.com/handofflint/handofflint/internal/sample"
	"github.com/handofflint/handofflint/internal/scene"
	"github.com/handofflint/handofflint/internal/vision"
)

const (
	// SampleImagePath is where the server offers the sample's render.
	SampleImagePath = "/sample.png"
	// renderURLLife is well within the 30 days for which Figma's link lasts.
	renderURLLife = 14 * 24 * time.Hour
	// pixelBytes covers a decoded image and the slices cut from it.
	pixelBytes = 6
	// renderCopies covers a render's file and the request to the model, which holds it as base64.
	renderCopies = 6
)

// Render returns the picture of a design's one frame: the request's own, the sample's, or Figma's.
// It is nil for a saved design that came without one.
func (s *Service) Render(ctx context.Context, design *Design, request Request) (*scene.Render, error) {
	design, err := design.oneFrame()
	if err != nil {
		return nil, err
	}
	encoded := request.Image
	switch {
	case encoded != nil:
	case request.ImageURL != "" && !design.renderedAt(ctx, request.ImageURL):
		encoded, err = s.config.Guard.FetchImage(ctx, request.ImageURL)
	case design.isWholeSample():
		encoded = sample.PNG()
	case design.remote != nil:
		encoded, err = design.remote.image(ctx, design)
	default:
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	render, err := scene.NewRender(design.Frame(), encoded)
	if err != nil {
		return nil, err
	}
	return render, intake.Reserve(ctx, renderCopies*int64(len(encoded)))
}

// slices cuts a tall render for the model, once for all reviews of the same picture.
func (s *Service) slices(ctx context.Context, render *scene.Render) ([]vision.Slice, error) {
	if !vision.Tall(render) {
		return vision.Slices(render)
	}
	key := cache.Key("slices", fmt.Sprint(render.Area, sha256.Sum256(render.Encoded)))
	shared, err := s.share(ctx, key, func() (interface{}, error) {
		slices, hit := s.config.Decoded.Value(key).([]vision.Slice)
		if s.config.OnLookup("slices", hit); hit {
			return slices, nil
		}
		if err := reservePixels(ctx, render); err != nil {
			return nil, err
		}
		slices, err := vision.Slices(render)
		if err != nil {
			return nil, err
		}
		var cost int64
		for _, slice := range slices {
			cost += int64(cap(slice.Data))
		}
		s.config.Decoded.Keep(key, slices, cost, keepFor)
		return slices, nil
	})
	if err != nil {
		return nil, err
	}
	return shared.([]vision.Slice), nil
}

func reservePixels(ctx context.Context, render *scene.Render) error {
	return intake.Reserve(ctx, pixelBytes*int64(render.Width)*int64(render.Height))
}

// renderedAt reports whether address is the link that Figma gave for this version of the design, as Init hands it out.
func (d *Design) renderedAt(ctx context.Context, address string) bool {
	if d.remote == nil {
		return false
	}
	known, _ := d.remote.config.Store.Get(ctx, d.remote.key("renderlink", d.Link.NodeID, d.Scene.File.Version))
	return string(known) == address
}

func (d *Design) isWholeSample() bool { return d.sample && d.Link.NodeID == sample.NodeID }

// imageURL is the link to Figma's render of a design's frame.
func (a *access) imageURL(ctx context.Context, design *Design) (string, error) {
	address, err := a.remember(ctx, "renderlink", design, renderURLLife, func() ([]byte, error) {
		address, err := a.client.RenderURL(ctx, design.Link, design.Scene.File.Version)
		if err == nil && a.config.Guard.ImageURL(address) != nil {
			err = apperr.New(apperr.Upstream, "Figma's render is on a host that is not known as Figma's",
				"If your Figma has its own image host, add it to HANDOFFLINT_TRUSTED_HOSTS.")
		}
		return []byte(address), err
	})
	return string(address), err
}

func (a *access) image(ctx context.Context, design *Design) ([]byte, error) {
	return a.remember(ctx, "render", design, keepFor, func() ([]byte, error) {
		address, err := a.imageURL(ctx, design)
		if err != nil {
			return nil, err
		}
		encoded, err := a.config.Guard.FetchImage(ctx, address)
		// A new link costs a read, so this one outlives a failure that may pass.
		var refusal *safehttp.StatusError
		dead := errors.As(err, &refusal) && refusal.Status < http.StatusInternalServerError
		if err == nil {
			err = checkRender(ctx, design, encoded)
			dead = apperr.Is(err, apperr.Upstream)
		}
		if dead {
			a.config.Store.Delete(ctx, a.key("renderlink", design.Link.NodeID, design.Scene.File.Version))
		}
		return encoded, err
	})
}

// checkRender keeps a broken download out of the cache, and lays the blame for it on Figma, not on the caller.
func checkRender(ctx context.Context, design *Design, encoded []byte) error {
	render, err := scene.NewRender(design.Frame(), encoded)
	if err == nil {
		if err := reservePixels(ctx, render); err != nil {
			return err
		}
		_, err = render.Pixels()
	}
	if apperr.Is(err, apperr.Invalid) {
		return apperr.New(apperr.Upstream, "Figma's render cannot be used", err.Error()+". Try again, or give a render of your own.").Because(err)
	}
	return err
}

// remember returns what is cached for this version of the design, or has one caller fetch it for all.
func (a *access) remember(ctx context.Context, kind string, design *Design, ttl time.Duration, fetch func() ([]byte, error)) ([]byte, error) {
	version := design.Scene.File.Version
	key := a.key(kind, design.Link.NodeID, version)
	shared, err := a.shareWithReplicas(ctx, a.flight(kind, key), func() (interface{}, error) {
		value, hit := a.config.Store.Get(ctx, key)
		if a.config.OnLookup(kind, hit); hit {
			return value, nil
		}
		value, err := fetch()
		if err == nil && version != "" {
			a.config.Store.Set(context.Background(), key, value, ttl)
		}
		return value, err
	})
	if err != nil {
		return nil, err
	}
	return shared.([]byte), nil
}
