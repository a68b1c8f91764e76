#!/bin/sh
# Type-checks the modules from MDBytes to MDView for macOS 13, on Linux. The toolchain's interface files keep Apple's
# @available marks, so the standard library is compiled anew from them for that system.
set -eu
target=$(uname -m | sed s/aarch64/arm64/)-apple-macosx13.0
resources=$(swiftc -print-target-info | sed -n 's/.*"runtimeResourcePath": "\(.*\)".*/\1/p')
out=.build/apple-availability
rm -rf $out
mkdir -p $out

frontend() {
  swiftc -frontend -target "$target" -disable-objc-interop -I $out -module-cache-path $out/cache "$@"
}

# Back deployment needs Apple's runtime. The library's own uses go unchecked, since a Linux build leaves some unmarked.
for name in Swift SwiftOnoneSupport _Concurrency _StringProcessing Observation; do
  sed -E -e "/^\/\/ swift-module-flags:/s/-target [^ ]+/-target $target -disable-availability-checking/" \
    -e 's/@backDeployed\([^)]*\)//' -e '/^import Glibc$/d' \
    "$resources/linux/$name.swiftmodule/$(uname -m)-unknown-linux-gnu.swiftinterface" >$out/$name.swiftinterface
  frontend -compile-module-from-interface -parse-stdlib -module-name $name -suppress-warnings \
    $out/$name.swiftinterface -o $out/$name.swiftmodule
done

# The few C functions that MDBytes calls are the same in this system's headers.
printf '#include <%s.h>\n' pthread stdlib string >$out/darwin.h
echo 'module Darwin [system] { header "darwin.h" export * }' >$out/module.modulemap

module() {
  name=$1
  shift
  frontend -swift-version 6 -parse-as-library -package-name StreamMarkdown -plugin-path "$resources/host/plugins" \
    -in-process-plugin-server-path "$resources/host/libSwiftInProcPluginServer.so" \
    -I Sources/CCmark -Xcc -U__nonnull -Xcc -idirafter/usr/include -Xcc "-idirafter/usr/include/$(uname -m)-linux-gnu" \
    -module-name "$name" -emit-module -o "$out/$name.swiftmodule" "$@"
}

# A check that accepts this would accept anything.
echo 'let wide: Int128 = 1' >$out/Probe.swift
if module Probe $out/Probe.swift 2>$out/probe.log || ! grep -q "'Int128' is only available in macOS 15" $out/probe.log; then
  cat $out/probe.log >&2
  echo 'The probe was not refused for its use of macOS 15.' >&2
  exit 1
fi
echo 'ok: a probe that needs macOS 15 is refused'

for name in MDBytes MDJSON StreamMarkdown MDDiagram MDRender StreamWire MDChat MDView; do
  find Sources/$name -name '*.swift' >$out/files
  module $name -filelist $out/files
  echo "ok: $name for macOS 13"
done
