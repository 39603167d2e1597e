module github.com/handofflint/handofflint

go 1.16

require (
	github.com/blevesearch/snowballstem v0.9.0
	github.com/bmatcuk/doublestar/v4 v4.0.2
	github.com/cenkalti/backoff/v4 v4.1.1
	github.com/chromedp/cdproto v0.0.0-20210713064928-7d28b402946a
	github.com/chromedp/chromedp v0.7.4
	github.com/fatih/color v1.12.0
	github.com/getkin/kin-openapi v0.66.0
	github.com/go-playground/validator/v10 v10.7.0
	github.com/go-redis/redis/v8 v8.11.0
	github.com/golangci/misspell v0.3.5
	github.com/google/go-github/v37 v37.0.0
	github.com/hashicorp/golang-lru v0.5.4
	github.com/labstack/echo/v4 v4.4.0
	github.com/lucasb-eyer/go-colorful v1.2.0
	github.com/mattn/go-isatty v0.0.13
	github.com/owenrumney/go-sarif v1.0.11
	github.com/pmezard/go-difflib v1.0.0
	github.com/prometheus/client_golang v1.11.0
	github.com/rs/zerolog v1.23.0
	github.com/schollz/progressbar/v3 v3.8.2
	github.com/spf13/cobra v1.2.1
	github.com/stretchr/testify v1.7.0
	github.com/yuin/goldmark v1.4.0
	golang.org/x/net v0.0.0-20210405180319-a5a99cb37ef4
	golang.org/x/sync v0.0.0-20210220032951-036812b2e83c
	golang.org/x/text v0.3.6
	golang.org/x/time v0.0.0-20210723032227-1f47c861a9ac
	gopkg.in/yaml.v3 v3.0.1
	pgregory.net/rapid v0.4.7
)
