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
