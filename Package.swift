// swift-tools-version: 6.3
import PackageDescription

let package = Package(
  name: "StreamMarkdown",
  products: [
    .library(name: "StreamMarkdown", targets: ["StreamMarkdown"])
  ],
  targets: [
    .systemLibrary(
      name: "CCmark", pkgConfig: "libcmark-gfm",
      providers: [.apt(["libcmark-gfm-dev", "libcmark-gfm-extensions-dev"]), .brew(["cmark-gfm"])]),
    .target(name: "Bytes"),
    .target(name: "StreamMarkdown", dependencies: ["Bytes", "CCmark"]),
    .target(name: "TestSupport", dependencies: ["CCmark", "StreamMarkdown"], path: "Tests/TestSupport"),
    .testTarget(name: "StreamMarkdownTests", dependencies: ["StreamMarkdown", "TestSupport"]),
  ]
)
