VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
LDFLAGS := -s -w -X github.com/handofflint/handofflint/internal/cli.version=$(VERSION)
BUILD := CGO_ENABLED=0 go build -trimpath -ldflags '$(LDFLAGS)'

.PHONY: build run test lint bench dist images

build:
	$(BUILD) -o bin/handofflint ./cmd/handofflint

run: build
	bin/handofflint serve

test:
	go test $(TESTFLAGS) ./...

lint:
	golangci-lint run
	npm run --silent lint

bench: build
	go run ./tools/bench bin/handofflint
	go test -p 1 -run '^$$' -bench . -benchtime 500ms ./...

PLATFORMS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
NOTICES := LICENSE README.md CHANGELOG.md internal/audit/spell/words/COPYRIGHT.scowl internal/audit/spell/words/LICENSE.misspell

dist:
	rm -rf dist
	set -e; for platform in $(PLATFORMS); do \
		export GOOS=$${platform%/*} GOARCH=$${platform#*/}; name=handofflint-$(VERSION)-$$GOOS-$$GOARCH; \
		mkdir -p dist/$$name; $(BUILD) -o dist/$$name/ ./cmd/handofflint; cp -R $(NOTICES) docs dist/$$name; \
		if [ $$GOOS = windows ]; then (cd dist && zip -qr $$name.zip $$name); else tar -C dist -czf dist/$$name.tar.gz $$name; fi; \
		rm -r dist/$$name; \
	done
	cd dist && shasum -a 256 handofflint-* > SHA256SUMS

images:
	go run ./tools/images
	go run ./tools/images wizard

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
# A mixed load on a server process, with stand-ins on loopback. It stops by itself after LOAD.
LOAD ?= 5m

.PHONY: load

load:
	go test ./internal/server -count=1 -timeout=0 -v -run '^TestMixedLoad$$' -load=$(LOAD)
