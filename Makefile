# Each target installs the system packages that it needs; see scripts/setup.

.PHONY: run build headless test monkey lint smoke bench screenshots package package-mac check-packages check-wine install uninstall clean

PREFIX ?= $(HOME)/.local
HEADLESS ?= linux/amd64 darwin/arm64 windows/amd64

# Where scripts/setup puts a Go, if the system's is too old, and the servers that tests start.
export PATH := $(CURDIR)/bin/go/bin:$(CURDIR)/bin/servers/usr/bin:$(CURDIR)/bin/servers/usr/sbin:$(PATH)

run: build
	bin/trustbench

build:
	@scripts/setup build
	go build -o bin/trustbench .

headless:
	@scripts/setup go
	CGO_ENABLED=0 go build -tags headless -o bin/trustbench-headless .

# These compute much and start no goroutine, so the race detector would only slow them down.
SEQUENTIAL = netsim/election/attack netsim/election/sim netsim/internal/threat netsim/topology/format \
	netsim/topology/harden provenance/change scheduling/sim
# A TestSlow… repeats, over many inputs, what other tests do under the race detector.
SLOW = $(sort $(dir $(shell grep -rl --include='*_test.go' --exclude-dir=bin '^func TestSlow' .)))
# Nor does the detector watch inside others' libraries for pixels, glyphs, hashes and compression.
UNWATCHED = image/... compress/... crypto/internal/... golang.org/x/crypto/... golang.org/x/image/... github.com/go-text/... \
	github.com/srwiley/... github.com/nfnt/... fyne.io/fyne/v2/internal/painter/software

# The tabs are tested on Fyne's software driver, which needs no OpenGL. `make lint` vets the tests.
test:
	@scripts/setup test
	go test -vet=off $(SEQUENTIAL:%=./%)
	go test -vet=off -tags headless -run '^TestSlow' $(SLOW)
	GORACE=atexit_sleep_ms=0 go test -vet=off -race $(foreach p,$(UNWATCHED),-gcflags=$p=-race=false) -tags headless -skip '^TestSlow' \
		$$(go list -tags headless ./... | grep -v $(SEQUENTIAL:%=-e '/%$$'))
	cd internal/interop/node && npm ci --ignore-scripts --no-audit --no-fund --prefer-offline
	go test -C internal/interop -vet=off ./...

# 10,000 random interactions with the window, of which `make test` makes the first 1,000.
monkey:
	@scripts/setup test
	go test -race -tags headless ./ui -run TestAMonkey -v -monkey.seeds 5 -monkey.moves 2000

lint: bin/golangci-lint
	@scripts/setup build
	go vet ./...
	go vet -tags headless .
	bin/golangci-lint run ./...
	cd internal/bench && go vet ./... && ../../bin/golangci-lint run ./...
	cd internal/interop && go vet ./... && ../../bin/golangci-lint run ./...

smoke: build
	@scripts/setup window
	scripts/smoke bin/trustbench
	scripts/smoke-no-display bin/trustbench

bench: build
	@scripts/setup window
	@scripts/setup bench
	go run -C internal/bench . -only '$(ONLY)'

screenshots: build
	@scripts/setup window
	scripts/screenshots bin/trustbench docs/images

package: bin/fyne bin/nfpm
	@scripts/setup build
	@scripts/setup package
	rm -rf dist
	scripts/package linux windows $(HEADLESS) sums

package-mac: bin/fyne
	scripts/package mac

# Tries what `make package` left in dist/, and a clone of the last commit.
check-packages:
	@scripts/setup window
	@scripts/setup check-packages
	scripts/package-check archive deb source

# Tries both Windows programs that `make package` left in dist/.
check-wine:
	@scripts/setup window
	@scripts/setup check-wine
	scripts/package-check wine

install: bin/fyne
	@scripts/setup build
	scripts/package tree
	bin/tree/install "$(PREFIX)"

uninstall:
	packaging/install --remove "$(PREFIX)"

bin/fyne: internal/tools/packaging/go.mod
	@scripts/setup go
	go build -C $(<D) -o "$(CURDIR)/$@" fyne.io/tools/cmd/fyne

bin/nfpm: internal/tools/packaging/go.mod
	@scripts/setup go
	go build -C $(<D) -o "$(CURDIR)/$@" github.com/goreleaser/nfpm/v2/cmd/nfpm

bin/golangci-lint: internal/tools/go.mod
	@scripts/setup go
	go build -C internal/tools -o $(CURDIR)/$@ github.com/golangci/golangci-lint/v2/cmd/golangci-lint

clean:
	rm -rf bin dist
