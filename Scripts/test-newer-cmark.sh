#!/bin/sh
# Runs the tests against conda-forge's cmark-gfm, which is later than Debian 12's. Needs micromamba.
set -eu
prefix=$PWD/.build/conda
[ -d "$prefix/include" ] || micromamba create -q -y -p "$prefix" --override-channels -c conda-forge cmark-gfm=0.29.0.gfm.8
# Only cmark's own files, so that nothing else comes from there.
mkdir -p "$prefix/only"
cp -P "$prefix"/lib/libcmark-gfm* "$prefix"/include/cmark-gfm*.h "$prefix/only"
# Its headers include a config.h that the package lacks.
echo "#include <stdbool.h>" >"$prefix/only/config.h"
# The package says which release it is: the library itself still calls it gfm.6.
basename "$prefix"/conda-meta/cmark-gfm-*.json .json
swift test --scratch-path .build/newer -Xcc "-I$prefix/only" -Xlinker "-L$prefix/only" \
  -Xlinker -rpath -Xlinker "$prefix/only"
ldd .build/newer/debug/mdstream | grep "$prefix/only/libcmark-gfm"
