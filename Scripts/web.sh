#!/bin/sh
# Usage: web.sh ENGINES FOLDER
# Packs the web component, with the engines of wasm.sh and a demo page, into FOLDER.
set -eu
engines=$1 folder=$2
toolchain=$(dirname "$(readlink -f "$(command -v swiftc)")")

rm -rf "$folder"
install -D -m 644 -t "$folder" "$engines"/*.wasm Bindings/Web/package.json Bindings/Web/stream-markdown.d.ts \
  Bindings/Web/demo/* Examples/demo.sse
esbuild Bindings/Web/src/element.js --bundle --format=esm --log-level=warning --outfile="$folder/stream-markdown.js"
python3 Scripts/web-style.py Bindings/Web/element.css >"$folder/stream-markdown.css"

# The engines hold code of the last three.
install -D -m 644 LICENSE "$folder/licenses/stream-markdown.txt"
install -m 644 "$engines/cmark/COPYING" "$folder/licenses/cmark-gfm.txt"
install -m 644 /usr/share/doc/wasi-libc/copyright "$folder/licenses/wasi-libc.txt"
install -m 644 "$toolchain/../share/swift/LICENSE.txt" "$folder/licenses/swift.txt"

for file in "$folder"/stream-markdown.js "$folder"/stream-markdown.css "$folder"/*.wasm; do
  echo "$file: $(gzip -9c "$file" | wc -c) bytes gzipped"
done
