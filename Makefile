PREFIX ?= /usr/local
# Most shells leave the tilde of PREFIX=~/.local as it is.
override PREFIX := $(patsubst ~/%,$(HOME)/%,$(PREFIX))
# More arguments for `swift build` and `swift test`.
SWIFT_FLAGS ?=
# Where `make build` works. SwiftPM locks the folder, so a build beside the tests needs another.
BUILD ?= .build
FUZZ_SECONDS ?= 600
SIMULATOR ?= iPhone 17

RELEASE := $(BUILD)/release/mdstream
STATIC := .build/static/release/mdstream
LIBRARY := .build/library/libstreammarkdown.so.0
WEB_CHAT := .build/web-chat
TOOLS := .build/tools/bin
BUILD_PACKAGES := pkg-config libcmark-gfm-dev libcmark-gfm-extensions-dev
WINDOW_PACKAGES := libgtk-4-dev fonts-dejavu-core
WEB_PACKAGES := wasi-libc libclang-rt-19-dev-wasm32 binaryen esbuild dpkg-dev python3
REACT_PACKAGES := node-react node-react-dom node-csstype node-prop-types node-typescript nodejs
# macOS has no static executables, and has the Swift runtime in the system.
ifeq ($(shell uname),Linux)
STATIC_FLAGS := -Xswiftc -static-executable -Xlinker -s -Xlinker --wrap=swift_copyAuxiliaryExecutablePath
# At the linker's usual level, Swift 6.3.1 loses writes through `_modify` accessors. Scripts/wasm.sh gives the cause.
STATIC_FLAGS += --experimental-lto-mode full -debug-info-format none -Xlinker --lto-O1
# Swift compares no functions by address, so those that are the same can be one. That saves half a megabyte.
STATIC_FLAGS += -Xlinker --icf=all
# Left to find the runtime's libraries, the linker would load them again for each source file, into 12 GB of memory.
RUNTIME := Dispatch Observation _Concurrency _StringProcessing _RegexParser Glibc
STATIC_FLAGS += -Xlinker --no-dependent-libraries $(RUNTIME:%=-Xlinker -lswift%)
DIST_PARTS := library
endif

.PHONY: build demo test lint static install uninstall dist bench fuzz docs examples window apple apple-types \
	newer-cmark width-table clean library install-library wheel web test-bindings bench-bindings budget record-budget \
	test-threads picture audit web-chat apple-availability

build:
	@Scripts/install-packages.sh $(BUILD_PACKAGES)
	swift build -c release --product mdstream --scratch-path $(BUILD) $(SWIFT_FLAGS)

demo: build
	@$(RELEASE) --reveal 220 Examples/demo.sse

test:
	@Scripts/install-packages.sh $(BUILD_PACKAGES) cmark-gfm curl openssl tmux
	swift test $(SWIFT_FLAGS)

test-threads:
	@Scripts/install-packages.sh $(BUILD_PACKAGES)
	swift test --scratch-path .build/threads --sanitize=thread --filter 'streamsOnManyThreads|LiveReplyTests|ConversationTests'

record-budget: BUDGET_FLAGS := --record
budget record-budget: build
	@Scripts/install-packages.sh python3 valgrind cmark-gfm lowdown
	python3 Scripts/budget.py $(RELEASE) $(BUDGET_FLAGS)

