import Foundation
import MDFoundation
import MDRender
import StreamMarkdown
import Testing

@Suite struct AttributedStringTests {
  private struct Pictures: RunImageProvider {
    func attributedString(forImageAt address: URL, description: String) -> AttributedString? {
      AttributedString("<\(description)>")
    }
  }

  @Test func runsKeepTheirAttributesAndAllowedImagesGoThroughTheHost() {
    var stream = MarkdownStream()
    stream.append("# **a** ![b *c*](https://ours.example/p)![d](https://other.example/q)\n")
    var builder = RunBuilder()
    builder.addresses.imageOrigins = ["https://ours.example"]
    let text = AttributedString(runs: builder.runs(of: stream.blocks[0]), images: Pictures())
    #expect(String(text.characters) == "a <b c>d")
    #expect(text.runs.first?.runStyle == .strong && text.runs.first?.headingLevel == 1)
    #expect(text.runs.compactMap(\.link?.host) == ["other.example"])
  }
}
