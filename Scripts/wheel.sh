#!/bin/sh
# Usage: wheel.sh BINARY LIBRARY FOLDER
# Packs the Python package, the C library and the command as a wheel.
set -eu
binary=$1 library=$2 folder=$3
version=$("$binary" --version | cut -d' ' -f2)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
stage=$work/wheel
info=$stage/streammarkdown-$version.dist-info

# The command is static, and the library needs nothing but glibc.
glibc=$(Scripts/needed-glibc.sh "$library" | tr . _)

install -D -m 644 -t "$stage/streammarkdown" Bindings/Python/streammarkdown/*.py Bindings/Python/streammarkdown/py.typed
python3 Scripts/web-style.py .streammarkdown Bindings/Python/notebook.css >"$stage/streammarkdown/style.css"
install -m 755 "$library" "$stage/streammarkdown"
install -D -m 755 "$binary" "$stage/streammarkdown-$version.data/scripts/mdstream"
install -D -m 644 LICENSE "$info/licenses/copyright"
Scripts/notices.sh "$info/licenses"

cat >"$info/WHEEL" <<END
Wheel-Version: 1.0
Generator: StreamMarkdown
Root-Is-Purelib: false
Tag: py3-none-manylinux_${glibc}_$(uname -m)
END
cat - docs/python.md >"$info/METADATA" <<END
Metadata-Version: 2.4
Name: streammarkdown
Version: $version
Summary: Renders a language model's markdown while it arrives
License-Expression: MIT AND BSD-2-Clause AND Apache-2.0 WITH Swift-exception AND LGPL-2.1-or-later
$(find "$info/licenses" -type f -printf 'License-File: %P\n' | sort)
Classifier: Typing :: Typed
Requires-Python: >=3.10
Description-Content-Type: text/markdown

END
mkdir -p "$folder"
rm -f "$folder"/streammarkdown-*.whl
.build/tools/bin/wheel pack --dest-dir "$folder" "$stage"
