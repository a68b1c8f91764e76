#!/bin/sh
# Usage: install.sh BINARY PREFIX
set -eu
binary=$1 prefix=$2
umask 022

generate() {
  mkdir -p "$(dirname "$prefix/share/$2")"
  "$binary" --generate "$1" >"$prefix/share/$2"
}

mkdir -p "$prefix/bin" "$prefix/share/doc/mdstream"
install -m 755 "$binary" "$prefix/bin/mdstream"
generate man man/man1/mdstream.1
generate bash bash-completion/completions/mdstream
generate zsh "zsh/${ZSH_FOLDER:-site-functions}/_mdstream"
generate fish fish/vendor_completions.d/mdstream.fish
install -m 644 LICENSE "$prefix/share/doc/mdstream/copyright"

# The binary holds code of these three, so their notices go with it.
notice() {
  if [ -f "$2" ]; then install -m 644 "$2" "$prefix/share/doc/mdstream/$1.txt"; else echo "No notice for $1 at $2" >&2; fi
}
# On macOS it holds only cmark-gfm, which is built from source.
if [ "$(uname)" = Darwin ]; then
  notice cmark-gfm .build/static/checkouts/swift-cmark/COPYING
  exit
fi
notice cmark-gfm /usr/share/doc/libcmark-gfm-dev/copyright
notice glibc /usr/share/doc/libc6-dev/copyright
notice swift "$(dirname "$(readlink -f "$(command -v swiftc)")")/../share/swift/LICENSE.txt"
