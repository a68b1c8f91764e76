#!/bin/sh
# Usage: web.sh ENGINE FOLDER
# Packs the web component, with the engine of wasm.sh and a demo page, into FOLDER.
set -eu
engine=$1 folder=$2
toolchain=$(dirname "$(readlink -f "$(command -v swiftc)")")

rm -rf "$folder"
install -D -m 644 -t "$folder" "$engine"/markdown.wasm "$engine"/providers.wasm "$engine"/diagrams.wasm \
  Bindings/Web/package.json Bindings/Web/*.d.ts Bindings/Web/demo/* Examples/demo.sse
esbuild Bindings/Web/src/stream-markdown.js --bundle --format=esm --minify --sourcemap --log-level=warning \
  --outfile="$folder/stream-markdown.js"
# Frameworks with server components need the banner. Both modules share one engine.
esbuild Bindings/Web/src/react/index.js --bundle --format=esm --log-level=warning --banner:js='"use client";' \
  --external:react --external:react-dom --external:../stream-markdown.js |
  sed 's|"\.\./stream-markdown\.js"|"./stream-markdown.js"|' >"$folder/react.js"
python3 Scripts/web-style.py stream-markdown Bindings/Web/element.css >"$folder/stream-markdown.css"

# The engine holds code of the last three.
install -D -m 644 LICENSE "$folder/licenses/stream-markdown.txt"
install -m 644 "$engine/cmark/COPYING" "$folder/licenses/cmark-gfm.txt"
install -m 644 /usr/share/doc/wasi-libc/copyright "$folder/licenses/wasi-libc.txt"
install -m 644 "$toolchain/../share/swift/LICENSE.txt" "$folder/licenses/swift.txt"

for file in "$folder"/stream-markdown.js "$folder"/react.js "$folder"/stream-markdown.css "$folder"/*.wasm; do
  echo "$file: $(gzip -9c "$file" | wc -c) bytes gzipped"
done
