#!/bin/sh
# Usage: install-library.sh LIBRARY VERSION PREFIX
set -eu
library=$1 version=$2 prefix=$3
umask 022

install -D -m 644 -t "$prefix/include" Bindings/C/streammarkdown.h
install -D -m 644 -t "$prefix/lib" "$library"
ln -sf "$(basename "$library")" "$prefix/lib/libstreammarkdown.so"
mkdir -p "$prefix/lib/pkgconfig"
sed "s/@VERSION@/$version/" Bindings/C/streammarkdown.pc >"$prefix/lib/pkgconfig/streammarkdown.pc"
