package server

import (
	"context"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"github.com/handofflint/handofflint/internal/factcheck"
)

// sendInert sends a drawing or a report that can run nothing as this origin, should a browser open it.
func sendInert(c echo.Context, contentType string, content []byte) error {
	header := c.Response().Header()
	header.Set(echo.HeaderContentSecurityPolicy, "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox")
	header.Set(echo.HeaderContentLength, strconv.Itoa(len(content)))
	return c.Blob(http.StatusOK, contentType, content)
}

func (s *Server) describe(c echo.Context) error {
	return c.JSON(http.StatusOK, echo.Map{
		"hasFigmaToken": s.config.Service.Figma.Token != "",
		"hasGeminiKey":  s.config.Model.Ready(),
		"model":         s.config.Model.Model,
	})
}

func (s *Server) init(ctx context.Context, c echo.Context, body *body) error {
	var name naming
	if err := body.decode(&name); err != nil {
		return err
	}
	scheme := "http://"
	if c.Scheme() == "https" {
		scheme = "https://"
	}
	overview, err := s.service.Init(ctx, body.source(name), scheme+c.Request().Host)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, overview)
}

func (s *Server) verify(ctx context.Context, c echo.Context, body *body) error {
	var name naming
	if err := body.decode(&name); err != nil {
		return err
	}
	claims, err := factcheck.Decode(body.fields)
	if err != nil {
		return err
	}
	result, err := s.service.Verify(ctx, body.source(name), claims)
	if err != nil {
		return err
	}
	s.metrics.drops(result.Dropped)
	return c.JSON(http.StatusOK, result)
}

func (s *Server) preview(ctx context.Context, c echo.Context, body *body) error {
	var name naming
	if err := body.decode(&name); err != nil {
		return err
	}
	drawing, err := s.service.Preview(ctx, body.source(name))
	if err != nil {
		return err
	}
	return sendInert(c, "image/svg+xml", drawing)
}

func (s *Server) manualRules(ctx context.Context, c echo.Context, body *body) error {
	var fields struct {
		ManualURL string `json:"designManualUrl"`
	}
	if err := body.decode(&fields); err != nil {
		return err
	}
	manual, err := s.service.Manual(ctx, fields.ManualURL)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"rules": manual.Rules(), "stripped": manual.Stripped()})
}

func (s *Server) check(_ context.Context, c echo.Context, body *body) error {
	var fields struct {
		Kind  string `json:"kind"`
		Value string `json:"value"`
	}
	if err := body.decode(&fields); err != nil {
		return err
	}
	verdict, err := s.config.Service.Guard.Check(fields.Kind, fields.Value)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, verdict)
}
