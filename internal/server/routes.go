package server

import (
	"context"
	"net/http"

	"github.com/labstack/echo/v4"
)

// inertPolicy keeps a drawing or a report from running anything as this origin, should a browser open it.
const inertPolicy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"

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

func (s *Server) preview(ctx context.Context, c echo.Context, body *body) error {
	var name naming
	if err := body.decode(&name); err != nil {
		return err
	}
	drawing, err := s.service.Preview(ctx, body.source(name))
	if err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderContentSecurityPolicy, inertPolicy)
	return c.Blob(http.StatusOK, "image/svg+xml", drawing)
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
