PREFIX ?= /usr/local
# Most shells leave the tilde of PREFIX=~/.local as it is.
override PREFIX := $(patsubst ~/%,$(HOME)/%,$(PREFIX))
# More arguments for `swift build` and `swift test`.
SWIFT_FLAGS ?=
# The release that `make api-check` compares with.
BASE ?= 427939e
FUZZ_SECONDS ?= 600
SIMULATOR ?= iPhone 17

RELEASE := .build/release/mdstream
STATIC := .build/static/release/mdstream
BUILD_PACKAGES := pkg-config libcmark-gfm-dev libcmark-gfm-extensions-dev
WINDOW_PACKAGES := libgtk-4-dev fonts-dejavu-core
# macOS has no static executables, and has the Swift runtime in the system.
ifeq ($(shell uname),Linux)
STATIC_FLAGS := -Xswiftc -static-executable -Xlinker -s -Xlinker --wrap=swift_copyAuxiliaryExecutablePath
endif

.PHONY: build demo test lint static install uninstall dist bench fuzz api-check docs examples window apple apple-types \
	newer-cmark width-table clean

build:
	@Scripts/install-packages.sh $(BUILD_PACKAGES)
	swift build -c release --product mdstream $(SWIFT_FLAGS)

demo: build
	@$(RELEASE) --reveal 220 Examples/demo.sse

test:
	@Scripts/install-packages.sh $(BUILD_PACKAGES) cmark-gfm curl openssl
	swift test $(SWIFT_FLAGS)

lint:
	@Scripts/install-packages.sh shellcheck eslint node-typescript
	swift format lint --strict --parallel --recursive Package.swift Sources Tests Benchmarks Fuzz Scripts \
		Examples/Package.swift Examples/Sources
	shellcheck Scripts/*.sh .ci/run
	NODE_PATH=/usr/share/nodejs:/usr/lib/nodejs eslint --format unix Examples/Web
	tsc --allowJs --checkJs --noEmit --strict --target es2022 Examples/Web/*.js

# The binary that is installed needs no Swift runtime, and so keeps working when the toolchain changes.
static:
	@Scripts/install-packages.sh $(BUILD_PACKAGES)
	swift build -c release --product mdstream --scratch-path .build/static $(STATIC_FLAGS)

install: static
	Scripts/install.sh $(STATIC) "$(DESTDIR)$(PREFIX)"

uninstall:
	cd "$(DESTDIR)$(PREFIX)" && rm -rf bin/mdstream share/man/man1/mdstream.1 share/doc/mdstream \
		share/bash-completion/completions/mdstream share/zsh/site-functions/_mdstream \
		share/fish/vendor_completions.d/mdstream.fish

dist: static
	Scripts/dist.sh $(STATIC) .build/dist

# CORPUS=folder measures your own answers. PLOT=file also draws the cost against the length.
bench: build static
	@Scripts/install-packages.sh cmark-gfm lowdown jq time
	swift build -c release --product Benchmarks
	.build/release/Benchmarks --static $(STATIC) $(if $(CORPUS),--corpus "$(CORPUS)") $(if $(PLOT),--plot "$(PLOT)")

fuzz:
	@Scripts/install-packages.sh $(BUILD_PACKAGES)
	Scripts/fuzz.sh $(FUZZ_SECONDS) $(TARGETS)

api-check:
	@Scripts/install-packages.sh $(BUILD_PACKAGES) jq
	Scripts/api-check.sh $(BASE)

docs:
	@Scripts/install-packages.sh $(BUILD_PACKAGES)
	Scripts/docs.sh

examples:
	@Scripts/install-packages.sh $(BUILD_PACKAGES) $(WINDOW_PACKAGES) chromium xvfb xauth xdotool xclip imagemagick jq
	Scripts/with-scenarios.sh Scripts/test-examples.sh

# ADDRESS=http://localhost:8080/v1 MODEL=name talks to your own server.
window:
	@Scripts/install-packages.sh $(BUILD_PACKAGES) $(WINDOW_PACKAGES)
	swift build -c release --package-path Examples --product window
ifdef ADDRESS
	Examples/.build/release/window "$(ADDRESS)" "$(MODEL)"
else
	Scripts/with-scenarios.sh sh -c 'Examples/.build/release/window "$$SCENARIOS/v1" scenarios'
endif

# Needs macOS and Xcode.
apple:
	swift test
	swift build --package-path Examples
	STREAM_MARKDOWN_SIMULATOR=1 xcodebuild test -scheme StreamMarkdown-Package \
		-destination 'platform=iOS Simulator,name=$(SIMULATOR)' IPHONEOS_DEPLOYMENT_TARGET=17.0

apple-types:
	@Scripts/install-packages.sh $(BUILD_PACKAGES)
	Scripts/check-apple-types.sh

newer-cmark:
	Scripts/test-newer-cmark.sh

width-table:
	@Scripts/install-packages.sh unicode-data
	@mkdir -p .build
	swift Scripts/make-width-table.swift /usr/share/unicode/EastAsianWidth.txt >.build/WidthTable.swift
	swift format .build/WidthTable.swift >Sources/MDRender/Unicode/WidthTable.swift

clean:
	rm -rf .build Examples/.build
