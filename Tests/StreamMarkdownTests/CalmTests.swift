import TestSupport
import Testing

@testable import StreamMarkdown

@Suite struct CalmTests {
  private static let markers = Array("*_~`[]()<>$\\|#!".utf8)

  /// The first marker of which the blocks show more than the text holds.
  private func inventedMarker(in stream: MarkdownStream, of source: some Collection<UInt8>) -> String? {
    let shown = stream.blocks.map(\.shownText).joined().utf8
    let marker = Self.markers.first { marker in shown.count { $0 == marker } > source.count { $0 == marker } }
    return marker.map { "'\(Unicode.Scalar($0))' is invented after \(source.count) bytes:\n\(stream.treeWithRanges)" }
  }

  private func fault(in text: String, seed: Int) -> String? {
    // An entity may rightly stand for a marker.
    guard !text.contains("&#") else { return nil }
    var stream = MarkdownStream(dialect: seed % 3 == 0 ? .gfm : .chat)
    for byte in text.utf8 {
      stream.append([byte])
      var cut = stream
      cut.finish(interrupted: true)
      let source = text.utf8.prefix(stream.receivedCount)
      if let fault = inventedMarker(in: stream, of: source) ?? inventedMarker(in: cut, of: source) { return fault }
    }
    return nil
  }

  @Test func noFrameHoldsAMarkerThatItsSourceLacks() {
    #expect(AwkwardMarkdown.firstFault(among: 400, madeBy: AwkwardMarkdown.jumble, fault) == nil)
    #expect(AwkwardMarkdown.firstFault(among: 40, fault) == nil)
    #expect(fault(in: "/||c\n\t-|", seed: 1) == nil)
  }

  @Test(arguments: ["中文*斜体*中文", "So **2 is six** and *a **b** c* ~~d~~ `e`", "**[a](http://b.c)**, _d_ <b>e</b>"])
  func markersThatWillVanishNeverShow(text: String) {
    var stream = MarkdownStream()
    for byte in text.utf8 {
      stream.append([byte])
      #expect(!stream.blocks.map(\.shownText).joined().utf8.contains { Self.markers.contains($0) }, "\(stream.outline)")
    }
  }
}

extension Block {
  fileprivate var shownText: String {
    children.map(\.shownText).joined() + inlines.map(\.plainText).joined() + lines.map(\.text).joined()
  }
}
