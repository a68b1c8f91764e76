#!/bin/sh
# Builds each library's DocC archive in .build/docs. A broken link is an error.
set -eu
# shellcheck disable=SC2086 # The flags are words.
graphs=$(swift package ${SWIFT_FLAGS-} dump-symbol-graph --skip-synthesized-members --emit-extension-block-symbols |
  sed -n 's/^Files written to //p')
for module in StreamMarkdown MDDiagram MDRender StreamWire MDChat MDView MDCheck MDFoundation; do
  own=.build/docs/symbols/$module
  rm -rf "$own"
  mkdir -p "$own"
  cp "$graphs/$module"[.@]* "$own"
  docc convert "Sources/$module/$module.docc" --additional-symbol-graph-dir "$own" --warnings-as-errors \
    --output-path ".build/docs/$module.doccarchive"
done