lint:
	@Scripts/install-packages.sh shellcheck eslint $(REACT_PACKAGES)
	swift format lint --strict --parallel --recursive Package.swift Sources Tests Benchmarks Fuzz Scripts \
		Examples/Package.swift Examples/Sources
	shellcheck Scripts/*.sh .ci/run
	NODE_PATH=/usr/share/nodejs:/usr/lib/nodejs eslint --format unix Examples/Web Bindings
	tsc --project Bindings/tsconfig.json
	@Scripts/python-tools.sh
	$(TOOLS)/ruff check --config Bindings/pyproject.toml Bindings Scripts
	$(TOOLS)/ruff format --diff --config Bindings/pyproject.toml Bindings Scripts
	$(TOOLS)/mypy --config-file Bindings/pyproject.toml Bindings/Python Bindings/Tests Bindings/Benchmarks Scripts

# The binary that is installed needs no Swift runtime, and so keeps working when the toolchain changes.
static:
	@Scripts/install-packages.sh $(BUILD_PACKAGES)
	swift build -c release --product mdstream --scratch-path .build/static $(STATIC_FLAGS)

install: static
	Scripts/install.sh $(STATIC) "$(DESTDIR)$(PREFIX)"

uninstall:
	cd "$(DESTDIR)$(PREFIX)" && rm -rf bin/mdstream share/man/man1/mdstream.1 share/doc/mdstream \
		share/bash-completion/completions/mdstream share/zsh/site-functions/_mdstream \
		share/fish/vendor_completions.d/mdstream.fish include/streammarkdown.h lib/libstreammarkdown.so* \
		lib/pkgconfig/streammarkdown.pc

dist: static $(DIST_PARTS)
	Scripts/dist.sh $(STATIC) $(LIBRARY) .build/dist

# The C library and the wheel need Linux, and the web component Debian.
library: static
	Scripts/library.sh $(dir $(STATIC)) $(dir $(LIBRARY))

install-library: install library
	Scripts/install-library.sh $(LIBRARY) "$$($(STATIC) --version | cut -d' ' -f2)" "$(DESTDIR)$(PREFIX)"

wheel: library
	@Scripts/python-tools.sh
	Scripts/wheel.sh $(STATIC) $(LIBRARY) .build/dist

web:
	@Scripts/install-packages.sh $(BUILD_PACKAGES) $(WEB_PACKAGES)
	Scripts/wasm.sh .build/wasm
	Scripts/web.sh .build/wasm .build/web

$(WEB_CHAT): web
	@Scripts/install-packages.sh $(REACT_PACKAGES)
	Scripts/bundle-react.sh Examples/React/chat.tsx $@ --minify
	cp Examples/React/index.html $@

web-chat: $(WEB_CHAT)
	SITE=$(WEB_CHAT) Scripts/with-scenarios.sh sh -c 'echo "Open $$SCENARIOS, and press Enter here to end it."; read -r _'

test-bindings: dist wheel $(WEB_CHAT)
	@Scripts/install-packages.sh chromium firefox-esr valgrind
	SITE=$(WEB_CHAT) Scripts/with-scenarios.sh Scripts/test-bindings.sh

bench-bindings: wheel web
	@Scripts/install-packages.sh chromium node-markdown-it
	$(TOOLS)/pip install --quiet --upgrade --no-index --target .build/bench-python .build/dist/streammarkdown-*.whl
	PYTHONPATH=.build/bench-python $(TOOLS)/python -B Bindings/Benchmarks/terminal.py
	NODE_PATH=/usr/share/nodejs esbuild /usr/share/nodejs/markdown-it/index.js --bundle --global-name=markdownit \
		--log-level=warning --outfile=.build/markdown-it/markdown-it.js
	PYTHONPATH=Bindings/Tests $(TOOLS)/python -B Bindings/Benchmarks/browser.py

# CORPUS=folder measures your own answers. PLOT=file also draws the cost against the length.
bench: build static
	@Scripts/install-packages.sh cmark-gfm lowdown jq time
	swift build -c release --product Benchmarks
	.build/release/Benchmarks --static $(STATIC) $(if $(CORPUS),--corpus "$(CORPUS)") $(if $(PLOT),--plot "$(PLOT)")

audit:
	@Scripts/install-packages.sh $(BUILD_PACKAGES)
	swift build -c release --product RuleAudit
	.build/release/RuleAudit $(if $(EXAMPLES),--examples $(EXAMPLES)) "$(or $(CORPUS),Corpus)"

fuzz:
	@Scripts/install-packages.sh $(BUILD_PACKAGES)
	Scripts/fuzz.sh $(FUZZ_SECONDS) $(TARGETS)

picture: build
	@Scripts/install-packages.sh xvfb xauth xterm imagemagick fonts-dejavu-core fonts-vlgothic
	xvfb-run -a -s '-screen 0 1200x1200x24' Scripts/picture.sh $(RELEASE) docs/terminal.png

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

apple-availability:
	@Scripts/install-packages.sh $(BUILD_PACKAGES)
	Scripts/check-apple-availability.sh

newer-cmark:
	Scripts/test-newer-cmark.sh

width-table:
	@Scripts/install-packages.sh unicode-data
	@mkdir -p .build
	swift Scripts/make-width-table.swift /usr/share/unicode/EastAsianWidth.txt >.build/WidthTable.swift
	swift format .build/WidthTable.swift >Sources/MDRender/Unicode/WidthTable.swift

clean:
	rm -rf .build Examples/.build
