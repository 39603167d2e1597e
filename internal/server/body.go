package server

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/handoff"
	"github.com/handofflint/handofflint/internal/intake"
)

const (
	// requestBytes is what any request takes, so that the budget bounds their number too.
	requestBytes = 64 << 10
	// fieldBytes is what each byte beside the document may become when it is decoded.
	fieldBytes = 16
)

var (
	bodyLimit   = intake.Limit{What: "The request body", Bytes: 320 * intake.MB, Hint: "Send one page or frame, or use the command line."}
	fieldsLimit = intake.Limit{What: "The request body apart from its document", Bytes: 16 * intake.MB, Hint: "A saved design goes under document."}
)

// handler answers a POST. Its context has the request's deadline and memory budget.
type handler func(ctx context.Context, c echo.Context, body *body) error

// body is a request's JSON, with its document already decoded.
type body struct {
	document   *figma.File
	fields     []byte
	figmaToken string
}

// naming is how every /api/agent route names a design.
type naming struct {
	FileKey string `json:"fileKey"`
	NodeID  string `json:"nodeId"`
	URL     string `json:"url"`
}

func (s *Server) withBody(handle handler) echo.HandlerFunc {
	return func(c echo.Context) error {
		c.Response().Header().Set("Cache-Control", "no-store")
		ctx, cancel := context.WithTimeout(c.Request().Context(), s.config.Timeout)
		defer cancel()
		ctx, release := s.budget.Lease(ctx)
		defer release()
		body, err := readBody(ctx, c)
		if err != nil {
			return err
		}
		return handle(ctx, c, body)
	}
}

func readBody(ctx context.Context, c echo.Context) (*body, error) {
	request := c.Request()
	if err := intake.Reserve(ctx, requestBytes); err != nil {
		return nil, err
	}
	data, err := bodyLimit.ReadText(ctx, request.Body, request.ContentLength)
	if apperr.Is(err, apperr.Internal) {
		return nil, invalidBody("The body did not arrive whole, or not within two minutes.").Because(err)
	} else if err != nil {
		return nil, err
	}
	if err := intake.Reserve(ctx, growth(data)); err != nil {
		return nil, err
	}
	document, fields, err := figma.DecodeWithin(data, "document")
	switch {
	case errors.Is(err, figma.ErrNotJSON):
		return nil, invalidBody("The body is " + err.Error() + `. Send one such as {"fileKey": "sample"}.`)
	case err != nil:
		return nil, err
	case int64(len(fields)) > fieldsLimit.Bytes:
		return nil, fieldsLimit.Exceeded()
	}
	return &body{document, fields, request.Header.Get(figmaTokenHeader)}, intake.Reserve(ctx, fieldBytes*int64(len(fields)))
}

// growth is how much more than its own size a body may take once decoded. It is little for Figma's wordy
// JSON, and many times the size for a made-up design of tiny layers or paints.
func growth(data []byte) int64 {
	const objectBytes, layerBytes = 100, 500
	count := func(text string) int64 { return int64(bytes.Count(data, []byte(text))) }
	// Each layer has an id, though the name of that field may be spelled with escapes.
	decoded := objectBytes*count("{") + layerBytes*(count(`"id"`)+count(`\u006`))
	if more := decoded - int64(len(data)); more > 0 {
		return more
	}
	return 0
}

func invalidBody(hint string) *apperr.Error {
	return apperr.New(apperr.Invalid, "Invalid JSON body", hint)
}

// decode fills in a route's fields. It ignores others, such as the ones that an AI SDK client adds.
func (b *body) decode(fields interface{}) error {
	err := json.Unmarshal(b.fields, fields)
	var mismatch *json.UnmarshalTypeError
	if errors.As(err, &mismatch) {
		want := map[reflect.Kind]string{reflect.String: "a string", reflect.Float64: "a number", reflect.Bool: "true or false"}[mismatch.Type.Kind()]
		return invalidBody(mismatch.Field[strings.LastIndex(mismatch.Field, ".")+1:] + " must be " + want + ".")
	} else if err != nil {
		return invalidBody("Send one whole JSON object.").Because(err)
	}
	return nil
}

func (b *body) source(name naming) handoff.Source {
	return handoff.Source{FileKey: name.FileKey, NodeID: name.NodeID, URL: name.URL, Document: b.document, FigmaToken: b.figmaToken}
}
