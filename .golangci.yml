run:
  timeout: 5m
  skip-dirs:
    - cmd/handofflint-genai # a newer Go than this linter reads; its own gofmt and vet check it
linters:
  enable: [bodyclose, errorlint, exportloopref, gocyclo, gofmt, goimports, revive, unconvert]
linters-settings:
  gocyclo:
    min-complexity: 25
  goimports:
    local-prefixes: github.com/handofflint/handofflint
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
