#!/bin/sh
# Usage: notices.sh FOLDER
# Writes the notices of the other people's code that the binary holds, and fails if one is missing.
set -eu
folder=$1

notice() {
  install -m 644 "$2" "$folder/$1.txt"
}

# On macOS it holds only cmark-gfm, which is built from source.
if [ "$(uname)" = Darwin ]; then
  notice cmark-gfm .build/static/checkouts/swift-cmark/COPYING
  exit
fi
notice swift "$(dirname "$(readlink -f "$(command -v swiftc)")")/../share/swift/LICENSE.txt"
notice cmark-gfm /usr/share/doc/libcmark-gfm-dev/copyright
notice glibc /usr/share/doc/libc6-dev/copyright
notice LGPL-2.1 /usr/share/common-licenses/LGPL-2.1
glibc=$(dpkg-query --show --showformat '${source:Version}' libc6-dev)
sed "s/@GLIBC@/$glibc/" Scripts/glibc-offer.txt >"$folder/glibc-offer.txt"
