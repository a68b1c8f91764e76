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
    .executableTarget(name: "chat", dependencies: products("MDChat", "MDRender", "StreamWire")),
    .executableTarget(
      name: "snippets",
      dependencies: products("MDChat", "MDCheck", "MDFoundation", "MDRender", "StreamMarkdown", "StreamWire")),
  ]
)
