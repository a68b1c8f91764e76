#!/bin/sh
# Type-checks MDSwiftUI and the docs' view against the signatures in Tests/AppleSignatures, as for iOS and as for macOS.
set -eu
signatures=Tests/AppleSignatures
# shellcheck disable=SC2086 # The flags are words.
swift build --target MDFoundation ${SWIFT_FLAGS-}
modules=$(swift build --show-bin-path)/Modules

for kit in UIKit AppKit; do
  out=.build/apple-types/$kit
  mkdir -p $out
  module() {
    name=$1
    shift
    swiftc -swift-version 6 -warnings-as-errors -parse-as-library -I $out -I "$modules" -I Sources/CCmark \
      -module-name "$name" -emit-module -emit-module-path "$out/$name.swiftmodule" "$@"
  }
  module $kit $signatures/$kit.swift $signatures/TextKit.swift
  module Accessibility $signatures/Accessibility.swift
  module CoreText $signatures/CoreText.swift
  module SwiftUI $signatures/SwiftUI/*.swift
  module MDSwiftUI Sources/MDSwiftUI/*.swift Sources/MDSwiftUI/*/*.swift
  module Snippet Examples/Sources/snippets/AnswerView.swift
  echo "ok: MDSwiftUI with $kit"
done
