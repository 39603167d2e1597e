// Package api holds the description of the HTTP API.
package api

import _ "embed" // openapi.yaml

// OpenAPI is the description, in YAML. The server's tests check every answer against it.
//go:embed openapi.yaml
var OpenAPI string
