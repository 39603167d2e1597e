VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
LDFLAGS := -s -w -X github.com/handofflint/handofflint/internal/cli.version=$(VERSION)
BUILD := CGO_ENABLED=0 go build -trimpath -ldflags '$(LDFLAGS)'

.PHONY: build run test images

build:
	$(BUILD) -o bin/handofflint ./cmd/handofflint

run: build
	bin/handofflint serve

test:
	go test $(TESTFLAGS) ./...

images:
	go run ./tools/images

# Google's SDK needs Go 1.25 or later: GENAI_GO is the path of such a go. Its own gofmt and vet check that folder.
GENAI_GO ?= go
GENAI := cd cmd/handofflint-genai && unset GOROOT && export CGO_ENABLED=0 &&

.PHONY: build-genai test-genai

build-genai:
	$(GENAI) $(GENAI_GO) build -trimpath -ldflags '$(LDFLAGS)' -o ../../bin/handofflint-genai .

test-genai:
	$(GENAI) unformatted=$$("$$($(GENAI_GO) env GOROOT)/bin/gofmt" -l .) && ! echo "$$unformatted" | grep .
	$(GENAI) $(GENAI_GO) vet . && $(GENAI_GO) test .

.PHONY: docs words

docs:
	go run ./cmd/handofflint rules --format markdown > docs/rules.md

# Needs Debian's scowl.
words:
	go generate ./internal/audit/spell
