#!/bin/sh
# Usage: fuzz.sh SECONDS [TARGET...]
# Builds the libraries and Fuzz/ with libFuzzer and AddressSanitizer, and runs each target for that long.
set -eu
seconds=$1
shift
[ $# -gt 0 ] || set -- wire binary json markdown tex highlighter diagram
out=.build/fuzz
flags="-O -g -sanitize=fuzzer,address -parse-as-library -swift-version 6 -package-name fuzz -I $out -I Sources/CCmark"
mkdir -p $out

# shellcheck disable=SC2046,SC2086 # The flags and the file names are words.
{
  for module in MDBytes MDJSON StreamMarkdown MDDiagram MDRender StreamWire MDChat MDCheck; do
    swiftc $flags -wmo -module-name $module -emit-module -emit-module-path $out/$module.swiftmodule \
      -c -o $out/$module.o $(find Sources/$module -name '*.swift')
  done
  swiftc $flags Fuzz/*.swift $out/*.o -o $out/fuzzer
}

# The leak check cannot follow the tagged pointers in Swift's global enums.
export ASAN_OPTIONS=detect_leaks=0
for target in "$@"; do
  mkdir -p "$out/$target"
  case $target in
    wire | json) seeds="Corpus/providers Corpus/agents Corpus/chat" ;;
    binary) seeds=Corpus/binary ;;
    diagram) seeds=Corpus/diagrams ;;
    tex) seeds=Corpus/math ;;
    *) seeds="Corpus/dialect Corpus/code Corpus/tables" ;;
  esac
  # shellcheck disable=SC2086
  FUZZ_TARGET=$target $out/fuzzer -max_total_time="$seconds" -max_len=1500 -timeout=20 \
    -artifact_prefix="$out/$target-" "$out/$target" $seeds
done
