#!/bin/sh
# Usage: dist.sh BINARY LIBRARY FOLDER
# Packs the static binary as a tarball, and shows that it needs nothing else. On Linux it adds the C library, and makes
# a Debian package of each.
set -eu
binary=$1 library=$2 folder=$3
version=$("$binary" --version | cut -d' ' -f2)
if [ "$(uname)" = Darwin ]; then
  name=mdstream-$version-macos-$(uname -m)
else
  architecture=$(dpkg --print-architecture)
  name=mdstream-$version-linux-$architecture
fi
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir -p "$folder"

[ "$(wc -c <"$binary")" -lt 15000000 ] || { echo "The binary is over 15 MB." >&2; exit 1; }

Scripts/install.sh "$binary" "$stage/$name"
Scripts/notices.sh "$stage/$name/share/doc/mdstream"
[ "$(uname)" = Darwin ] || Scripts/install-library.sh "$library" "$version" "$stage/$name"
tar -C "$stage" --owner=0 --group=0 -czf "$folder/$name.tar.gz" "$name"
[ "$(uname)" != Darwin ] || exit 0

# Usage: pack STAGED_FOLDER PACKAGE SECTION DESCRIPTION [FIELD]
pack() {
  mkdir -m 755 "$stage/$1/DEBIAN"
  cat >"$stage/$1/DEBIAN/control" <<END
Package: $2
Version: $version
Architecture: $architecture
Maintainer: The StreamMarkdown project
Section: $3
Priority: optional
Description: $4
${5:-}
END
  dpkg-deb --root-owner-group --build "$stage/$1" "$folder/${2}_${version}_$architecture.deb" >/dev/null
}

ZSH_FOLDER=vendor-completions Scripts/install.sh "$binary" "$stage/deb/usr"
gzip -9n "$stage/deb/usr/share/man/man1/mdstream.1"
pack deb mdstream text "render a language model's answer while it arrives"

Scripts/install-library.sh "$library" "$version" "$stage/library/usr"
install -D -m 644 -t "$stage/library/usr/share/doc/libstreammarkdown" "$stage/$name"/share/doc/mdstream/*
pack library libstreammarkdown libs "C library that renders a language model's answer while it arrives" \
  "Depends: libc6 (>= $(Scripts/needed-glibc.sh "$library"))"

# The unpacked folder holds no C runtime, so it serves as an empty root. Only root may enter one.
if [ "$(id -u)" = 0 ]; then
  chroot "$stage/$name" /bin/mdstream <Corpus/providers/anthropic.sse | grep 'Steep it for four minutes'
fi
ls -l "$folder"
