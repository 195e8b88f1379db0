export CGO_ENABLED = 0

CASES ?= $(wildcard conformance/cases/*.yaml)
FUZZTIME ?= 30s

.PHONY: build test race lint bench fuzz conformance record record-all

build:
	go build -trimpath -o bin/saltrender ./cmd/saltrender

test:
	go test ./...

race:
	CGO_ENABLED=1 go test -race ./...

lint:
	test -z "$$(gofmt -l . | tee /dev/stderr)"
	go vet ./...
	golangci-lint run ./...

bench:
	go test -p 1 -run '^$$' -bench . -benchmem ./...

fuzz:
	for package in $$(go list ./...); do \
		for target in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
			go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) $$package || exit 1; \
		done; \
	done

conformance:
	go run ./conformance/report

# These two need the Salt releases that conformance/README.md names.
record:
	conformance/tools/record $(CASES)

record-all:
	conformance/tools/record --all $(CASES)
	for python in "$$SALT_PYTHON_2017_7" "$$SALT_PYTHON_2018_3" "$$SALT_PYTHON_3007"; do \
		release=$$("$$python" -c 'import salt.version; print(salt.version.__version__)') && \
		"$$python" conformance/tools/minion_options.py > internal/config/defaults/$$release.json || exit 1; \
	done
