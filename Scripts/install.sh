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

# A package must have them. An installation on a system that keeps them elsewhere can do without.
Scripts/notices.sh "$prefix/share/doc/mdstream" || echo "Some notices of other people's code are missing." >&2
