# Debian and Ubuntu packages. `run`, `test` and `dist` install the missing ones.
WORKER_PACKAGES = gcc libc6-dev pkg-config libegl-dev libgl-dev libegl-mesa0 libgl1-mesa-dri \
	libx11-dev libxcursor-dev libxi-dev libxinerama-dev libxrandr-dev libxxf86vm-dev
TEST_PACKAGES = $(WORKER_PACKAGES) libglx-mesa0 xvfb xauth procps glslang-tools libglfw3-dev apitrace gcc-mingw-w64-x86-64-win32
DIST_PACKAGES = $(WORKER_PACKAGES) gcc-mingw-w64-x86-64-win32 zip

GOLANGCI_LINT_VERSION = 2.12.2
GOLANGCI_LINT ?= .tools/golangci-lint-$(GOLANGCI_LINT_VERSION)/bin/golangci-lint

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo unreleased)

.PHONY: build run test test-piglit test-traces test-zink test-fuzz test-extensions test-api lint dist clean glcheck worker

build: glcheck worker

glcheck:
	CGO_ENABLED=0 go build -o bin/ ./cmd/glcheck

# Without the X11 headers the worker can still be built for EGL alone.
worker:
	CGO_ENABLED=1 go build -o bin/ ./cmd/glcheck-gpu || CGO_ENABLED=1 go build -tags egl -o bin/ ./cmd/glcheck-gpu

run: glcheck
	-@scripts/install-packages $(WORKER_PACKAGES)
	@$(MAKE) --no-print-directory worker || echo "The worker could not be built, so only the reference will run."
	bin/glcheck run --baseline testdata/baselines $(ARGS)

# Building comes first, or several tests would compile go-gl at the same time.
test:
	-@scripts/install-packages $(TEST_PACKAGES)
	go build ./...
	go test -timeout 15m $(TESTFLAGS) ./...

# The compiler tests; then the shader tests on the reference alone, and against llvmpipe.
test-piglit: glcheck
	scripts/install-packages piglit $(WORKER_PACKAGES)
	@$(MAKE) --no-print-directory worker
	scripts/test-compiler
	scripts/test-piglit --gpu off
	LIBGL_ALWAYS_SOFTWARE=1 scripts/test-piglit --gpu require

# TRACES=quick takes a part of them.
test-traces: glcheck
	scripts/install-packages $(WORKER_PACKAGES)
	@$(MAKE) --no-print-directory worker
	scripts/test-traces $(TRACES)

# The interlock cases on Zink, which conda-forge has.
test-zink: glcheck
	scripts/install-packages $(WORKER_PACKAGES)
	@$(MAKE) --no-print-directory worker
	scripts/test-zink

# Random scenes on a real driver, where every failure must be a listed bug. GLCHECK_TEST_WORKER selects another driver.
test-fuzz:
	-@scripts/install-packages $(WORKER_PACKAGES)
	go test -count=1 -timeout 2h -v ./internal/hunt/fuzz -run TestEveryFailureIsAListedBug -scenes 10000 $(ARGS)

# Hides each extension of Mesa's in turn. GLCHECK_TEST_WORKER selects another Mesa driver.
test-extensions:
	-@scripts/install-packages $(WORKER_PACKAGES)
	go test -count=1 -timeout 60m -v ./internal/judge/device -run TestHiddenExtensions -every-extension

# This needs the git history.
test-api:
	scripts/test-api

# The cache is the checkout's own: a shared one replays findings with the paths of another copy.
lint: $(GOLANGCI_LINT)
	go vet ./...
	GOLANGCI_LINT_CACHE="$(CURDIR)/.tools/lint-cache" $(GOLANGCI_LINT) run

# conda-forge's build spares three minutes of compiling.
$(GOLANGCI_LINT):
	{ command -v micromamba && micromamba create -qy -p "$(abspath $(@D)/..)" -c conda-forge golangci-lint=$(GOLANGCI_LINT_VERSION); } || \
		GOBIN="$(abspath $(@D))" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(GOLANGCI_LINT_VERSION)

dist:
	-@scripts/install-packages $(DIST_PACKAGES)
	scripts/dist $(VERSION)

clean:
	rm -rf bin dist glcheck-results
