#!/bin/sh
# Usage: dist.sh BINARY FOLDER
# Packs the static binary as a tarball and, on Linux, a Debian package, and shows that it needs nothing else.
set -eu
binary=$1 folder=$2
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
[ -f "$stage/$name/share/doc/mdstream/cmark-gfm.txt" ] || exit 1
tar -C "$stage" --owner=0 --group=0 -czf "$folder/$name.tar.gz" "$name"
[ "$(uname)" != Darwin ] || exit 0

ZSH_FOLDER=vendor-completions Scripts/install.sh "$binary" "$stage/deb/usr"
gzip -9n "$stage/deb/usr/share/man/man1/mdstream.1"
mkdir -m 755 "$stage/deb/DEBIAN"
cat >"$stage/deb/DEBIAN/control" <<END
Package: mdstream
Version: $version
Architecture: $architecture
Maintainer: The StreamMarkdown project
Section: text
Priority: optional
Description: render a language model's answer while it arrives
END
dpkg-deb --root-owner-group --build "$stage/deb" "$folder/mdstream_${version}_$architecture.deb" >/dev/null

# The unpacked folder holds no library, so it serves as an empty root. Only root may enter one.
if [ "$(id -u)" = 0 ]; then
  chroot "$stage/$name" /bin/mdstream <Corpus/providers/anthropic.sse | grep 'Steep it for four minutes'
fi
ls -l "$folder"
