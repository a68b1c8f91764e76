#!/bin/sh
# Type-checks the Swift of the C library against the debug build. SwiftPM does not build it, and so misses a break.
set -eu
# shellcheck disable=SC2086 # The flags are words.
swift build --target MDView ${SWIFT_FLAGS-}
swiftc -typecheck -swift-version 6 -parse-as-library -warnings-as-errors -module-name MDLibrary \
  -package-name "$(Scripts/package-name.sh .build/debug.yaml)" -I "$(swift build --show-bin-path)/Modules" \
  -I Sources/CCmark Bindings/Shared/*.swift Bindings/C/Sources/*.swift
