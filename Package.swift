// swift-tools-version: 6.3
import PackageDescription

let package = Package(
  name: "StreamMarkdown",
  platforms: [.macOS(.v13), .iOS(.v16), .tvOS(.v16), .watchOS(.v9)],
  products: [
    .library(name: "StreamMarkdown", targets: ["StreamMarkdown"]),
    .library(name: "MDRender", targets: ["MDRender"]),
    .library(name: "MDDiagram", targets: ["MDDiagram"]),
    .library(name: "StreamWire", targets: ["StreamWire"]),
    .library(name: "MDChat", targets: ["MDChat"]),
    .library(name: "MDView", targets: ["MDView"]),
    .library(name: "MDSwiftUI", targets: ["MDSwiftUI"]),
    .library(name: "MDCheck", targets: ["MDCheck"]),
    .library(name: "MDFoundation", targets: ["MDFoundation"]),
    .executable(name: "mdstream", targets: ["mdstream"]),
  ],
  targets: [
    .systemLibrary(
      name: "CCmark", pkgConfig: "libcmark-gfm",
      providers: [.apt(["libcmark-gfm-dev", "libcmark-gfm-extensions-dev"]), .brew(["cmark-gfm"])]),
    .target(name: "MDBytes"),
    .target(name: "MDJSON", dependencies: ["MDBytes"]),
    .target(name: "StreamMarkdown", dependencies: ["MDBytes", "CCmark"]),
    .target(name: "MDDiagram", dependencies: ["MDBytes"]),
    .target(name: "MDRender", dependencies: ["MDBytes", "MDDiagram", "MDJSON", "StreamMarkdown"]),
    .target(name: "StreamWire", dependencies: ["MDBytes", "MDJSON"]),
    .target(name: "MDChat", dependencies: ["MDBytes", "MDJSON", "MDRender", "StreamMarkdown", "StreamWire"]),
    .target(
      name: "MDCheck", dependencies: ["MDBytes", "MDJSON", "MDChat", "MDRender", "StreamMarkdown", "StreamWire"]),
    .target(
      name: "MDView",
      dependencies: ["MDBytes", "MDDiagram", "MDJSON", "MDChat", "MDRender", "StreamMarkdown", "StreamWire"]),
    .target(
      name: "MDPlayback", dependencies: ["MDBytes", "MDChat", "MDRender", "MDView", "StreamMarkdown", "StreamWire"]),
    // The scripts link these two into the C library and into WebAssembly.
    .target(name: "MDLibrary", dependencies: ["MDBytes", "MDChat", "MDPlayback", "MDRender", "StreamWire"]),
    .target(
      name: "MDWebEngine",
      dependencies: ["MDBytes", "MDChat", "MDDiagram", "MDPlayback", "MDRender", "StreamMarkdown", "StreamWire"]),
    .target(name: "MDFoundation", dependencies: ["MDChat", "MDRender", "MDView", "StreamMarkdown", "StreamWire"]),
    .target(
      name: "MDSwiftUI", dependencies: ["MDChat", "MDDiagram", "MDFoundation", "MDRender", "MDView", "StreamMarkdown"]),
    .executableTarget(
      name: "mdstream",
      dependencies: ["MDBytes", "MDChat", "MDCheck", "MDPlayback", "MDRender", "StreamMarkdown", "StreamWire"],
      // Calls into a shared Swift runtime cost a tenth of the command's time, and loading it half of the start.
      linkerSettings: [.unsafeFlags(["-static-stdlib"], .when(platforms: [.linux], configuration: .release))]),

    .target(name: "TestSupport", dependencies: ["CCmark", "StreamMarkdown"], path: "Tests/TestSupport"),
    .executableTarget(
      name: "ScenarioServer", dependencies: ["MDChat", "MDRender", "StreamWire"], path: "Tests/ScenarioServer"),
    .executableTarget(
      name: "RuleAudit", dependencies: ["MDChat", "MDCheck", "StreamMarkdown", "TestSupport"], path: "Tests/RuleAudit"),
    .executableTarget(
      name: "Benchmarks",
      dependencies: [
        "CCmark", "MDChat", "MDFoundation", "MDRender", "MDView", "StreamMarkdown", "StreamWire", "TestSupport",
      ], path: "Benchmarks"),
    .testTarget(name: "StreamMarkdownTests", dependencies: ["MDBytes", "StreamMarkdown", "TestSupport"]),
    .testTarget(name: "MDDiagramTests", dependencies: ["MDDiagram"]),
    .testTarget(name: "MDRenderTests", dependencies: ["MDRender", "TestSupport"]),
    .testTarget(name: "StreamWireTests", dependencies: ["MDJSON", "StreamWire", "TestSupport"]),
    .testTarget(name: "MDChatTests", dependencies: ["MDChat", "TestSupport"], exclude: ["Folds"]),
    .testTarget(name: "MDViewTests", dependencies: ["MDBytes", "MDView", "TestSupport"]),
    .testTarget(name: "MDCheckTests", dependencies: ["MDCheck", "TestSupport"]),
    .testTarget(
      name: "MDFoundationTests", dependencies: ["MDFoundation", "StreamMarkdown", "TestSupport"], exclude: ["Saved"]),
    .testTarget(name: "MDPlaybackTests", dependencies: ["MDCheck", "MDLibrary", "MDPlayback", "TestSupport"]),
    .testTarget(name: "CommandTests", dependencies: ["TestSupport"], exclude: ["cases.jsonl"]),
  ]
)

// Apple apps cannot use a system cmark-gfm, so there it is built from source.
#if os(macOS)
  package.dependencies = [.package(url: "https://github.com/swiftlang/swift-cmark.git", from: "0.6.0")]
  package.targets.removeAll { $0.name == "CCmark" }
  package.targets.append(
    .target(
      name: "CCmark",
      dependencies: ["cmark-gfm", "cmark-gfm-extensions"].map { .product(name: $0, package: "swift-cmark") },
      path: "Sources/CCmarkFromSource"))

  // The iOS simulator cannot start a program, so `make apple` leaves out the targets that are one or run one.
  if Context.environment["STREAM_MARKDOWN_SIMULATOR"] != nil {
    let kept = ["MDViewTests", "MDChatTests", "MDFoundationTests"]
    package.products.removeAll { $0.name == "mdstream" }
    package.targets.removeAll { $0.type == .executable || ($0.type == .test && !kept.contains($0.name)) }
  }
#endif
