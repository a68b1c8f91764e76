// swift-tools-version: 6.3
import PackageDescription

let library: Package.Dependency =
  Context.environment["STREAM_MARKDOWN_URL"].map { .package(url: $0, from: "0.1.0") }
  ?? .package(name: "StreamMarkdown", path: "..")

func products(_ names: String...) -> [Target.Dependency] {
  names.map { .product(name: $0, package: "StreamMarkdown") }
}

let package = Package(
  name: "Examples",
  platforms: [.macOS(.v14)],
  dependencies: [library],
  targets: [
    .target(name: "ChatServer", dependencies: products("MDChat", "StreamWire")),
    .executableTarget(name: "chat", dependencies: ["ChatServer"] + products("MDChat", "MDRender")),
    .executableTarget(name: "first-steps", dependencies: products("MDChat", "MDRender", "MDView", "StreamMarkdown")),
    .executableTarget(name: "first-chat", dependencies: products("MDChat", "MDFoundation", "MDView", "StreamWire")),
    .executableTarget(
      name: "snippets",
      dependencies: products(
        "MDChat", "MDCheck", "MDFoundation", "MDRender", "MDSwiftUI", "MDView", "StreamMarkdown", "StreamWire")),
  ]
)

#if os(Linux)
  package.targets += [
    .systemLibrary(name: "CGtk", pkgConfig: "gtk4", providers: [.apt(["libgtk-4-dev"])]),
    .executableTarget(
      name: "window",
      dependencies: ["CGtk", "ChatServer"]
        + products("MDChat", "MDDiagram", "MDFoundation", "MDRender", "MDView", "StreamWire")),
  ]
#endif
