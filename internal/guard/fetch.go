package guard

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/guard/safehttp"
)

// MaxImageBytes is the largest render that is downloaded.
const MaxImageBytes = 64 << 20

const (
	manualTimeout = 15 * time.Second
	imageTimeout  = 60 * time.Second
)

// FetchManual checks a manual's link and downloads it. The content is not yet screened: manual.Parse does that.
func (g *Guard) FetchManual(ctx context.Context, link string) ([]byte, error) {
	raw, err := g.ManualURL(link)
	if err != nil {
		return nil, err
	}
	body, err := g.client.Get(ctx, raw, safehttp.Limits{Bytes: MaxManualBytes, Time: manualTimeout})
	var status *safehttp.StatusError
	switch {
	case err == nil:
		return body, nil
	case ctx.Err() != nil:
		return nil, apperr.From(ctx.Err())
	case errors.Is(err, safehttp.ErrPrivate):
		return nil, linkRefusal("designManualUrl", "public_host")
	case errors.Is(err, safehttp.ErrTooLarge):
		return nil, manualTooLarge()
	case errors.As(err, &status):
		return nil, invalid(fmt.Sprintf("Design manual fetch failed: %d", status.Status),
			"Check that the link opens without signing in. A file in a private repository does not.")
	}
	return nil, invalid("Failed to fetch design manual URL", downloadHint(err)).Because(err)
}

// FetchImage checks a render's link and downloads it, with no credentials. Each redirect is checked as the link was.
func (g *Guard) FetchImage(ctx context.Context, link string) ([]byte, error) {
	if err := g.ImageURL(link); err != nil {
		return nil, err
	}
	body, err := g.client.Get(ctx, strings.TrimSpace(link), safehttp.Limits{
		Bytes: MaxImageBytes, Time: imageTimeout,
		Redirect: func(next *url.URL) error { return g.ImageURL(next.String()) },
	})
	const failed = "Failed to fetch the frame's image"
	var status *safehttp.StatusError
	var refusal *apperr.Error
	switch {
	case err == nil && !strings.HasPrefix(http.DetectContentType(body), "image/"):
		return nil, apperr.New(apperr.Upstream, failed, "The link did not return a PNG or JPEG image.")
	case err == nil:
		return body, nil
	case ctx.Err() != nil:
		return nil, apperr.From(ctx.Err())
	case errors.As(err, &refusal):
		return nil, refusal
	case errors.Is(err, safehttp.ErrPrivate):
		return nil, linkRefusal("imageUrl", "public_host")
	case errors.Is(err, safehttp.ErrTooLarge):
		return nil, apperr.New(apperr.Upstream, fmt.Sprintf("The frame's image did not end within the limit of %d MB", MaxImageBytes>>20), "Choose a smaller frame.")
	case errors.As(err, &status):
		return nil, apperr.New(apperr.Upstream, failed,
			fmt.Sprintf("The image host answered %d. Figma's image links expire: leave imageUrl out to get a new render.", status.Status)).Because(err)
	case errors.Is(err, context.DeadlineExceeded):
		return nil, apperr.New(apperr.Timeout, failed, downloadHint(err)).Because(err)
	}
	return nil, apperr.New(apperr.Upstream, failed, downloadHint(err)).Because(err)
}

func downloadHint(err error) string {
	var dns *net.DNSError
	switch {
	case errors.As(err, &dns):
		return "The host name could not be resolved. Check the link and the network."
	case errors.Is(err, context.DeadlineExceeded):
		return "The host took too long to answer. Try again."
	case errors.Is(err, safehttp.ErrRedirects):
		return "The link redirects too many times. Use the address that it ends at."
	}
	return "The connection failed or was cut short. Check the link, and try again."
}
