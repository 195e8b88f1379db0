export CGO_ENABLED = 0

CASES ?= $(wildcard conformance/cases/*.yaml)
FUZZTIME ?= 30s
PLATFORMS ?= linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64 windows-arm64
CHROMIUM ?= chromium
# A module of its own, which ./... does not reach.
BROWSER_TESTS = internal/fleet/report/browsertest
SHA256 ?= $(if $(shell command -v sha256sum),sha256sum,shasum -a 256)

.PHONY: build install dist test browser-test picture race lint bench profile fuzz conformance record record-all catalogue

build:
	go build -trimpath -o bin/saltrender ./cmd/saltrender

install:
	go install -trimpath ./cmd/saltrender

# Each archive also carries the licences of Go and of the libraries in the binary.
dist:
	rm -rf dist
	set -e; for platform in $(PLATFORMS); do \
		export GOOS=$${platform%-*} GOARCH=$${platform#*-}; name=saltrender-$$platform; \
		go build -trimpath -ldflags '-s -w' -o dist/$$name/ ./cmd/saltrender; \
		cp -R LICENSE *.md docs dist/$$name; \
		{ echo "go $$(go env GOROOT)"; \
		  go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/saltrender | sort -u; \
		} | while read -r module folder; do \
			printf '\n==> %s <==\n' "$$module"; \
			find "$$folder" -maxdepth 1 \( -iname '*licen[cs]e*' -o -name 'COPYING*' -o -name 'NOTICE*' \) -exec cat {} +; \
		done > dist/$$name/THIRD-PARTY-LICENSES; \
		tar -C dist -czf dist/$$name.tar.gz $$name; \
		rm -r dist/$$name; \
	done
	cd dist && $(SHA256) *.tar.gz > SHA256SUMS

# Optimising by the profile compiles every package a second time, which the checks can do without.
test race lint: export GOFLAGS := $(shell go env GOFLAGS) -pgo=off

test:
	go test ./...

# These two need Chromium.
browser-test:
	go test -C $(BROWSER_TESTS) -count=1 .

picture: build
	set -e; scratch=$$(mktemp -d); trap 'rm -rf "$$scratch"' EXIT; \
	(cd examples/fleet; ../../bin/saltrender diff --from 2018.3 --to 3007 --minions minions.json --out html || test $$? = 1) > "$$scratch/report.html"; \
	$(CHROMIUM) --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update \
		--disable-sync $$(test "$$(id -u)" != 0 || echo --no-sandbox) --user-data-dir="$$scratch/profile" \
		--hide-scrollbars --window-size=1200,1172 --screenshot=docs/report.png "file://$$scratch/report.html"

race:
	CGO_ENABLED=1 go test -race ./...

# The linter's cache holds file paths, so one that checkouts share reports, and fails to exclude, another's files.
lint: export GOLANGCI_LINT_CACHE := $(CURDIR)/bin/lint-cache
lint:
	test -z "$$(gofmt -l . | tee /dev/stderr)"
	go vet ./...
	go vet -C $(BROWSER_TESTS) .
	GOOS=windows go vet ./...
	GOOS=darwin go vet ./...
	golangci-lint run ./...
	cd $(BROWSER_TESTS) && golangci-lint run ./...

bench:
	go test -p 1 -run '^$$' -bench . -benchmem ./...

# The profile by which the compiler optimises the command. It merges those of the benchmarks that are most like real use.
profile:
	set -e; scratch=$$(mktemp -d); trap 'rm -rf "$$scratch"' EXIT; \
	sample() { go test -trimpath -run '^$$' -bench "$$2" -benchtime $$3 -o "$$scratch/test" -cpuprofile "$$scratch/$${1##*/}.prof" ./internal/$$1; }; \
	sample jinja/engine . 1s; \
	sample salt/highstate Minion 2s; \
	sample cli DiffFleet/100$$ 5s; \
	go tool pprof -proto -output cmd/saltrender/default.pgo "$$scratch"/*.prof

fuzz:
	for package in $$(go list ./...); do \
		for target in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
			go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 10x $$package || exit 1; \
		done; \
	done

conformance:
	go run ./conformance/report

# These three need the Salt releases that conformance/README.md names.
record:
	conformance/tools/record $(CASES)

record-all:
	conformance/tools/record --all $(CASES)
	for file in internal/salt/config/defaults/*/*.json; do \
		"$$(printenv SALT_PYTHON_$$(basename $$file .json | tr . _))" conformance/tools/default_options.py \
			$$(basename $$(dirname $$file)) > $$file || exit 1; \
	done

# RELEASES is a folder with the source of each patch release, as 3006.4/salt.
catalogue:
	conformance/tools/catalogue $(RELEASES)
