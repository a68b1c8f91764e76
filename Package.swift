// swift-tools-version: 6.3
import PackageDescription

let package = Package(
  name: "StreamMarkdown",
  products: [
    .library(name: "StreamMarkdown", targets: ["StreamMarkdown"]),
    .library(name: "MDRender", targets: ["MDRender"]),
    .library(name: "StreamWire", targets: ["StreamWire"]),
    .library(name: "MDChat", targets: ["MDChat"]),
    .executable(name: "mdstream", targets: ["mdstream"]),
  ],
  targets: [
    .systemLibrary(
      name: "CCmark", pkgConfig: "libcmark-gfm",
      providers: [.apt(["libcmark-gfm-dev", "libcmark-gfm-extensions-dev"]), .brew(["cmark-gfm"])]),
    .target(name: "Bytes"),
    .target(name: "JSON", dependencies: ["Bytes"]),
    .target(name: "StreamMarkdown", dependencies: ["Bytes", "CCmark"]),
    .target(name: "MDRender", dependencies: ["Bytes", "JSON", "StreamMarkdown"]),
    .target(name: "StreamWire", dependencies: ["Bytes", "JSON"]),
    .target(name: "MDChat", dependencies: ["Bytes", "JSON", "MDRender", "StreamMarkdown", "StreamWire"]),
    .executableTarget(name: "mdstream", dependencies: ["MDChat", "MDRender", "StreamMarkdown", "StreamWire"]),

    .target(name: "TestSupport", dependencies: ["CCmark", "StreamMarkdown"], path: "Tests/TestSupport"),
    .testTarget(name: "StreamMarkdownTests", dependencies: ["StreamMarkdown", "TestSupport"]),
  ]
)
