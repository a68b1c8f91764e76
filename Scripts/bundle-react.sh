#!/bin/sh
# Usage: bundle-react.sh ENTRY FOLDER [ESBUILD_FLAG...]
# Type-checks and bundles a program as its author would, with the package of `make web` and Debian's React.
# REACT names another folder that holds react and react-dom.
set -eu
entry=$1 folder=$2
shift 2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

mkdir -p "$work/node_modules/@streammarkdown" "$work/node_modules/@types" "$folder"
cp -R .build/web "$work/node_modules/@streammarkdown/web"
cp "$(dirname "$entry")"/* "$work"
for name in @types/react @types/react-dom @types/prop-types @types/scheduler csstype; do
  cp -RL "/usr/share/nodejs/$name" "$work/node_modules/$name"
done

tsc --noEmit --strict --jsx react-jsx --target es2022 --moduleResolution node --typeRoots "$work/node_modules/@types" \
  "$work/$(basename "$entry")"
NODE_PATH=${REACT:+$REACT:}/usr/share/nodejs esbuild "$work/$(basename "$entry")" --bundle --format=esm --jsx=automatic \
  --log-level=warning --outdir="$folder" "$@"
cp .build/web/*.wasm "$folder"
