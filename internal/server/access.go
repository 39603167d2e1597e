package server

import (
	"crypto/sha256"
	"crypto/subtle"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/handofflint/handofflint/internal/apperr"
)

const (
	figmaTokenHeader = "X-Figma-Access-Token"
	modelKeyHeader   = "X-Google-Generative-Ai-Api-Key"
)

// checkSite keeps other sites' pages out: by Origin, and by Host when a name of theirs has been pointed at loopback.
// A server with an API token answers to any name, since such a page does not have the token.
func (s *Server) checkSite(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		request, header := c.Request(), c.Response().Header()
		if !s.config.Public && s.config.APIToken == "" && !loopbackName(request.Host) {
			return apperr.New(apperr.Forbidden, "This server does not answer to the name "+apperr.Quote(request.Host),
				"Open it as localhost. Behind a proxy, set HANDOFFLINT_API_TOKEN.")
		}
		header.Add(echo.HeaderVary, echo.HeaderOrigin)
		origin := request.Header.Get(echo.HeaderOrigin)
		if origin == "" || strings.EqualFold(origin, "http://"+request.Host) || strings.EqualFold(origin, "https://"+request.Host) {
			return next(c)
		}
		if !s.allowsOrigin(origin) {
			return apperr.New(apperr.Forbidden, "Requests from "+apperr.Quote(origin)+" are not allowed", "List the origin in HANDOFFLINT_ALLOWED_ORIGINS.")
		}
		header.Set(echo.HeaderAccessControlAllowOrigin, origin)
		header.Set(echo.HeaderAccessControlExposeHeaders, "Retry-After, WWW-Authenticate, X-Request-Id, X-Vercel-Ai-Ui-Message-Stream")
		if request.Method != http.MethodOptions {
			return next(c)
		}
		header.Set(echo.HeaderAccessControlAllowMethods, "GET, POST")
		header.Set(echo.HeaderAccessControlAllowHeaders, "Authorization, Content-Type, User-Agent, X-Request-Id, "+figmaTokenHeader+", "+modelKeyHeader)
		header.Set(echo.HeaderAccessControlMaxAge, "600")
		return c.NoContent(http.StatusNoContent)
	}
}

func (s *Server) allowsOrigin(origin string) bool {
	for _, allowed := range s.config.AllowedOrigins {
		if strings.EqualFold(origin, allowed) {
			return true
		}
	}
	return false
}

func loopbackName(hostPort string) bool {
	host := strings.TrimSuffix(strings.ToLower((&url.URL{Host: hostPort}).Hostname()), ".")
	return host == "localhost" || strings.HasSuffix(host, ".localhost") || net.ParseIP(host).IsLoopback()
}

// checkToken asks for the API token on every route under /api.
func (s *Server) checkToken(next echo.HandlerFunc) echo.HandlerFunc {
	want := sha256.Sum256([]byte(s.config.APIToken))
	return func(c echo.Context) error {
		if s.config.APIToken == "" || !strings.HasPrefix(c.Path(), "/api/") {
			return next(c)
		}
		const scheme = "bearer "
		message, given := "Missing API token", c.Request().Header.Get(echo.HeaderAuthorization)
		if len(given) > len(scheme) && strings.EqualFold(given[:len(scheme)], scheme) {
			got := sha256.Sum256([]byte(strings.TrimSpace(given[len(scheme):])))
			if subtle.ConstantTimeCompare(got[:], want[:]) == 1 {
				return next(c)
			}
			message = "Wrong API token"
		}
		c.Response().Header().Set(echo.HeaderWWWAuthenticate, "Bearer")
		return apperr.New(apperr.Unauthorized, message, "Send this server's HANDOFFLINT_API_TOKEN in the header Authorization: Bearer.")
	}
}

// callerAddress believes X-Forwarded-For only as far as the listed proxies vouch for it.
func callerAddress(proxies []*net.IPNet) echo.IPExtractor {
	if len(proxies) == 0 {
		return echo.ExtractIPDirect()
	}
	trust := []echo.TrustOption{echo.TrustLoopback(false), echo.TrustLinkLocal(false), echo.TrustPrivateNet(false)}
	for _, proxy := range proxies {
		trust = append(trust, echo.TrustIPRange(proxy))
	}
	return echo.ExtractIPFromXFFHeader(trust...)
}

// caller tells callers apart. One IPv6 machine has a whole /64 to choose from.
func caller(c echo.Context) string {
	ip := net.ParseIP(strings.TrimSpace(c.RealIP()))
	if ip != nil && ip.To4() == nil {
		ip = ip.Mask(net.CIDRMask(64, 128))
	}
	return ip.String()
}
